-- The correlation between a bundle's score and Object Counting with each scene's means removed, over all
-- of the text group's runs. One row per bundle that any of its runs has.
-- key: bundle
-- stored: per group
with group_tasks as (
    select
        members.run_group,
        bit_or(run_tasks.task_set) as task_set
    from derived.text_runs as members
    inner join metrics.run_task_bits as run_tasks on members.run_id = run_tasks.run_id
    group by all
)

select
    scenes.run_group,
    scenes.bundle,
    bundles.kind,
    bit_count(group_tasks.task_set & bundles.task_set) as n_tasks,
    count(*) filter (scenes.varies) as n_varying,
    sum(scenes.n)::bigint as n,
    macros.within_corr(scenes.n, scenes.x, scenes.y, scenes.xx, scenes.y, scenes.xy) as r
from metrics.bundle_scenes as scenes
inner join derived.bundles on scenes.bundle = bundles.bundle
inner join group_tasks on scenes.run_group = group_tasks.run_group
group by scenes.run_group, scenes.bundle, bundles.kind, n_tasks
