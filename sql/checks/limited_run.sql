-- The harness ran only some of the items, usually the first ones, which need not be like the rest.
-- A warning for any run with fewer items than its harness says that the task has.
-- gravity: 2
-- effect: Its accuracy cannot be set beside a complete run's.
-- remedy: Run again without the limit.
-- key: run_id
select
    runs.run_id,
    null::varchar as task,
    'warning' as severity,
    case
        when runs.condition['limit'] is null then 'has '
        else 'was limited to '
    end || format('{:,} of {} items', runs.n_items, coalesce(format('{:,}', evaluations.n_full), 'its')) as detail
from raw.evaluations
inner join core.runs on evaluations.run_id = runs.run_id
where runs.n_items < evaluations.n_full or runs.condition['limit'] is not null
