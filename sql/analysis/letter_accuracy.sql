-- A multiple-choice run's accuracy by the letter of the right option. `is_borrowed` says that the run does not
-- record its letters, so they come from the runs that do.
select
    runs.run_id,
    runs.model,
    runs.modality,
    counts.task,
    counts.correct_letter,
    counts.n,
    counts.n_correct,
    counts.n_correct / counts.n as accuracy,
    counts.is_borrowed
from metrics.letter_counts as counts
inner join core.runs on counts.run_id = runs.run_id
inner join derived.tasks on counts.task = tasks.task
order by runs.model, tasks.position, counts.correct_letter
