-- How often a multiple-choice run picked each label, among its answers that have one, with the clustered error.
-- key: run_id, task, label
-- stored: per run
with labelled as not materialized (
    select
        responses.run_id,
        responses.task,
        items.cluster_number,
        responses.label
    from raw.responses
    semi join derived.run_tasks as tasks
        on responses.run_id = tasks.run_id and responses.task = tasks.task and tasks.answer = 'choice'
    inner join derived.items on responses.item_id = items.item_id
    where responses.label is not null
),

clusters as not materialized (
    select
        * exclude (label),
        count(*) as size
    from labelled
    group by all
),

picks as (
    select
        *,
        count(*) as picked
    from labelled
    where lower(label) != 'correct'
    group by all
),

tasks as (
    select
        run_id,
        task,
        count(*) as n_clusters,
        sum(size)::bigint as n,
        sum(size * size) as squared_sizes
    from clusters
    group by all
),

labels as (
    select
        run_id,
        task,
        picks.label,
        sum(picks.picked)::bigint as n_picked,
        sum(clusters.size * picks.picked) as products,
        sum(picks.picked * picks.picked) as squares
    from picks
    inner join clusters using (run_id, task, cluster_number)
    group by all
)

select
    run_id,
    task,
    label,
    n,
    n_clusters,
    n_picked,
    macros.se_from_sums(n_clusters, n, n_picked, squared_sizes, products, squares) as se
from labels
inner join tasks using (run_id, task)
