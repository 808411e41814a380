-- Each condition's average, Route and Survey scores, and its nine tasks, with questions pooled over scenes.
-- The interval is for the average. `mode` is empty for the ordinary evaluation. A run with no question logs has the
-- mode `unknown`, and only an average. `avg_step` is an active run's cost.
-- key: run_id
-- table: Accuracy by task
with scores as (
    select
        accuracy.run_id,
        accuracy.model,
        accuracy.modality,
        accuracy.condition['exploration'] as exploration,
        accuracy.condition['reasoning'] as reasoning,
        accuracy.condition['explorer'] as explorer,
        accuracy.condition['mode'] as mode,
        max(accuracy.n) filter (accuracy.task = 'overall') over run as n,
        max(accuracy.n_clusters) over run as n_scenes,
        max(accuracy.ci_low) filter (accuracy.task = 'overall') over run as ci_low,
        max(accuracy.ci_high) filter (accuracy.task = 'overall') over run as ci_high,
        bool_or(accuracy.is_partial) filter (accuracy.task = 'overall') over run as is_partial,
        steps.value as avg_step,
        replace(lower(tasks.name), '.', '_') as name,
        accuracy.accuracy
    from analysis.accuracy
    left join definitions.tasks on accuracy.benchmark = tasks.benchmark and accuracy.task = tasks.task
    left join metrics.theory_of_space_means as steps
        on accuracy.run_id = steps.run_id and steps.field = 'exploration.action_cost' and steps.turn = 0
    where accuracy.benchmark = 'theory_of_space'
    window run as (partition by accuracy.run_id)
)

select
    * exclude (is_partial, avg_step),
    is_partial,
    avg_step
from scores
pivot (
    max(accuracy) for name in (
        'average', 'route', 'survey', 'direction', 'persp_take', 'perc_dec', 'act2view', 'view2act', 'alloc_map',
        'ment_rot', 'loc2view', 'view2loc'
    )
)
order by
    exploration asc, modality desc, mode asc nulls first, is_partial asc, average desc, model asc, reasoning asc,
    explorer asc
