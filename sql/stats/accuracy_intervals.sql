-- The rows of `analysis.accuracy`, which nearly every query reads.
-- `lowest` is the least that the score could be, which is below 0 only for a chance-adjusted composite.
-- key: run_id, task
-- stored: whole
with floors as (
    select distinct
        run_id,
        score_id,
        lowest_mean
    from derived.adjusted_scores
),

means as (
    select
        accuracy.*,
        coalesce(floors.lowest_mean, 0) as lowest,
        macros.score_bound(is_binary, accuracy.accuracy, se, n, n_clusters, -critical.t) as low,
        macros.score_bound(is_binary, accuracy.accuracy, se, n, n_clusters, critical.t) as high
    from metrics.accuracy
    left join stats.critical_values as critical on accuracy.df = critical.df
    left join floors on accuracy.run_id = floors.run_id and accuracy.task = floors.score_id
)

select
    runs.run_id,
    runs.benchmark,
    runs.model,
    runs.modality,
    means.task,
    means.n,
    means.n_clusters,
    means.accuracy,
    means.se,
    macros.within_range(means.low, means.accuracy, means.lowest, 1) as ci_low,
    macros.within_range(means.high, means.accuracy, means.lowest, 1) as ci_high,
    case when means.is_binary then macros.design_effect(means.accuracy, means.se, means.n) end as design_effect,
    macros.chance_adjust(means.accuracy, baselines.chance) as adjusted_accuracy,
    baselines.baseline,
    baselines.answer as baseline_answer,
    shares.coverage,
    shares.n_unscored,
    shares.n_unanswered,
    means.is_composite,
    runs.condition,
    shares.is_partial,
    baselines.chance,
    means.is_binary,
    means.df::double as df,
    means.lowest,
    shares.item_share,
    shares.weight_share,
    shares.scored_tasks,
    shares.lacking_tasks,
    shares.n_absent,
    shares.n_blank_repeats,
    tasks.position
from means
inner join core.runs on means.run_id = runs.run_id
left join metrics.coverage as shares on means.run_id = shares.run_id and means.task = shares.task
left join metrics.baselines on means.run_id = baselines.run_id and means.task = baselines.task
left join definitions.tasks on runs.benchmark = tasks.benchmark and means.task = tasks.task
