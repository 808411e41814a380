-- A leaf with no item scores 0 and keeps its weight, so the total is too low.
-- A warning for any such leaf.
-- gravity: 1
-- effect: The total cannot be set beside a complete run's.
-- remedy: Run the missing leaves, or cite only the leaves that it has.
-- key: run_id
-- stored: whole
select
    scores.run_id,
    null::varchar as task,
    'warning' as severity,
    format(
        'no item for {}: {} of the total''s weight',
        string_agg(weights.leaf, ', ' order by weights.leaf),
        macros.percent(macros.stable_sum(weights.level_weight * weights.ability_weight * weights.leaf_weight))
    ) as detail
from spatialtree.scores
inner join spatialtree.weights
    on
        scores.weight_set = weights.weight_set
        and scores.node = concat_ws('/', weights.level, weights.ability, weights.leaf)
where scores.weight_set = 'scorer' and scores.n = 0
group by scores.run_id
