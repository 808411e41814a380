-- Accuracy of a group's runs pooled, per task and slice: a kind of object, a size bin, or both.
-- Every combination of the group's objects, the bins and the tasks has a row, also with n = 0.
-- key: run_group, slice_type, object_type, bin, task
with group_objects as (
    select distinct
        members.run_group,
        scenes.object_type
    from derived.paper_runs as members
    inner join derived.outcomes on members.run_id = outcomes.run_id
    inner join derived.scenes on outcomes.item_id = scenes.item_id
    where scenes.object_type is not null
),

size_bins as (
    select * from definitions.bins
    where benchmark = 'spatial_iq' and factor = 'total_blocks'
),

slices as (
    select
        run_group,
        'object' as slice_type,
        object_type
    from group_objects
    union all by name
    select distinct
        members.run_group,
        'difficulty' as slice_type,
        size_bins.bin,
        size_bins.position
    from derived.paper_runs as members
    cross join size_bins
    union all by name
    select
        group_objects.run_group,
        'object_difficulty' as slice_type,
        group_objects.object_type,
        size_bins.bin,
        size_bins.position
    from group_objects
    cross join size_bins
),

counts as (
    select
        members.run_group,
        scores.task,
        scenes.object_type,
        bins.bin,
        count(*) as n,
        sum(scores.score) as n_correct
    from derived.paper_runs as members
    inner join metrics.task_scores as scores on members.run_id = scores.run_id
    inner join derived.scenes on scores.item_id = scenes.item_id
    left join derived.scene_bins as bins on scores.item_id = bins.item_id and bins.factor = 'total_blocks'
    group by all
)

select
    slices.run_group,
    slices.slice_type,
    slices.object_type,
    slices.bin,
    slices.position as bin_position,
    tasks.task,
    coalesce(sum(counts.n), 0)::bigint as n,
    coalesce(sum(counts.n_correct), 0)::bigint as n_correct,
    sum(counts.n_correct) / sum(counts.n) as accuracy
from slices
cross join derived.task_bits as tasks
left join counts
    on
        slices.run_group = counts.run_group
        and tasks.task = counts.task
        and (slices.object_type is null or slices.object_type = counts.object_type)
        and (slices.bin is null or slices.bin = counts.bin)
group by all
