-- The effect of a camera factor with the pose and the other factor held still: the mean over poses of the
-- score at the run's highest level minus that at its lowest. One row per run, task and factor.
-- `t` is the paper's, which takes the poses as independent; it is NULL under 5 poses, or when every pose shows
-- the same difference. `se` is clustered by structure.
-- key: run_id, task, factor
-- stored: per run
with levels as (
    select
        *,
        count(*) over (partition by factor_number, pose_number, level, other_level) = 1 as is_alone
    from derived.camera_levels
),

ends as (
    select
        outcomes.run_id,
        outcomes.scored,
        outcomes.correct,
        levels.factor_number,
        levels.cluster_number,
        levels.pose_number,
        levels.other_level,
        levels.is_alone,
        levels.level = ranges.high_level as is_high
    from derived.outcomes
    inner join levels on outcomes.item_id = levels.item_id
    inner join metrics.camera_ranges as ranges
        on outcomes.run_id = ranges.run_id and levels.factor_number = ranges.factor_number
    where outcomes.run_id in $runs and levels.level in (ranges.low_level, ranges.high_level)
),

pairings as (
    select
        run_id,
        factor_number,
        high.cluster_number,
        pose_number,
        other_level,
        high.scored & low.scored as scored,
        high.correct as high_correct,
        low.correct as low_correct,
        high.is_alone and low.is_alone as is_alone
    from ends as high
    inner join ends as low using (run_id, factor_number, pose_number, other_level)
    where high.is_high and not low.is_high
),

differences as not materialized (
    select
        pairings.* exclude (scored, high_correct, low_correct),
        tasks.position,
        macros.has_all(high_correct, tasks.task_set)::integer
        - macros.has_all(low_correct, tasks.task_set)::integer as difference
    from pairings
    inner join derived.task_bits as tasks on macros.has_all(pairings.scored, tasks.task_set)
),

-- The mean over every pairing of a high scene with a low one is the difference of their means. Most are alone.
pairs as (
    select * exclude (is_alone) from differences
    where is_alone
    union all by name
    select
        * exclude (is_alone, difference),
        avg(difference) as difference
    from differences
    where not is_alone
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

cluster_histogram as (
    select
        * exclude (cluster_number),
        count(*) as frequency
    from clusters
    group by all
),

moments as (
    select
        run_id,
        factor_number,
        position,
        sum(frequency * size)::bigint as n_poses,
        sum(frequency)::bigint as n_clusters,
        macros.stable_sum(frequency * total) / n_poses as delta,
        macros.clustered_se(size, total, frequency) as se,
        macros.stable_sum(frequency * squares) / n_poses - delta * delta as variance
    from cluster_histogram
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
inner join metrics.run_task_bits as run_tasks on ranges.run_id = run_tasks.run_id
inner join derived.task_bits as tasks on macros.has_all(run_tasks.task_set, tasks.task_set)
left join moments
    on
        ranges.run_id = moments.run_id
        and ranges.factor_number = moments.factor_number
        and tasks.position = moments.position
