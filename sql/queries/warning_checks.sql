-- The checks that find something in each of $runs as a whole, or in what goes into $tasks.
-- key: run_id, check_name
select
    run_id,
    check_name,
    bool_or(severity = 'warning') as is_warning
from checks.findings
where
    run_id in $runs
    and (task is null or task in $tasks or task in (
        select parts.task from derived.score_tasks as parts
        where parts.run_id = findings.run_id and parts.score_id in $tasks
    ))
group by run_id, check_name
order by run_id, check_name
