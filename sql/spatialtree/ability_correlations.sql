-- Pearson's r between each two abilities across the loaded runs, with its p and its 95% interval.
-- It needs three runs, and with few it says little. `p_fdr` is corrected for the number of pairs.
-- Abler models are better at most things, which alone makes it positive.
-- key: ability_a, ability_b
-- table: Correlations between abilities
-- chart: draw_correlations
select
    node_a as ability_a,
    node_b as ability_b,
    pairs.n as n_runs,
    pairs.r,
    tests.p,
    tests.p_fdr,
    macros.correlation_bound(pairs.r, pairs.n, -1) as ci_low,
    macros.correlation_bound(pairs.r, pairs.n, 1) as ci_high
from metrics.spatialtree_correlations as pairs
inner join stats.spatialtree_correlations as tests using (kind, node_a, node_b)
where kind = 'ability'
order by all
