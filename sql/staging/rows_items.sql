-- A reader's rows as items. An item that has several tasks is described by its first row.
select distinct on (item)
    item,
    line,
    cluster,
    attributes
from file_rows
order by item, line, task
