-- How many of a run's answers to the traced task are right or wrong with just these earlier tasks scored, and wrong.
-- The traced task is the headline or, if that has no prerequisites, the last task of the hierarchy.
-- key: run_id, is_right, scored, wrong
-- stored: per run
with answers as (
    select
        scores.run_id,
        scores.benchmark,
        bool_and(scores.is_right) filter (scores.task = scores.dependent) as is_right,
        list_sort(list(scores.task)) as scored,
        list_sort(coalesce(list(scores.task) filter (not scores.is_right), [])) as wrong
    from derived.paired_scores as scores
    inner join definitions.benchmarks
        on scores.benchmark = benchmarks.benchmark and scores.dependent = benchmarks.traced_task
    group by scores.run_id, scores.benchmark, scores.item_id
)

select
    *,
    count(*) as n
from answers
where is_right is not null
group by all
