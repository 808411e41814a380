-- The items of one pool of runs on $tasks: the suspects first, and then by how far the strong runs agree.
-- key: item, task
select * exclude (benchmark)
from analysis.items
where benchmark = $benchmark and pool = $pool and task in $tasks
order by is_suspect desc, top_share desc nulls last, item asc, task asc
