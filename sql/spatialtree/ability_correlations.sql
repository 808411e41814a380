-- Pearson's r between each two abilities across the loaded runs, with its p.
-- It needs three runs, and with few it says little.
-- Abler models are better at most things, which alone makes it positive.
-- key: ability_a, ability_b
-- table: Correlations between abilities
select
    ability_a,
    ability_b,
    n as n_runs,
    r,
    tests.p
from metrics.spatialtree_correlations
inner join stats.spatialtree_correlations as tests using (ability_a, ability_b)
where n >= 3
order by all
