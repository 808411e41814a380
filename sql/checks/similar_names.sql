-- The run's model or family differs from another's only in letter case, and so counts as a different one.
-- A warning for each of those runs.
-- gravity: 2
-- effect: One model is ranked twice, or one training run is drawn as two lines.
-- remedy: Give the runs one spelling with --model or --family, or in runs.toml.
-- key: run_id
select
    runs.run_id,
    null::varchar as task,
    'warning' as severity,
    format('it is not grouped with {}', min(other.model)) as detail
from core.runs
inner join core.runs as other on runs.benchmark = other.benchmark and lower(runs.family) = lower(other.family)
where runs.family != other.family or (runs.model != other.model and lower(runs.model) = lower(other.model))
group by runs.run_id
