-- The rows of `analysis.accuracy`, which nearly every query reads.
-- key: run_id, task
-- stored: whole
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
    macros.score_bound(means.is_binary, means.accuracy, means.se, means.n, means.n_clusters, -critical.t) as ci_low,
    macros.score_bound(means.is_binary, means.accuracy, means.se, means.n, means.n_clusters, critical.t) as ci_high,
    case when means.is_binary then macros.design_effect(means.accuracy, means.se, means.n) end as design_effect,
    macros.chance_adjust(means.accuracy, baselines.chance) as adjusted_accuracy,
    baselines.baseline,
    baselines.answer as baseline_answer,
    case when shares.item_share is not null then least(shares.item_share, shares.weight_share) end as coverage,
    shares.n_unscored,
    shares.n_unanswered,
    means.is_composite,
    runs.condition,
    baselines.chance,
    shares.weight_share,
    tasks.position
from metrics.accuracy as means
inner join core.runs on means.run_id = runs.run_id
left join stats.critical_values as critical on means.df = critical.df
left join metrics.coverage as shares on means.run_id = shares.run_id and means.task = shares.task
left join metrics.baselines on means.run_id = baselines.run_id and means.task = baselines.task
left join definitions.tasks on runs.benchmark = tasks.benchmark and means.task = tasks.task
