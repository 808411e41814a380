-- One row per text-group run, scene and bundle with a scored task. `points` is the mean of those scores times
-- 27720, which every bundle size up to 12 divides: sums stay exact, and correlations are unaffected.
-- key: run_id, item_id, bundle
select
    members.run_group,
    outcomes.run_id,
    outcomes.item_id,
    bundles.bundle,
    bundles.kind,
    outcomes.total_score,
    outcomes.scored & bundles.task_set as scored_tasks,
    27720::bigint * bit_count(outcomes.correct & bundles.task_set) // bit_count(scored_tasks) as points
from derived.text_runs as members
inner join derived.outcomes on members.run_id = outcomes.run_id
inner join derived.bundles on macros.has_any(outcomes.scored, bundles.task_set)
