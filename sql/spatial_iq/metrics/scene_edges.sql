-- One row per run, scene and edge whose tasks are all scored. `met` is 1 when every prerequisite is right.
-- key: run_id, item_id, edge
select
    outcomes.run_id,
    outcomes.item_id,
    edges.edge,
    outcomes.correct & edges.prerequisite_set as prerequisites_right,
    macros.has_all(outcomes.correct, edges.prerequisite_set)::integer as met,
    macros.has_all(outcomes.correct, edges.dependent_set)::integer as dependent
from derived.outcomes
inner join derived.edge_bits as edges on macros.has_all(outcomes.scored, edges.prerequisite_set | edges.dependent_set)
