-- Each generator's accuracy overall, on the groups of dimensions, and on each of the ten.
-- A question is right when four of the judge's five votes are. The interval is for the overall score.
-- key: run_id
-- table: Accuracy by dimension
with scores as (
    select
        run_id,
        model,
        condition['judge'] as judge,
        max(n_clusters) over run as n_prompts,
        max(ci_low) filter (task = 'overall') over run as ci_low,
        max(ci_high) filter (task = 'overall') over run as ci_high,
        bool_or(is_partial) filter (task = 'overall') over run as is_partial,
        task,
        accuracy
    from analysis.accuracy
    where benchmark = 'spatialgeneval'
    window run as (partition by run_id)
)

select
    * exclude (is_partial),
    is_partial
from scores
pivot (
    max(accuracy) for task in (
        'overall', 'basic', 'spatial', 'foundation', 'perception', 'reasoning', 'interaction', 'object', 'attribute',
        'position', 'orientation', 'layout', 'comparison', 'proximity', 'occlusion', 'motion', 'causal'
    )
)
order by judge asc, is_partial asc, overall desc, model asc
