-- The clustered test of each camera factor. Holm across a run's tasks, per factor.
-- key: run_id, task, factor
-- stored: per run
-- method: clustered_difference
select
    run_id,
    task,
    factor,
    delta as difference,
    se,
    n_clusters,
    run_id || ' ' || factor as holm_family
from metrics.camera_paired
