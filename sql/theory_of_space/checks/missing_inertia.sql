-- Some scenes' summaries lack position inertia, and no revision log lies beside them to compute it from.
-- A warning for any such scene.
-- gravity: 2
-- effect: Position inertia leaves those scenes out, and is empty if all are. No accuracy is affected.
-- remedy: Put each scene's false_belief_turn_logs.json beside its metrics.json, and load the folder again.
-- key: run_id
-- stored: whole
select
    measures.run_id,
    'position inertia' as task,
    'warning' as severity,
    format('not known in {:,} of its scenes, starting with {}', count(*), min(measures.cluster)) as detail
from raw.measures
semi join derived.theory_of_space_runs as runs on measures.run_id = runs.run_id and runs.is_first_mode
where measures.value is null
group by measures.run_id
