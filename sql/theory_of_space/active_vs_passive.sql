-- What a model gains or loses by exploring for itself: active less passive, on the scenes that both runs have.
-- Paired by scene, since the questions may differ. The intervals and p are not corrected for their number.
-- key: run_id, passive_run_id, task
-- table: Active against passive
select
    gaps.run_id,
    gaps.other_run_id as passive_run_id,
    own.model,
    own.modality,
    own.reasoning,
    own.mode,
    other.explorer,
    gaps.field as task,
    gaps.n_scenes,
    gaps.value as active,
    gaps.other_value as passive,
    gaps.difference,
    gaps.se,
    gaps.ci_low,
    gaps.ci_high,
    gaps.p,
    own.tags
from stats.theory_of_space_gaps as gaps
inner join derived.theory_of_space_runs as own on gaps.run_id = own.run_id
inner join derived.theory_of_space_runs as other on gaps.other_run_id = other.run_id
where gaps.differs_in = 'exploration'
order by
    own.model, own.modality, own.reasoning, own.mode nulls first, other.explorer,
    gaps.run_id, gaps.other_run_id, gaps.position, gaps.field
