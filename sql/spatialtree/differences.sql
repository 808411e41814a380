-- Each run's scores less those of each other run. Filter on `baseline` to get the paper's SFT and RL tables.
-- For the paired test of a difference, use `spatialiq compare`.
-- key: run_id, baseline_run_id, weight_set, node
select
    own.run_id,
    own.model,
    base.run_id as baseline_run_id,
    base.model as baseline,
    own.weight_set,
    own.kind,
    own.node,
    own.score,
    base.score as baseline_score,
    own.score - base.score as difference,
    own.is_partial or base.is_partial as is_partial
from spatialtree.scores as own
inner join spatialtree.scores as base
    on own.weight_set = base.weight_set and own.node = base.node and own.run_id != base.run_id
order by baseline asc, own.model asc, own.weight_set desc, own.node asc
