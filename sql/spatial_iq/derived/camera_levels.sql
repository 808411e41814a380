-- One row per scene and camera factor: the factor's level there, and the other factor's.
-- key: item_id, factor
select
    item_id,
    cluster_number,
    pose_number,
    unnest([1, 2]) as factor_number,
    unnest(['perspective', 'offset']) as factor,
    unnest([perspective, camera_offset]) as level,
    unnest([camera_offset, perspective]) as other_level
from derived.scenes
