-- The effect of a camera factor with the pose and the other factor held still: the mean over poses of the
-- score at the run's highest level minus that at its lowest. One row per run, task and factor.
-- The one-sample t is NULL under 5 poses, or when every pose shows the same difference.
-- stored: per run
with pairs as (
    select
        run_id,
        task,
        factor,
        pose_number,
        other_level,
        avg(score) filter (level = high_level and n_levels > 1)
        - avg(score) filter (level = low_level) as difference
    from metrics.camera_scores
    group by all
),

poses as (
    select
        run_id,
        task,
        factor,
        pose_number,
        macros.unit_mean(difference) as difference
    from pairs
    group by all
),

moments as (
    select
        run_id,
        task,
        factor,
        count(difference) as n_poses,
        macros.unit_mean(difference) as delta,
        macros.unit_mean(difference * difference) as mean_square,
        max(difference) - min(difference) > 1e-12 as varies
    from poses
    group by run_id, task, factor
)

select
    run_id,
    task,
    factor,
    n_poses,
    delta,
    case when n_poses >= 5 and varies then delta / sqrt((mean_square - delta * delta) / (n_poses - 1)) end as t
from moments
