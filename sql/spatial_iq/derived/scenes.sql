-- One row per scene that a current run has. A fact comes from whichever runs state it: ingest refuses
-- runs that disagree.
-- key: item_id
-- stored: whole
with statements as (
    select distinct
        run_items.item_id,
        run_items.attributes
    from raw.run_items
    inner join derived.representative_runs on run_items.run_id = representative_runs.run_id
    where representative_runs.benchmark = 'spatial_iq'
),

facts as (
    select
        item_id,
        min(attributes ->> 'object_type') as object_type,
        min(attributes ->> 'total_blocks')::integer as total_blocks,
        min(attributes ->> 'num_hidden_blocks')::integer as num_hidden_blocks,
        min(attributes ->> 'num_columns')::integer as num_columns,
        min(attributes ->> 'num_layers')::integer as num_layers
    from statements
    group by all
)

select
    facts.*,
    items.item,
    row_number() over (order by items.item) as scene_number,
    items.cluster as structure,
    dense_rank() over (order by items.cluster) as cluster_number,
    macros.ratio(facts.total_blocks, facts.num_columns::bigint * facts.num_layers) as fill_ratio,
    regexp_replace(items.item, '/[^/]*$', '') as pose,
    dense_rank() over (order by pose) as pose_number,
    regexp_extract(items.item, '[^/]*$') as camera,
    macros.as_number(regexp_extract(camera, 'offset(-?[0-9.]+)_fov', 1)) as camera_offset,
    macros.as_number(regexp_extract(camera, 'offset-?[0-9.]+_fov([0-9.]+)', 1)) as fov,
    (fov >= 3)::integer as perspective
from facts
inner join raw.items on facts.item_id = items.item_id
