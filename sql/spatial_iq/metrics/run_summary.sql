-- One row per run: chance-adjusted accuracy on the main tasks, and the summation mechanism. That is the
-- share of answers that add up, or for a run without counts, P(total right | both parts right), adjusted.
-- key: run_id
with accuracies as (
    select
        run_id,
        max(adjusted_accuracy) filter (task = 'main') as object_count,
        max(adjusted_accuracy) filter (task = 'task5') as visible_count,
        max(adjusted_accuracy) filter (task = 'task8') as hidden_count,
        avg(adjusted_accuracy) filter (task in ('task10', 'task11')) as mental_rotation_mean
    from metrics.task_accuracy
    group by all
)

select
    accuracies.*,
    coalesce(composition.exact_match_rate, macros.chance_adjust(cells.accuracy, runs.chance)) as summation_mechanism
from accuracies
inner join core.runs on accuracies.run_id = runs.run_id
left join metrics.composition on accuracies.run_id = composition.run_id
left join metrics.summation_cells as cells
    on accuracies.run_id = cells.run_id and cells.visible_score = 1 and cells.hidden_score = 1
