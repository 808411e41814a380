-- The rows of `analysis.accuracy`, which nearly every question reads.
-- stored: whole
with estimates as (
    select
        means.*,
        critical.t,
        macros.effective_n(means.accuracy, means.se, means.n, means.n_clusters) as n_effective
    from metrics.clustered_accuracy as means
    left join stats.critical_values as critical on means.n_free = critical.n_clusters
),

sizes as (
    select
        sets.run_id,
        parts.score_name,
        sum(sizes.n_items) as n_items,
        sum(counts.n_unscored)::bigint as n_unscored,
        sum(counts.n_unanswered)::bigint as n_unanswered
    from derived.item_sets as sets
    inner join derived.task_sizes as sizes on sets.item_set = sizes.item_set
    inner join derived.task_parts as parts on sizes.benchmark = parts.benchmark and sizes.task = parts.task
    left join metrics.answer_counts as counts on sets.run_id = counts.run_id and sizes.task = counts.task
    group by all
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
    sizes.n_unscored,
    sizes.n_unanswered,
    estimates.is_composite,
    runs.condition,
    tasks.position
from estimates
inner join core.runs on estimates.run_id = runs.run_id
left join sizes on estimates.run_id = sizes.run_id and estimates.task = sizes.score_name
left join metrics.baselines on estimates.run_id = baselines.run_id and estimates.task = baselines.task
left join seeds.tasks on runs.benchmark = tasks.benchmark and estimates.task = tasks.task
