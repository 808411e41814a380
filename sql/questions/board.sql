-- The accuracy of $runs on $task, best first, and chance-adjusted if $adjust.
-- Coverage is of the items that any of them has, within one split.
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

asked as (
    select distinct
        sets.item_set,
        responses.item_id,
        responses.task
    from raw.responses
    inner join derived.item_sets as sets on responses.run_id = sets.run_id
    inner join derived.task_parts as parts on sets.benchmark = parts.benchmark and responses.task = parts.task
    where parts.score_name = $task and responses.run_id in (select board.run_id from board)
),

sizes as (
    select
        item_set,
        count(*) as n_items
    from asked
    group by all
)

select
    row_number() over (
        order by
            macros.chance_adjust(board.accuracy, chance) desc, model asc, modality asc, condition asc, revision desc
    ) as rank,
    run_id,
    model,
    modality,
    display_name,
    revision,
    condition,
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
    n / sizes.n_items as coverage,
    coalesce(n < 0.95 * sizes.n_items, false) as is_partial
from board
inner join derived.item_sets using (run_id)
left join sizes using (item_set)
order by rank
