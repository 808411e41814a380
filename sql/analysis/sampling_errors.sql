-- How much of a score's standard error comes from sampling the answers, for runs that answer items several times.
-- `se_sampling` is the root of the sum, over the items with repeats, of each one's variance over its number of
-- repeats, divided by n. `se_unlimited` is the error that unlimited sampling would leave. Only more items reduce that.
-- A run whose harness does not average its repeats has no row.
-- key: run_id, task
with totals as (  -- noqa: ST03
    select
        parts.run_id,
        parts.score_id,
        null::integer as subject,
        parts.term,
        parts.stratum,
        parts.weight,
        parts.is_stratified,
        parts.is_stratified as is_zero_filled,
        0 as cluster_number,
        count(*) as size,
        macros.score_sum(coalesce(repeats.variance / repeats.n_repeats, 0)) as total
    from derived.item_repeats as repeats
    inner join derived.score_tasks as parts on repeats.run_id = parts.run_id and repeats.task = parts.task
    semi join derived.score_measures as measures
        on
            parts.run_id = measures.run_id
            and parts.score_id = measures.score_id
            and measures.has_repeats
            and measures.obstacle is distinct from 'not_a_mean'
    group by all
),

variances as (
    select
        run_id,
        score_id,
        macros.stable_sum(weight * weight * mean / n) as variance
    from macros.strata('totals')
    group by all
),

-- Where the score of some item is not the mean of its repeats, the formula is not that score's.
otherwise_reduced as (
    select distinct
        scores.run_id,
        scores.task
    from derived.item_repeats as repeats
    inner join derived.scores using (run_id, item_id, task)
    where repeats.n_repeats > 1 and abs(scores.score - repeats.total / repeats.n_repeats) > 1e-6
)

select
    own.run_id,
    own.benchmark,
    own.model,
    own.modality,
    own.condition,
    own.task,
    own.n,
    own.se,
    sqrt(variances.variance) as se_sampling,
    case when own.se is not null then sqrt(greatest(0, own.se * own.se - variances.variance)) end as se_unlimited
from variances
inner join stats.accuracy_intervals as own on variances.run_id = own.run_id and variances.score_id = own.task
anti join otherwise_reduced
    on own.run_id = otherwise_reduced.run_id and list_contains(own.scored_tasks, otherwise_reduced.task)
order by own.benchmark, own.model, own.modality, own.condition, own.position, own.task
