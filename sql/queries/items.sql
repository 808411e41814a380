-- The rows of `analysis.items` for $runs, which are one pool, on $tasks. It reads no others.
-- key: item, task
with answers as (  -- noqa: ST03
    select * from derived.pooled_answers
    where run_id in $runs and task in $tasks
)

select
    items.item,
    summaries.* exclude (benchmark, item_id)
from macros.item_summaries('answers') as summaries
inner join raw.items on summaries.item_id = items.item_id
order by summaries.is_suspect desc, summaries.top_share desc nulls last, items.item asc, summaries.task asc
