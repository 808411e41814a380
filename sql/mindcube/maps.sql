-- One row per native run and scored question: how good a cognitive map its reply holds.
-- The similarities are NULL unless the map is valid. They cover only the objects that the map names, and
-- `coverage` is those objects' share of the gold map's. The official_ columns have the official scorer's arithmetic,
-- in which a turn breaks diagonal ties, and the others turn a map exactly.
-- key: run_id, item
select
    responses.run_id,
    responses.model,
    responses.item,
    responses.task as setting,
    run_items.attributes['map'] != 'none' as is_parsable,
    run_items.attributes['map'] in ('valid', 'isomorphic') as is_valid,
    run_items.attributes['map'] = 'isomorphic' as is_isomorphic,
    run_items.attributes['directional_similarity']::double as directional_similarity,
    run_items.attributes['facing_similarity']::double as facing_similarity,
    run_items.attributes['overall_similarity']::double as overall_similarity,
    run_items.attributes['official_map'] = 'isomorphic' as official_is_isomorphic,
    run_items.attributes['official_directional_similarity']::double as official_directional_similarity,
    run_items.attributes['official_facing_similarity']::double as official_facing_similarity,
    run_items.attributes['official_overall_similarity']::double as official_overall_similarity,
    run_items.attributes['map_coverage']::double as coverage
from core.responses
inner join derived.run_items on responses.run_id = run_items.run_id and responses.item = run_items.item
where
    responses.benchmark = 'mindcube'
    and run_items.benchmark = 'mindcube'
    and responses.score is not null
    and run_items.attributes['map'] is not null
order by responses.run_id, run_items.line
