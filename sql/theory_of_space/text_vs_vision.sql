-- What a model loses by having to see: text less vision, on each score and measure, paired by scene.
-- The scripted explorers of two passive runs may differ too. The intervals and p are not corrected for their number.
-- key: run_id, vision_run_id, field
-- table: Text against vision
select
    gaps.run_id,
    gaps.other_run_id as vision_run_id,
    own.model,
    own.exploration,
    own.reasoning,
    own.mode,
    own.tags,
    gaps.field,
    gaps.field_name,
    gaps.n_scenes,
    gaps.value as text,
    gaps.other_value as vision,
    gaps.difference,
    gaps.se,
    gaps.ci_low,
    gaps.ci_high,
    gaps.p
from stats.theory_of_space_gaps as gaps
inner join derived.theory_of_space_runs as own on gaps.run_id = own.run_id
inner join derived.theory_of_space_runs as other on gaps.other_run_id = other.run_id
where gaps.differs_in = 'modality'
order by
    own.model, own.exploration, own.reasoning, own.mode nulls first,
    gaps.run_id, gaps.other_run_id, gaps.position, gaps.field
