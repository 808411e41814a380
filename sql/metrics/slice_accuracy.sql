-- The mean score of each run on each task and composite, at each level of each of its benchmark's factors.
-- A weighted mean is over the parts that have items at that level. A chance-adjusted one is not split.
-- key: run_id, task, factor, level
with totals as (  -- noqa: ST03
    select
        units.run_id,
        units.score_id,
        { 'factor': levels.factor, 'level': levels.level, 'position': levels.position } as subject,
        units.term,
        units.stratum,
        units.weight,
        units.is_stratified,
        false as is_zero_filled,
        units.cluster_number,
        count(*) as size,
        macros.score_sum(units.score) as total
    from derived.score_units as units
    inner join derived.item_levels as levels on units.item_id = levels.item_id
    semi join derived.factors on levels.benchmark = factors.benchmark and levels.factor = factors.factor
    anti join derived.adjusted_scores as adjusted
        on units.run_id = adjusted.run_id and units.score_id = adjusted.score_id
    where levels.level is not null
    group by all
)

select
    estimates.run_id,
    estimates.score_id as task,
    estimates.subject.factor,
    estimates.subject.level,
    estimates.subject.position,
    estimates.n,
    estimates.n_clusters,
    estimates.df,
    estimates.mean as accuracy,
    estimates.se
from macros.estimates('totals', 0.25) as estimates
