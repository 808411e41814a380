-- How many items each task has among the current runs of an item set, scored or not.
-- key: item_set, task
-- stored: whole
with sets as (
    select
        * exclude (tags),
        dense_rank() over (order by item_set) as set_number
    from derived.item_sets
    semi join derived.representative_runs using (run_id)
),

asked as (
    select distinct
        sets.set_number,
        responses.item_id,
        responses.task
    from raw.responses
    inner join sets on responses.run_id = sets.run_id
),

names as (
    select distinct * exclude (run_id) from sets
)

select
    names.benchmark,
    names.item_set,
    asked.task,
    count(*) as n_items
from asked
inner join names on asked.set_number = names.set_number
group by all
