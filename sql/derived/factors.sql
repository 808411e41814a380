-- The attributes by which a benchmark's scores are sliced: those that its definition lists, or else those that look
-- like factors. Such an attribute is known for nearly every item, has 2 to 12 values with 5 items or more for each on
-- average, and is neither the cluster nor settled by the task.
-- key: benchmark, factor
with undefined as (
    select
        representative_runs.run_id,
        representative_runs.benchmark
    from derived.representative_runs
    anti join definitions.factors on representative_runs.benchmark = factors.benchmark
),

asked as (
    select distinct
        undefined.benchmark,
        responses.item_id,
        responses.task
    from raw.responses
    inner join undefined on responses.run_id = undefined.run_id
),

sizes as (
    select
        benchmark,
        count(distinct item_id) as n_items
    from asked
    group by all
),

found as (
    select
        asked.benchmark,
        levels.factor
    from asked
    inner join sizes on asked.benchmark = sizes.benchmark
    inner join derived.item_levels as levels on asked.item_id = levels.item_id
    inner join derived.items on asked.item_id = items.item_id
    where levels.level is not null
    group by asked.benchmark, levels.factor, sizes.n_items
    having
        count(distinct asked.item_id) >= 0.95 * sizes.n_items
        and count(distinct levels.level) between 2 and least(12, sizes.n_items // 5)
        and count(distinct items.cluster_number) > count(distinct levels.level)
        and count(distinct { 'task': asked.task, 'level': levels.level }) > count(distinct asked.task)
)

select * from definitions.factors
union all by name
select
    benchmark,
    factor,
    row_number() over (partition by benchmark order by factor) as position,
    factor as name
from found
