-- How much of each score a run has. `item_share` is of the items that any current run of its item set has.
-- `weight_share` is below 1 when the run lacks a whole part of a weighted mean, whose other parts then weigh more.
-- `n_absent` counts the responses that are not in the run's files at all.
-- key: run_id, task
with parts as (
    select
        sets.run_id,
        benchmarks.full_coverage,
        parts.score_id,
        parts.task,
        parts.term,
        parts.stratum,
        parts.weight,
        parts.is_stratified,
        sizes.n_items,
        usual.task is not null as is_usual,
        coalesce(tasks.n, 0) as n,
        sizes.n_items - coalesce(counts.n_items, 0) as n_absent,
        counts.n_unscored,
        counts.n_blank_repeats,
        counts.n_unanswered
    from derived.item_sets as sets
    inner join definitions.benchmarks on sets.benchmark = benchmarks.benchmark
    inner join derived.score_tasks as parts on sets.run_id = parts.run_id
    left join derived.task_sizes as sizes on sets.item_set = sizes.item_set and parts.task = sizes.task
    left join derived.run_tasks as tasks on sets.run_id = tasks.run_id and parts.task = tasks.task
    left join derived.usual_tasks as usual on sets.run_id = usual.run_id and parts.task = usual.task
    left join metrics.answer_counts as counts on sets.run_id = counts.run_id and parts.task = counts.task
),

strata as (
    select
        run_id,
        full_coverage,
        score_id,
        weight / count(*) over (partition by run_id, score_id, term) as share,
        sum(n_absent) as n_absent,
        sum(n_unscored) as n_unscored,
        sum(n_blank_repeats) as n_blank_repeats,
        sum(n_unanswered) as n_unanswered,
        sum(n) = 0 and not is_stratified as is_left_out,
        coalesce(list(task) filter (n > 0), []) as scored_tasks,
        coalesce(list(task) filter (n = 0 and n_items > 0), []) as absent_tasks,
        case
            when is_left_out then list(task)
            -- A whole stratum has its weight, however few runs have it.
            when sum(n) = 0 then absent_tasks
            else coalesce(list(task) filter (n = 0 and is_usual), [])
        end as lacking_tasks
    from parts
    group by run_id, full_coverage, score_id, term, stratum, weight, is_stratified
),

shares as (
    select
        run_id,
        full_coverage,
        score_id,
        1 - macros.stable_sum(share * is_left_out::integer) as weight_share,
        list_sort(list_distinct(flatten(list(scored_tasks)))) as scored_tasks,
        list_sort(list_distinct(flatten(list(lacking_tasks)))) as lacking_tasks,
        sum(n_absent)::bigint as n_absent,
        sum(n_unscored)::bigint as n_unscored,
        sum(n_blank_repeats)::bigint as n_blank_repeats,
        sum(n_unanswered)::bigint as n_unanswered
    from strata
    group by run_id, full_coverage, score_id
)

select
    * exclude (full_coverage, score_id),
    score_id as task,
    case when item_share is not null then least(item_share, weight_share) end as coverage,
    macros.is_partial(item_share, full_coverage, lacking_tasks) as is_partial
from shares
inner join macros.item_shares('parts') using (run_id, score_id)
