-- The mean score of each run and task, with its clustered standard error. A task with no score has no row.
-- stored: per run
with clusters as (
    select
        responses.run_id,
        responses.task,
        items.cluster_number,
        count(*) as size,
        macros.score_sum(responses.score) as total,
        bool_and(responses.score in (0, 1)) as is_binary
    from raw.responses
    inner join core.runs on responses.run_id = runs.run_id
    inner join derived.items on responses.item_id = items.item_id
    where responses.score is not null
    group by all
)

select
    run_id,
    task,
    sum(size)::bigint as n,
    count(*) as n_clusters,
    macros.stable_sum(total) / sum(size) as accuracy,
    macros.clustered_se(size, total) as se,
    bool_and(is_binary) as is_binary
from clusters
group by run_id, task
