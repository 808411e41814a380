-- A reader's rows as responses.
select * exclude (line, cluster, attributes)
from file_rows
