-- A scene's id tells its structure and camera, and its sizes tell how densely it is filled.
-- key: item_id, attribute
select
    item_id,
    unnest(['structure', 'pose', 'camera', 'fill_ratio', 'offset', 'fov', 'perspective']) as attribute,
    unnest([
        structure,
        pose,
        camera,
        format('{:g}', fill_ratio),
        format('{:g}', camera_offset),
        format('{:g}', fov),
        perspective::varchar
    ]) as value
from derived.scenes
