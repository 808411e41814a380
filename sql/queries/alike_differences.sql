-- The rows of `differences.sql` for the commonest case, in which they are far quicker to get for many pairs: two runs
-- that are scored 0 or 1 on exactly the same units of one stratum. Any other pair or task has no row here.
-- Each run is read once, as lists. A cluster's residual in the difference is its residual in B less that in A.
-- key: run_a, run_b, task
with units as materialized (
    select * from derived.score_units
    where run_id in $runs and score_id in $tasks and not is_stratified
),

chances as (
    select
        run_id,
        task as score_id,
        case when $adjust then macros.unit_mean(chance) end as chance,
        min(lowest) as lowest
    from stats.accuracy_intervals
    where run_id in $runs and task in $tasks
    group by run_id, task
),

answers as (
    select
        run_id,
        score_id,
        -- Each hash is hashed again, since DuckDB joins a row's parts by XOR, which a sum could undo.
        sum(hash(hash(stratum, item_id, task))) as checksum,
        sum(score) as n_right,
        list(score order by item_id, task) as scores
    from units
    group by all
    having bool_and(score in (0, 1)) and min(stratum) = max(stratum)
),

totals as (
    select
        run_id,
        score_id,
        null::integer as subject,
        units.term,
        units.stratum,
        units.weight,
        units.is_stratified,
        false as is_zero_filled,
        units.cluster_number,
        coalesce(chances.chance, 0) as guessed,
        count(*) as size,
        (sum(units.score) - count(*) * guessed) / (1 - guessed) as total
    from units
    inner join chances using (run_id, score_id)
    group by
        run_id, score_id, units.term, units.stratum, units.weight, units.is_stratified, units.cluster_number, guessed
),

clusters as (
    select
        run_id,
        score_id,
        residuals.n,
        list(residuals.residual order by cluster_number) as residuals,
        list(totals.total order by cluster_number) as totals
    from macros.cluster_residuals('totals') as residuals
    inner join totals using (run_id, score_id, cluster_number)
    group by all
),

sides as materialized (
    select
        *,
        answers.n_right / clusters.n as raw_accuracy,
        macros.chance_adjust(raw_accuracy, chances.chance) as accuracy
    from answers
    inner join clusters using (run_id, score_id)
    inner join chances using (run_id, score_id)
),

pairs as (
    select
        unnest($runs_a) as run_a,
        unnest($runs_b) as run_b
),

compared as (
    select
        pairs.run_a,
        pairs.run_b,
        a.score_id as task,
        null::varchar as level,
        a.n,
        len(a.totals) as n_clusters,
        a.raw_accuracy as raw_accuracy_a,
        b.raw_accuracy as raw_accuracy_b,
        a.accuracy as accuracy_a,
        b.accuracy as accuracy_b,
        b.accuracy - a.accuracy as difference,
        sqrt(macros.clustered_variance(pow(list_distance(a.residuals, b.residuals), 2), len(a.totals))) as se,
        macros.chance_adjust(b.lowest, b.chance) - 1 as lowest,
        1 - macros.chance_adjust(a.lowest, a.chance) as highest,
        (b.n_right - list_inner_product(a.scores, b.scores))::bigint as fixed,
        (fixed + a.n_right - b.n_right)::bigint as broken,
        len(list_filter(list_zip(a.totals, b.totals), lambda two: abs(two[2] - two[1]) > 1e-9)) as n_differing_clusters
    from pairs
    inner join sides as a on pairs.run_a = a.run_id
    inner join sides as b on pairs.run_b = b.run_id and a.score_id = b.score_id and a.checksum = b.checksum
)

select
    *,
    se as se_items,
    (n_clusters - 1)::double as df,
    macros.detectable(se) as detectable,
    null::bigint as clusters_needed
from compared
-- Without a standard error there is a sign test, which needs what only `differences.sql` finds.
where se is not null
