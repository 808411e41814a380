-- Each run's accuracy overall and in the three settings, as in MindCube's paper.
-- The interval is for the overall score. A setting with no question is empty.
-- Compare only runs of one harness and split.
-- key: run_id
-- table: Accuracy by setting
select
    run_id,
    model,
    condition['harness'] as harness,
    condition['split'] as split,
    condition['config'] as config,
    max(n) filter (task = 'overall') as n,
    max(accuracy) filter (task = 'overall') as overall,
    max(ci_low) filter (task = 'overall') as ci_low,
    max(ci_high) filter (task = 'overall') as ci_high,
    max(accuracy) filter (task = 'rotation') as rotation,
    max(accuracy) filter (task = 'among') as among,
    max(accuracy) filter (task = 'around') as around,
    bool_or(is_partial) filter (task = 'overall') as is_partial
from analysis.accuracy
where benchmark = 'mindcube'
group by all
order by harness asc, split asc, is_partial asc, overall desc, model asc, config asc
