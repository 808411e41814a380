-- The accuracy of $runs on $task, best first, and chance-adjusted if $adjust.
-- Coverage is of the items that any of them has.
with board as (
    select
        accuracy.*,
        runs.display_name,
        runs.revision,
        case when $adjust then runs.chance end as chance
    from analysis.accuracy
    inner join core.runs on accuracy.run_id = runs.run_id
    where list_contains($runs, accuracy.run_id) and accuracy.task = $task
),

size as (
    select count(distinct item_id) as n_items
    from raw.responses
    where task = $task and run_id in (select board.run_id from board)
)

select
    row_number() over (
        order by macros.chance_adjust(board.accuracy, chance) desc, model asc, modality asc, revision desc
    ) as rank,
    run_id,
    model,
    modality,
    display_name,
    revision,
    task,
    n,
    n_clusters,
    macros.chance_adjust(board.accuracy, chance) as accuracy,
    board.se / (1 - coalesce(chance, 0)) as se,
    macros.chance_adjust(board.ci_low, chance) as ci_low,
    macros.chance_adjust(board.ci_high, chance) as ci_high,
    macros.chance_adjust(board.baseline, chance) as baseline,
    board.accuracy as raw_accuracy,
    $adjust as chance_adjusted,
    n / size.n_items as coverage,
    n < 0.95 * size.n_items as is_partial
from board
cross join size
order by rank
