-- Each run's accuracy overall and in the three settings, and the quality of its maps, as in MindCube's paper.
-- The interval is for the overall score. A setting with no question is empty, and so are the map columns of a run that
-- draws no maps. Compare only runs of one harness and split.
-- key: run_id
-- table: Accuracy by setting
with scores as (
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
        bool_or(is_partial) filter (task = 'overall') as is_partial,
        condition['training'] as training
    from analysis.accuracy
    where benchmark = 'mindcube'
    group by all
)

select
    scores.*,
    maps.official_overall_similarity,
    maps.official_isomorphic_rate,
    maps.coverage as map_coverage
from scores
left join mindcube.map_scores as maps on scores.run_id = maps.run_id and maps.setting = 'overall'
order by
    scores.harness asc, scores.split asc, scores.is_partial asc, scores.overall desc, scores.model asc,
    scores.config asc
