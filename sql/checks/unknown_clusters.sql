-- The benchmark's items share scenes or images, but the file does not say which.
-- A warning for any such run.
-- gravity: 4
-- effect: The accuracy stands, but its interval is too narrow and its p-values are too small.
-- remedy: Use a harness that records the clusters, or treat close calls as undecided.
-- key: run_id
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('{} does not record the clusters, so the items are taken as independent', harness) as detail
from raw.evaluations
where lacks_clusters
