-- The effect of a camera factor with the pose and the other factor held still: the mean over poses of the
-- score at the run's highest level minus that at its lowest. One row per run, task and factor.
-- `t` is the paper's, which takes the poses as independent; it is NULL under 5 poses, or when every pose shows
-- the same difference. `se` is clustered by structure.
-- stored: per run
with ends as (
    select
        outcomes.run_id,
        outcomes.scored,
        outcomes.correct,
        levels.factor_number,
        levels.cluster_number,
        levels.pose_number,
        levels.other_level,
        levels.level = ranges.high_level as is_high
    from derived.outcomes
    inner join derived.camera_levels as levels on outcomes.item_id = levels.item_id
    inner join metrics.camera_ranges as ranges
        on outcomes.run_id = ranges.run_id and levels.factor_number = ranges.factor_number
    where levels.level in (ranges.low_level, ranges.high_level)
),

-- The mean over every pairing of a high scene with a low one is the difference of their means.
pairs as (
    select
        run_id,
        factor_number,
        high.cluster_number,
        pose_number,
        other_level,
        tasks.position,
        avg(
            macros.has_all(high.correct, tasks.task_set)::integer - macros.has_all(low.correct, tasks.task_set)::integer
        ) as difference
    from ends as high
    inner join ends as low using (run_id, factor_number, pose_number, other_level)
    inner join derived.tasks on macros.has_all(high.scored & low.scored, tasks.task_set)
    where high.is_high and not low.is_high
    group by all
),

poses as (
    select
        * exclude (other_level, difference),
        macros.unit_mean(difference) as difference
    from pairs
    group by all
),

clusters as (
    select
        * exclude (pose_number, difference),
        count(*) as size,
        macros.score_sum(difference) as total,
        macros.score_sum(difference * difference) as squares
    from poses
    group by all
),

moments as (
    select
        run_id,
        factor_number,
        position,
        sum(size)::bigint as n_poses,
        count(*) as n_clusters,
        macros.stable_sum(total) / n_poses as delta,
        macros.clustered_se(size, total) as se,
        macros.stable_sum(squares) / n_poses - delta * delta as variance
    from clusters
    group by run_id, factor_number, position
)

select
    ranges.run_id,
    tasks.task,
    ranges.factor,
    ranges.low_level,
    ranges.high_level,
    coalesce(moments.n_poses, 0) as n_poses,
    coalesce(moments.n_clusters, 0) as n_clusters,
    moments.delta,
    moments.se,
    case
        when moments.n_poses >= 5 and moments.variance > 1e-11
            then moments.delta / sqrt(moments.variance / (moments.n_poses - 1))
    end as t
from metrics.camera_ranges as ranges
inner join metrics.run_tasks on ranges.run_id = run_tasks.run_id
inner join derived.tasks on macros.has_all(run_tasks.task_set, tasks.task_set)
left join moments
    on
        ranges.run_id = moments.run_id
        and ranges.factor_number = moments.factor_number
        and tasks.position = moments.position
