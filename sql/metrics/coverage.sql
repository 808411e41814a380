-- How much of each score a run has. `item_share` is of the items that any current run of its item set has.
-- `weight_share` is below 1 when the run lacks a whole part of a weighted mean, whose other parts then weigh more.
-- key: run_id, task
with parts as (
    select
        sets.run_id,
        parts.score_id,
        parts.task,
        parts.term,
        parts.stratum,
        parts.weight,
        parts.is_stratified,
        sizes.n_items,
        coalesce(tasks.n, 0) as n,
        counts.n_unscored,
        counts.n_unanswered
    from derived.item_sets as sets
    inner join derived.score_tasks as parts on sets.run_id = parts.run_id
    left join derived.task_sizes as sizes on sets.item_set = sizes.item_set and parts.task = sizes.task
    left join derived.run_tasks as tasks on sets.run_id = tasks.run_id and parts.task = tasks.task
    left join metrics.answer_counts as counts on sets.run_id = counts.run_id and parts.task = counts.task
),

strata as (
    select
        run_id,
        score_id,
        weight / count(*) over (partition by run_id, score_id, term) as share,
        sum(n_items) as n_items,
        sum(n) as n_counted,
        count(*) filter (n = 0 and n_items > 0) as n_tasks_lacking,
        sum(n_unscored) as n_unscored,
        sum(n_unanswered) as n_unanswered,
        sum(n) = 0 and not is_stratified as is_left_out
    from parts
    group by run_id, score_id, term, stratum, weight, is_stratified
)

select
    run_id,
    score_id as task,
    macros.ratio(sum(n_counted), sum(n_items)) as item_share,
    1 - macros.stable_sum(share * is_left_out::integer) as weight_share,
    sum(n_tasks_lacking)::bigint as n_tasks_lacking,
    sum(n_unscored)::bigint as n_unscored,
    sum(n_unanswered)::bigint as n_unanswered
from strata
group by run_id, score_id
