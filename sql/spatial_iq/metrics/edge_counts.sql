-- How often a dependent task is right together with its prerequisites. One row per run and edge whose
-- tasks the run has. `forward` is P(dependent | met) and `backward` is P(met | dependent).
-- key: run_id, edge
-- stored: per run
with counts as (
    select
        run_id,
        edge,
        count(*) as n,
        sum(met)::bigint as n_met,
        sum(dependent)::bigint as n_dependent,
        sum(met * dependent)::bigint as n_both
    from metrics.scene_edges
    where run_id in $runs
    group by all
)

select
    run_tasks.run_id,
    edges.edge,
    coalesce(counts.n, 0) as n,
    coalesce(counts.n_met, 0) as n_met,
    coalesce(counts.n_dependent, 0) as n_dependent,
    coalesce(counts.n_both, 0) as n_both,
    macros.ratio(counts.n_both, counts.n_met) as forward,
    macros.ratio(counts.n_both, counts.n_dependent) as backward,
    macros.lift(counts.n, counts.n_met, counts.n_dependent, counts.n_both) as lift,
    coalesce(least(counts.n_met, counts.n - counts.n_met) >= 20, false) as has_enough_on_each_side
from metrics.run_task_bits as run_tasks
inner join
    derived.edge_bits as edges
    on macros.has_all(run_tasks.task_set, edges.prerequisite_set | edges.dependent_set)
left join counts on run_tasks.run_id = counts.run_id and edges.edge = counts.edge
