-- Each item across the runs of a pool, to find the questions whose truth is probably wrong.
-- `discrimination` is the correlation, across runs, of the item's score with the score on the task's other items.
-- The strong runs are the non-human ones at or above their median on the task. `top_answer` is their commonest
-- answer, and `top_share` the share of them that give it. An item `is_suspect` when four or more strong runs have it,
-- and 80% of them give one answer that is scored wrong. That is a lead and no proof, since models share biases.
-- key: benchmark, pool, task, item
with answers as (  -- noqa: ST03
    select * from derived.pooled_answers
)

select
    summaries.benchmark,
    summaries.pool,
    items.item,
    summaries.* exclude (benchmark, pool, item_id)
from macros.item_summaries('answers') as summaries
inner join raw.items on summaries.item_id = items.item_id
order by
    summaries.benchmark asc, summaries.pool asc, summaries.is_suspect desc, summaries.top_share desc nulls last,
    items.item asc, summaries.task asc
