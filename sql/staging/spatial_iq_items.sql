-- A Spatial-IQ file's rows as items. The cluster is the structure: `view` less its pose and camera.
-- A `view` of another shape is a cluster of its own.
select
    item,
    line,
    coalesce(nullif(regexp_extract(item, '^(.+)/[^/]+/offset[^/]+$', 1), ''), item) as cluster,
    map_from_entries(list_filter(other_cells, lambda cell: cell['value'] is not null)) as attributes
from file_rows
