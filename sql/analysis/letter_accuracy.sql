-- A multiple-choice run's accuracy by the letter of the right option. `is_borrowed` says that the run does not
-- record its letters, so they come from the runs that do.
-- key: run_id, task, correct_letter
select
    runs.run_id,
    runs.model,
    runs.modality,
    counts.task,
    counts.correct_letter,
    counts.n,
    counts.n_correct,
    counts.n_correct / counts.n as accuracy,
    counts.is_borrowed,
    runs.benchmark
from metrics.letter_counts as counts
inner join core.runs on counts.run_id = runs.run_id
left join definitions.tasks on runs.benchmark = tasks.benchmark and counts.task = tasks.task
order by runs.benchmark, runs.model, runs.modality, runs.condition, tasks.position, counts.task, counts.correct_letter
