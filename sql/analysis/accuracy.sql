-- Accuracy of every run on every task that it has, with a clustered 95% interval and the trivial baseline.
-- `coverage` is the scored share of all the items that any current run has for the task.
with estimates as (
    select
        means.*,
        critical.t,
        macros.effective_n(means.accuracy, means.se, means.n, means.n_clusters) as n_effective
    from metrics.clustered_accuracy as means
    left join stats.critical_values as critical on means.n_clusters = critical.n_clusters
)

select
    runs.run_id,
    runs.benchmark,
    runs.model,
    runs.modality,
    estimates.task,
    estimates.n,
    estimates.n_clusters,
    estimates.accuracy,
    estimates.se,
    case
        when estimates.is_binary then macros.wilson_bound(accuracy * n_effective, n_effective, -t)
        else accuracy - t * se
    end as ci_low,
    case
        when estimates.is_binary then macros.wilson_bound(accuracy * n_effective, n_effective, t)
        else accuracy + t * se
    end as ci_high,
    case when estimates.is_binary then macros.design_effect(accuracy, se, n) end as design_effect,
    macros.chance_adjust(estimates.accuracy, runs.chance) as adjusted_accuracy,
    coalesce(runs.chance, baselines.share) as baseline,
    baselines.answer as baseline_answer,
    estimates.n / sizes.n_items as coverage,
    counts.n_unscored,
    counts.n_unanswered
from estimates
inner join core.runs on estimates.run_id = runs.run_id
inner join derived.task_sizes as sizes on runs.benchmark = sizes.benchmark and estimates.task = sizes.task
inner join metrics.answer_counts as counts on estimates.run_id = counts.run_id and estimates.task = counts.task
left join metrics.baselines on estimates.run_id = baselines.run_id and estimates.task = baselines.task
left join core.tasks on runs.benchmark = tasks.benchmark and estimates.task = tasks.task
order by runs.benchmark, runs.model, runs.modality, tasks.position, estimates.task
