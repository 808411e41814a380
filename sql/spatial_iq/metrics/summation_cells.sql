-- Object Counting accuracy by whether the visible and hidden counts were right: four rows per run that
-- has the three tasks. Only scenes with all three scored count, and an empty cell has NULL accuracy.
-- key: run_id, visible_score, hidden_score
-- stored: per run
with complete_runs as (
    select run_id
    from derived.outcomes
    where run_id in $runs
    group by run_id
    having count(total_score) > 0 and count(visible_score) > 0 and count(hidden_score) > 0
),

cells as (
    from (values (1, 1), (1, 0), (0, 1), (0, 0)) as cells (visible_score, hidden_score)
)

select
    complete_runs.run_id,
    cells.visible_score,
    cells.hidden_score,
    count(outcomes.total_score) as n,
    count(*) filter (outcomes.total_score = 1) as n_correct,
    macros.ratio(n_correct, n) as accuracy
from complete_runs
cross join cells
left join derived.outcomes
    on
        complete_runs.run_id = outcomes.run_id
        and cells.visible_score = outcomes.visible_score
        and cells.hidden_score = outcomes.hidden_score
group by complete_runs.run_id, cells.visible_score, cells.hidden_score
