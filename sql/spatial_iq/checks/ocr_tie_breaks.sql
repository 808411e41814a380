-- Where three OCR readings of a drawn number all differ, upstream takes the one that equals the truth, if any does.
-- A warning from 1% of the scored scenes, and a note under that.
-- gravity: 2
-- effect: Those scenes count as right on the word of one reading in three, which flatters the model.
-- remedy: Look at those pictures, and correct the OCR log. In the view responses, `label` has each scene's reason.
-- key: run_id
with counts as (
    select
        responses.run_id,
        count(responses.score) as n,
        count(*) filter (responses.label = 'no_majority_one_matches_gt' and responses.score = 1) as n_ties
    from raw.responses
    semi join core.runs
        on responses.run_id = runs.run_id and runs.benchmark = 'spatial_iq' and runs.modality = 'image'
    where responses.task = 'main'
    group by all
)

select
    run_id,
    'main' as task,
    case when n_ties >= 0.01 * n then 'warning' else 'note' end as severity,
    format('{:,} of {:,} scenes are right only by that rule', n_ties, n) as detail
from counts
where n_ties > 0
