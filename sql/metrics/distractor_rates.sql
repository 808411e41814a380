-- How often a multiple-choice run picked each label, among its answers that have one, with the clustered error.
-- stored: per run
with picks as (
    select
        responses.run_id,
        responses.task,
        items.cluster_number,
        responses.label,
        count(*) as picked,
        sum(count(*)) over (partition by responses.run_id, responses.task, items.cluster_number)::bigint as size
    from raw.responses
    inner join core.runs on responses.run_id = runs.run_id
    inner join derived.items on responses.item_id = items.item_id
    where runs.benchmark = 'spatial_iq' and runs.modality = 'mcq' and responses.label is not null
    group by responses.run_id, responses.task, items.cluster_number, responses.label
),

tasks as (
    select
        run_id,
        task,
        count(distinct cluster_number) as n_clusters,
        sum(picked)::bigint as n,
        sum(picked * size) as squared_sizes
    from picks
    group by all
)

select
    picks.run_id,
    picks.task,
    picks.label,
    tasks.n,
    tasks.n_clusters,
    sum(picks.picked)::bigint as n_picked,
    macros.se_from_sums(
        tasks.n_clusters,
        tasks.n,
        sum(picks.picked),
        tasks.squared_sizes,
        sum(picks.size * picks.picked),
        sum(picks.picked * picks.picked)
    ) as se
from picks
inner join tasks on picks.run_id = tasks.run_id and picks.task = tasks.task
where lower(picks.label) != 'correct'
group by picks.run_id, picks.task, picks.label, tasks.n, tasks.n_clusters, tasks.squared_sizes
