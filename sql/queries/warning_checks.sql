-- The checks that warn of each of $runs as a whole, or on what goes into $tasks.
-- key: run_id, check_name
select distinct
    run_id,
    check_name
from checks.findings
where
    severity = 'warning'
    and run_id in $runs
    and (task is null or task in $tasks or task in (
        select parts.task from derived.score_tasks as parts
        where parts.run_id = findings.run_id and parts.score_id in $tasks
    ))
order by run_id, check_name
