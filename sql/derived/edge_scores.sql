-- One row per run, item and edge whose tasks are all scored. An edge is met when every prerequisite is right.
-- `edge_position` stands for the edge, since a number takes less room than its name.
-- key: run_id, item_id, edge_position
-- stored: per run
with ends as (
    select
        benchmark,
        position::integer as edge_position,
        dependent,
        len(prerequisites) + 1 as n_tasks,
        unnest(list_append(prerequisites, dependent)) as task
    from definitions.edges
)

select
    scores.run_id,
    scores.item_id,
    ends.edge_position,
    bool_and(scores.is_right or task != dependent) as is_right,
    bool_and(scores.is_right or task = dependent) as is_met
from derived.paired_scores as scores
inner join ends using (benchmark, dependent, task)
where scores.is_direct
group by scores.run_id, scores.item_id, ends.edge_position, ends.n_tasks
having count(*) = ends.n_tasks
