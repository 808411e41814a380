-- The size and sign of a run's errors on each task that is answered with a number, with clustered 95% intervals.
-- A negative `bias` is undercounting. Answers that are no number are left out; absurd ones are not.
-- key: run_id, task
select
    runs.run_id,
    runs.model,
    runs.modality,
    errors.task,
    errors.n,
    errors.n_clusters,
    errors.mean_absolute_error,
    -- The t interval reaches below 0 when one error makes most of the mean.
    case
        when errors.absolute_se is not null
            then greatest(0, errors.mean_absolute_error - critical.t * errors.absolute_se)
    end as absolute_ci_low,
    errors.mean_absolute_error + critical.t * errors.absolute_se as absolute_ci_high,
    errors.bias,
    errors.bias - critical.t * errors.bias_se as bias_ci_low,
    errors.bias + critical.t * errors.bias_se as bias_ci_high,
    errors.n_too_low,
    errors.n_too_high,
    errors.n_off_by_one,
    runs.benchmark
from metrics.error_sizes as errors
inner join core.runs on errors.run_id = runs.run_id
left join definitions.tasks on runs.benchmark = tasks.benchmark and errors.task = tasks.task
left join stats.critical_values as critical on errors.n_clusters - 1 = critical.df
order by runs.benchmark, runs.model, runs.modality, runs.condition, tasks.position, errors.task
