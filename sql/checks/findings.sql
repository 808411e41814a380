-- What all the checks find in the current runs. A `warning` is a number not to be trusted as it stands, and a
-- `note` is a run that is merely poor. A NULL `task` means the whole run.
-- key: run_id, check_name, task, detail
-- stored: whole
select
    case
        when found.severity in ('warning', 'note') then found.severity
        else error(found.check_name || ' must give the severity warning or note')
    end as severity,
    found.check_name,
    runs.model,
    runs.modality,
    found.task,
    found.detail,
    runs.benchmark,
    runs.run_id
from checks.found
inner join core.runs on found.run_id = runs.run_id
left join definitions.tasks on runs.benchmark = tasks.benchmark and found.task = tasks.task
order by
    found.severity desc, found.check_name asc, runs.benchmark asc, runs.model asc, runs.modality asc,
    runs.condition asc, tasks.position asc, found.task asc, found.detail asc
