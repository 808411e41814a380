-- What training on several abilities together gains, against the sum of the gains from training on each alone.
-- `synergy` is the first less the second, under the published weights, on the items that all those runs have. Its
-- interval is over items. It leaves out the luck of training, and is not corrected for the number of rows.
-- key: run_id, node
-- table: Training together against training alone
select
    training.run_id,
    training.model,
    training.base,
    training.trained_on,
    synergy.kind,
    synergy.node,
    synergy.n,
    joint.estimate as gain,
    joint.estimate - synergy.estimate as sum_of_gains,
    synergy.estimate as synergy,
    synergy.se,
    synergy.ci_low,
    synergy.ci_high,
    synergy.is_partial
from derived.spatialtree_training as training
inner join stats.spatialtree_contrasts as synergy on training.run_id = synergy.run_id and synergy.contrast = 'synergy'
inner join metrics.spatialtree_contrasts as joint
    on synergy.run_id = joint.run_id and synergy.score_id = joint.score_id and joint.contrast = 'joint'
where synergy.weight_set = 'published'
order by training.base, training.model, training.run_id, synergy.position, synergy.node
