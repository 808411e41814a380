-- Some stored scores lie outside 0 to 1, and are averaged as they are, as the official scorer does.
-- A warning for any such item.
-- gravity: 1
-- effect: A few such scores can move the mean far.
-- remedy: Find them in the view responses, and judge those items again.
-- key: run_id, task
select
    run_id,
    task,
    'warning' as severity,
    format('{:,} outside 0 to 1, from {:g} to {:g}', sum(n)::bigint, min(score), max(score)) as detail
from derived.all_answers
where score not between 0 and 1
group by run_id, task
