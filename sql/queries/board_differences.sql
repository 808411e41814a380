-- B minus A on $task, for every pair of $runs that are scored on exactly the same units. $adjust is as in
-- `differences.sql`, which gives the same numbers and serves every other pair. On the same units, a cluster's residual
-- in the difference is its residual in B less that in A. So each run is read once, and not once for each pair.
-- key: run_a, run_b
with totals as (
    select
        units.run_id,
        units.score_id,
        null::integer as subject,
        units.term,
        units.stratum,
        units.weight,
        units.is_stratified,
        false as is_zero_filled,
        units.cluster_number,
        case when $adjust then coalesce(baselines.chance, 0) else 0 end as guessed,
        count(*) as size,
        (macros.score_sum(units.score) - count(*) * guessed) / (1 - guessed) as total,
        -- Each hash is hashed again, since DuckDB joins a row's parts by XOR, which a sum could undo.
        sum(hash(hash(units.item_id, units.task))) as checksum
    from derived.score_units as units
    left join metrics.baselines on units.run_id = baselines.run_id and units.score_id = baselines.task
    where units.run_id in $runs and units.score_id = $task and not units.is_stratified
    group by
        units.run_id, units.score_id, units.term, units.stratum, units.weight, units.is_stratified,
        units.cluster_number, guessed
),

checksums as (
    select
        run_id,
        sum(checksum) as checksum
    from totals
    group by all
),

runs as (
    select
        run_id,
        checksums.checksum,
        residuals.mean,
        count(*) as n_clusters,
        list(residuals.residual order by residuals.cluster_number) as residuals
    from macros.cluster_residuals('totals') as residuals
    inner join checksums using (run_id)
    group by all
)

select
    a.run_id as run_a,
    b.run_id as run_b,
    b.mean - a.mean as difference,
    sqrt(macros.clustered_variance(pow(list_distance(a.residuals, b.residuals), 2), a.n_clusters)) as se,
    a.n_clusters - 1 as df
from runs as a
inner join runs as b on a.checksum = b.checksum and a.run_id < b.run_id
-- A pair with no standard error needs its items, which tell whether the sign test holds.
where se is not null
