-- The size and sign of a text run's errors on each task, in objects, with clustered 95% intervals.
-- A negative `bias` is undercounting. Answers that are no number are left out; absurd ones are not.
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
    errors.n_off_by_one
from metrics.error_sizes as errors
inner join core.runs on errors.run_id = runs.run_id
inner join derived.tasks on errors.task = tasks.task
left join stats.critical_values as critical on errors.n_clusters = critical.n_clusters
order by runs.model, runs.modality, tasks.position
