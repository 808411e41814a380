-- The current runs that answer some item more than once.
-- key: run_id
select distinct run_id from derived.run_tasks
where most_repeats > 1
