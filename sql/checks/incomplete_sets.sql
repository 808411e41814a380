-- Sets that lack a score are left out of a composite that is all or nothing, and may not be like the rest.
-- A warning from 1% of the sets that the run has any part of.
-- gravity: 2
-- effect: The composite is of fewer sets than other runs' are.
-- remedy: Score or load the rest of those sets.
-- key: run_id, task
select
    run_sets.run_id,
    run_sets.score_id as task,
    'warning' as severity,
    format('{:,} of {:,} sets lack a score, and are left out', count(*) - count(scores.score), count(*)) as detail
from derived.run_sets
left join derived.all_or_nothing_scores as scores using (run_id, score_id, stratum, item_id)
group by run_sets.run_id, run_sets.score_id
having count(scores.score) <= 0.99 * count(*)
