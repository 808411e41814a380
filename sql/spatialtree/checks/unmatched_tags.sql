-- Some items have a tag that is no leaf's name without its spaces, and count towards nothing.
-- A warning for any such item.
-- gravity: 1
-- effect: The total leaves those items out.
-- remedy: Correct the tags, and load the file again.
-- key: run_id
-- stored: whole
select
    accuracy.run_id,
    null::varchar as task,
    'warning' as severity,
    format(
        '{:,} of its items, tagged {}',
        sum(accuracy.n)::bigint, string_agg('"' || accuracy.task || '"', ', ' order by accuracy.task)
    ) as detail
from analysis.accuracy
anti join spatialtree.weights on accuracy.task = weights.task
where accuracy.benchmark = 'spatialtree' and not accuracy.is_composite
group by accuracy.run_id
