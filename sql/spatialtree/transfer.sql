-- What each tuned run gains over its base model, as in the paper's SFT and RL tables, under the published weights.
-- A run is here if its condition names its `base`. The intervals are over items, and not corrected for their number.
-- key: run_id, node
-- table: Transfer from training
-- chart: draw_transfer
select
    training.run_id,
    training.model,
    training.base,
    training.trained_on,
    gains.kind,
    gains.node,
    gains.n,
    gains.estimate as gain,
    gains.se,
    gains.ci_low,
    gains.ci_high,
    gains.is_partial,
    runs.display_name
from derived.spatialtree_training as training
inner join core.runs on training.run_id = runs.run_id
inner join stats.spatialtree_contrasts as gains on training.run_id = gains.run_id
where gains.contrast = 'gain' and gains.weight_set = 'published'
order by training.base, len(training.abilities), training.model, training.run_id, gains.position, gains.node
