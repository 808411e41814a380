-- Every pair of a group's runs on Object Counting, the more accurate as a, over the scenes in both files.
-- As published, a blank score counts as wrong here, and under 10 common scenes nothing is counted.
with ranked as (
    select
        members.run_group,
        members.run_id,
        members.model,
        accuracy.accuracy,
        row_number() over (partition by members.run_group order by accuracy.accuracy desc, members.model asc) as rank
    from derived.group_runs as members
    inner join metrics.task_accuracy as accuracy on members.run_id = accuracy.run_id and accuracy.task = 'main'
),

counts as (
    select
        a.run_group,
        a.run_id as run_a,
        b.run_id as run_b,
        count(*) as n_common,
        count(*) filter (coalesce(in_a.total_score, 0) > coalesce(in_b.total_score, 0)) as only_a,
        count(*) filter (coalesce(in_a.total_score, 0) < coalesce(in_b.total_score, 0)) as only_b
    from ranked as a
    inner join ranked as b on a.run_group = b.run_group and a.rank < b.rank
    inner join derived.outcomes as in_a on a.run_id = in_a.run_id
    inner join derived.outcomes as in_b on b.run_id = in_b.run_id and in_a.item_id = in_b.item_id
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
inner join ranked as b on a.run_group = b.run_group and a.rank < b.rank
left join counts on a.run_group = counts.run_group and a.run_id = counts.run_a and b.run_id = counts.run_b
