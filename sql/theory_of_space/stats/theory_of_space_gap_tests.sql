-- Whether two runs differ, by the test that `compare` makes.
-- key: run_id, other_run_id, field
-- stored: whole
-- method: clustered_difference
select
    run_id,
    other_run_id,
    field,
    difference,
    se,
    n_scenes as n_clusters
from metrics.theory_of_space_gaps
