-- Whether a run answers better in the scenes that it mapped better: Pearson's r over the n scenes that have both.
-- `field` is what the last map's correctness is set against: the average, a task, or the final information gain.
-- The p is two-sided, and not corrected for the number of rows. r needs three scenes, and two sides that vary.
-- key: run_id, field
-- table: Map against accuracy
select
    runs.run_id,
    runs.model,
    runs.modality,
    runs.mode,
    runs.run_label,
    pairs.field,
    coalesce(tasks.name, pairs.field) as field_name,
    pairs.n,
    pairs.r,
    tests.p,
    macros.correlation_bound(pairs.r, pairs.n, -1) as ci_low,
    macros.correlation_bound(pairs.r, pairs.n, 1) as ci_high
from metrics.theory_of_space_correlations as pairs
inner join stats.theory_of_space_correlations as tests on pairs.run_id = tests.run_id and pairs.field = tests.field
inner join derived.theory_of_space_runs as runs on pairs.run_id = runs.run_id
left join definitions.tasks on pairs.field = tasks.task and tasks.benchmark = 'theory_of_space'
order by runs.run_label, runs.run_id, tasks.position, pairs.field
