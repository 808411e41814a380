-- The quality of each run's cognitive maps, overall and by setting.
-- Rates are over all questions, and similarities over the valid maps only, so read the two together. A run that was
-- not asked for maps, and drew none, has no rows. The official_ columns are the ones to set beside the paper's. The
-- others turn maps exactly, and so do not mark down a right map that faces another way. `coverage` is the share of the
-- gold objects that a valid map names: those that it leaves out cost no similarity.
-- key: run_id, setting
-- table: Cognitive maps
select
    runs.run_id,
    runs.model,
    runs.condition['split'] as split,
    runs.condition['config'] as config,
    parts.score_id as setting,
    count(*) as n,
    count(*) filter (maps.is_valid) as n_valid,
    count(*) filter (maps.is_parsable) / n as parsable_rate,
    n_valid / n as valid_rate,
    count(*) filter (maps.is_isomorphic) / n as isomorphic_rate,
    macros.score_sum(maps.overall_similarity) / n_valid as overall_similarity,
    macros.score_sum(maps.directional_similarity) / n_valid as directional_similarity,
    macros.score_sum(maps.facing_similarity) / n_valid as facing_similarity,
    sum(maps.official_is_isomorphic::integer) / n as official_isomorphic_rate,
    macros.score_sum(maps.official_overall_similarity) / n_valid as official_overall_similarity,
    macros.score_sum(maps.official_directional_similarity) / n_valid as official_directional_similarity,
    macros.score_sum(maps.official_facing_similarity) / n_valid as official_facing_similarity,
    macros.score_sum(maps.coverage) / n_valid as coverage
from mindcube.maps
inner join core.runs on maps.run_id = runs.run_id
inner join derived.score_tasks as parts on runs.run_id = parts.run_id and maps.setting = parts.task
group by runs.run_id, runs.model, runs.condition, parts.score_id
qualify config like '%out' or max(parsable_rate) over (partition by runs.run_id) > 0
order by runs.model, split, config, parts.score_id != 'overall', parts.score_id
