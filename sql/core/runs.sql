-- One row per run, at its current revision: one responder on one benchmark in one modality.
-- key: run_id
select * exclude (is_current)
from core.run_history
where is_current
