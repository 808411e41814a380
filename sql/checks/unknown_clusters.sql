-- The benchmark's items share scenes or images, but the file does not say which, so the intervals are too narrow.
-- A warning for any such run.
-- key: run_id
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('{} does not record the clusters, so the items are taken as independent', harness) as detail
from raw.evaluations
where lacks_clusters
