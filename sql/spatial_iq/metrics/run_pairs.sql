-- Every pair of the text group's runs on Object Counting, the more accurate as a, over the scenes in both files.
-- As published, a blank score counts as wrong here, and under 10 common scenes nothing is counted.
-- key: model_a, model_b
-- stored: per group
with ranked as (
    select
        members.run_group,
        members.run_id,
        members.model,
        accuracy.accuracy,
        row_number() over (order by accuracy.accuracy desc, members.model asc) as rank
    from derived.text_runs as members
    inner join metrics.task_accuracy as accuracy on members.run_id = accuracy.run_id and accuracy.task = 'main'
    where members.run_group in $groups
),

scores as (
    select
        ranked.rank,
        outcomes.item_id,
        coalesce(outcomes.total_score, 0) as score
    from ranked
    inner join derived.outcomes on ranked.run_id = outcomes.run_id
),

counts as (
    select
        a.rank as rank_a,
        b.rank as rank_b,
        count(*) as n_common,
        count(*) filter (a.score > b.score) as only_a,
        count(*) filter (b.score > a.score) as only_b
    from scores as a
    inner join scores as b on a.item_id = b.item_id and a.rank < b.rank
    group by all
)

select
    a.run_group,
    a.model as model_a,
    b.model as model_b,
    a.rank as rank_a,
    b.rank as rank_b,
    a.accuracy as accuracy_a,
    b.accuracy as accuracy_b,
    coalesce(counts.n_common, 0) as n_common,
    coalesce(counts.n_common >= 10, false) as is_testable,
    case when is_testable then counts.only_a else 0 end as only_a,
    case when is_testable then counts.only_b else 0 end as only_b
from ranked as a
inner join ranked as b on a.rank < b.rank
left join counts on a.rank = counts.rank_a and b.rank = counts.rank_b
