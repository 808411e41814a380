-- Some replies are the inference engine's error messages, and are scored as if the model had given them.
-- A warning for any such reply.
-- key: run_id
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('{:,} of its replies begin with "Error"', count(*)) as detail
from derived.run_items
where benchmark = 'mindcube' and attributes['is_error'] is not null
group by run_id
