-- Welch's test of each camera factor, for the text group's runs.
-- stored: per run
-- method: student_t
select
    effects.run_id,
    effects.task,
    effects.factor,
    effects.t,
    effects.df
from metrics.camera_unpaired as effects
inner join derived.group_runs as members on effects.run_id = members.run_id
where members.run_group = 'text'
