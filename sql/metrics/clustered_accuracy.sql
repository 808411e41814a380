-- The mean score of each run on each task and composite, with its clustered standard error.
-- A weighted composite's error is that of a stratified mean, and a task with no item scores 0 in it. A task with
-- one item cannot show its variance, and is given the most that a score from 0 to 1 can have.
-- `n_free` is one more than the degrees of freedom.
-- stored: per run
with of_tasks as (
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
),

parts as (
    select
        runs.run_id,
        composites.composite,
        composites.task,
        composites.weight
    from core.runs
    inner join derived.composite_tasks as composites on runs.benchmark = composites.benchmark
),

clusters as (
    select
        *,
        false as is_composite
    from of_tasks
    union all
    select
        of_tasks.run_id,
        parts.composite,
        of_tasks.cluster_number,
        sum(of_tasks.size)::bigint as size,
        macros.stable_sum(of_tasks.total) as total,
        bool_and(of_tasks.is_binary) as is_binary,
        true as is_composite
    from of_tasks
    inner join parts on of_tasks.run_id = parts.run_id and of_tasks.task = parts.task and parts.weight is null
    group by all
),

kinds_of_cluster as (
    select
        * exclude (cluster_number),
        count(*) as times
    from clusters
    group by all
),

means as (
    select
        run_id,
        task,
        is_composite,
        sum(times * size)::bigint as n,
        sum(times)::bigint as n_clusters,
        sum(times)::bigint as n_free,
        macros.stable_sum(times * total) / sum(times * size) as accuracy,
        macros.clustered_se(size, total, times) as se,
        bool_and(is_binary) as is_binary
    from kinds_of_cluster
    group by all
)

select * from means
union all
select
    parts.run_id,
    parts.composite,
    true as is_composite,
    coalesce(sum(means.n), 0)::bigint as n,
    coalesce(sum(means.n_clusters), 0)::bigint as n_clusters,
    (sum(means.n_clusters - 1) + 1)::bigint as n_free,
    macros.stable_sum(parts.weight * coalesce(means.accuracy, 0)) as accuracy,
    macros.stratified_se(parts.weight, means.se, means.n_clusters, 0.25) as se,
    false as is_binary
from parts
left join means on parts.run_id = means.run_id and parts.task = means.task
where parts.weight is not null
group by parts.run_id, parts.composite
