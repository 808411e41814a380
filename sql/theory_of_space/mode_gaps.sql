-- What a map in the prompt is worth: one evaluation mode less another, paired by scene.
-- `other_mode` is empty for the ordinary evaluation. The intervals and p are not corrected for their number.
-- key: run_id, other_run_id, task
-- table: Evaluation modes against each other
select
    gaps.run_id,
    gaps.other_run_id,
    own.model,
    own.modality,
    own.exploration,
    own.reasoning,
    own.tags,
    own.mode,
    other.mode as other_mode,
    gaps.field as task,
    gaps.n_scenes,
    gaps.value as accuracy,
    gaps.other_value as other_accuracy,
    gaps.difference,
    gaps.se,
    gaps.ci_low,
    gaps.ci_high,
    gaps.p
from stats.theory_of_space_gaps as gaps
inner join derived.theory_of_space_runs as own on gaps.run_id = own.run_id
inner join derived.theory_of_space_runs as other on gaps.other_run_id = other.run_id
where gaps.differs_in = 'mode'
order by
    own.model, own.modality, own.exploration, own.reasoning, other.mode nulls first, own.mode,
    gaps.run_id, gaps.other_run_id, gaps.position, gaps.field
