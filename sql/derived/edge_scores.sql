-- One row per run, item and edge whose tasks are all scored. An edge is met when every prerequisite is right.
-- `edge_position` stands for the edge, since a number takes less room than its name.
-- key: run_id, item_id, edge_position
-- stored: per run
with members as (
    select
        benchmark,
        position::integer as edge_position,
        dependent,
        unnest(prerequisites) as prerequisite
    from definitions.edges
)

select
    scores.run_id,
    scores.item_id,
    members.edge_position,
    scores.is_right,
    bool_and(scores.prerequisite_is_right) as is_met
from derived.prerequisite_scores as scores
inner join members
    on scores.benchmark = members.benchmark and scores.task = members.dependent and scores.prerequisite = members.prerequisite
where scores.is_direct
group by all
having count(scores.prerequisite_is_right) = count(*)
