-- Accuracy per run and task. Blank scores are left out, and a task with none scored has no row.
select
    scores.run_id,
    scores.task,
    runs.chance,
    count(*) as n,
    count(*) filter (scores.score = 1) as n_correct,
    n_correct / n as accuracy,
    macros.chance_adjust(accuracy, runs.chance) as adjusted_accuracy
from metrics.task_scores as scores
inner join core.runs on scores.run_id = runs.run_id
group by scores.run_id, scores.task, runs.chance
