-- Each scored response to a dependent task, with whether each task that it builds on was right, or NULL if unscored.
-- Right means a score of 1. Paired on the cluster, a prerequisite is right when all its items there are.
-- key: run_id, item_id, task, prerequisite
with cluster_scores as (
    select
        scores.run_id,
        scores.cluster_number,
        scores.task,
        bool_and(scores.score = 1) as is_right
    from derived.scores
    semi join definitions.prerequisites as needs
        on scores.benchmark = needs.benchmark and scores.task = needs.prerequisite and needs.pair_on = 'cluster'
    group by all
)

select
    scores.run_id,
    scores.benchmark,
    scores.item_id,
    scores.task,
    scores.score = 1 as is_right,
    needs.prerequisite,
    needs.is_direct,
    case when needs.pair_on = 'item' then on_item.score = 1 else on_cluster.is_right end as prerequisite_is_right
from derived.scores
inner join definitions.prerequisites as needs on scores.benchmark = needs.benchmark and scores.task = needs.task
left join derived.scores as on_item
    on scores.run_id = on_item.run_id and scores.item_id = on_item.item_id and needs.prerequisite = on_item.task
left join cluster_scores as on_cluster
    on
        scores.run_id = on_cluster.run_id
        and scores.cluster_number = on_cluster.cluster_number
        and needs.prerequisite = on_cluster.task
