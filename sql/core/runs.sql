-- One row per run, at its current revision: one responder on one benchmark in one modality.
select * exclude (is_current)
from core.run_history
where is_current
