-- pass@k, all-of-k and majority vote, for the scores of runs that answer items several times, with clustered 95%
-- intervals. `n` counts the items that have at least k repeats. A majority vote is of all of them, and has no k.
-- The first two need scores of 0 or 1, and the vote needs answers.
-- key: run_id, task, measure, k
with totals as (  -- noqa: ST03
    select
        run_id,
        score_id,
        { 'measure': measure, 'k': k } as subject,
        term,
        stratum,
        weight,
        is_stratified,
        is_stratified as is_zero_filled,
        cluster_number,
        count(*) as size,
        macros.score_sum(score) as total
    from derived.measure_units
    where has_repeats and not is_accuracy
    group by all
)

select
    own.run_id,
    own.benchmark,
    own.model,
    own.modality,
    own.condition,
    own.task,
    means.subject.measure,
    case when means.subject.measure != 'majority' then means.subject.k end as k,
    means.mean as value,
    means.n,
    means.n_clusters,
    means.se,
    macros.within_range(
        macros.score_bound(own.is_binary, means.mean, means.se, means.n, means.n_clusters, -critical.t), value, 0, 1
    ) as ci_low,
    macros.within_range(
        macros.score_bound(own.is_binary, means.mean, means.se, means.n, means.n_clusters, critical.t), value, 0, 1
    ) as ci_high,
    own.is_partial or macros.is_partial(own.item_share * means.n / own.n, benchmarks.full_coverage, []) as is_partial
from macros.estimates('totals', 0.25) as means
inner join stats.accuracy_intervals as own on means.run_id = own.run_id and means.score_id = own.task
inner join definitions.benchmarks on own.benchmark = benchmarks.benchmark
left join stats.critical_values as critical on means.df = critical.df
order by own.benchmark, own.model, own.modality, own.condition, own.position, own.task, means.subject.measure, k
