-- The accuracy of $runs on $task, best first, and chance-adjusted if $adjust.
-- Coverage is of the items that any of them has, within one split. A weighted mean that lacks a part is partial.
-- key: run_id
with board as (
    select
        * exclude (chance),
        case when $adjust then chance end as chance
    from stats.accuracy_intervals
    where run_id in $runs and task = $task
),

tasks as (
    select distinct task from derived.score_tasks
    where run_id in $runs and score_id = $task
),

asked as (
    select distinct
        sets.item_set,
        responses.item_id,
        responses.task
    from raw.responses
    inner join derived.item_sets as sets on responses.run_id = sets.run_id
    where responses.task in (from tasks) and responses.run_id in (select board.run_id from board)
),

sizes as (
    select
        item_set,
        count(*) as n_items
    from asked
    group by all
),

shares as (
    select
        run_tasks.run_id,
        sum(run_tasks.n) / sizes.n_items as item_share
    from derived.run_tasks
    inner join derived.item_sets as sets on run_tasks.run_id = sets.run_id
    inner join sizes on sets.item_set = sizes.item_set
    where run_tasks.task in (from tasks)
    group by run_tasks.run_id, sizes.n_items
)

select
    row_number() over (
        order by
            macros.chance_adjust(board.accuracy, board.chance) desc,
            runs.model asc, runs.modality asc, runs.condition asc, runs.revision desc
    ) as rank,
    board.run_id,
    board.task,
    board.n,
    board.n_clusters,
    macros.chance_adjust(board.accuracy, board.chance) as accuracy,
    board.se / (1 - coalesce(board.chance, 0)) as se,
    macros.chance_adjust(board.ci_low, board.chance) as ci_low,
    macros.chance_adjust(board.ci_high, board.chance) as ci_high,
    macros.chance_adjust(board.baseline, board.chance) as baseline,
    board.accuracy as raw_accuracy,
    least(coalesce(shares.item_share, 0), board.weight_share) as coverage,
    macros.is_partial(coalesce(shares.item_share, 0)) or board.weight_share < 1 as is_partial
from board
inner join core.runs on board.run_id = runs.run_id
left join shares on board.run_id = shares.run_id
order by rank
