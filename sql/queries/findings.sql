-- What the checks find in $runs.
-- key: run_id, check_name, task, detail
select * from checks.findings
where run_id in $runs
