-- One row per Spatial-IQ scene: what is stacked and where the camera stands. `item` is the file's `view`.
-- key: item
select
    item,
    structure,
    pose,
    camera,
    object_type,
    total_blocks,
    num_hidden_blocks,
    num_columns,
    num_layers,
    fill_ratio,
    camera_offset as "offset",
    fov,
    perspective
from derived.scenes
