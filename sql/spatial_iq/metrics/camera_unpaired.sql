-- Accuracy at a camera factor's high level minus that at its low level, with Welch's t. One row per text-group
-- run, task and factor that has exactly two levels in the run, each with a scored scene.
-- key: run_id, task, factor
-- stored: per run
with patterns as (
    select
        run_id,
        factor,
        level,
        scored,
        correct,
        count(*) as frequency
    from derived.outcomes
    inner join derived.camera_levels using (item_id)
    where run_id in (select text_runs.run_id from derived.text_runs)
    group by all
),

counts as (
    select
        run_id,
        task,
        factor,
        low_level,
        high_level,
        sum(frequency) filter (level = low_level)::bigint as n_low,
        sum(frequency) filter (level = high_level)::bigint as n_high,
        sum(frequency * macros.has_all(correct, task_set)::integer) filter (level = low_level) / n_low
            as accuracy_low,
        sum(frequency * macros.has_all(correct, task_set)::integer) filter (level = high_level) / n_high
            as accuracy_high
    from patterns
    inner join derived.task_bits as tasks on macros.has_all(scored, task_set)
    inner join metrics.camera_ranges using (run_id, factor)
    where n_levels = 2
    group by run_id, task, factor, low_level, high_level
    having n_low > 0 and n_high > 0
),

-- For scores of 0 and 1, the sample variance over n is p(1 - p) / (n - 1).
variances as (
    select
        *,
        macros.ratio(accuracy_low * (1 - accuracy_low), n_low - 1) as variance_low,
        macros.ratio(accuracy_high * (1 - accuracy_high), n_high - 1) as variance_high
    from counts
)

select
    * exclude (variance_low, variance_high),
    accuracy_high - accuracy_low as delta,
    sqrt(variance_low + variance_high) as se,
    macros.ratio(delta, se) as t,
    macros.ratio(
        pow(variance_low + variance_high, 2),
        pow(variance_low, 2) / (n_low - 1) + pow(variance_high, 2) / (n_high - 1)
    ) as df
from variances
