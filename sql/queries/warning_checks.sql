-- The checks that warn of each of $runs as a whole, or on what goes into $tasks.
-- The warning that a whole run lacks items counts only if $with_coverage.
-- key: run_id, check_name
select distinct
    run_id,
    check_name
from checks.findings
where
    severity = 'warning'
    and run_id in $runs
    and ($with_coverage or check_name != 'partial_coverage' or task is not null)
    and (task is null or task in $tasks or task in (
        select parts.task from derived.score_tasks as parts
        where parts.run_id = findings.run_id and parts.score_id in $tasks
    ))
order by run_id, check_name
