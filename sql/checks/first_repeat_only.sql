-- A score that is all or nothing reads only the first of each item's repeats.
-- A note for each such score of a run with repeats.
-- gravity: 2
-- effect: The later repeats do not count, even if they are rotations of the options.
-- remedy: If all the repeats must be right, load each as an item of its own, in one cluster.
-- key: run_id, task
select distinct
    parts.run_id,
    parts.score_id as task,
    'note' as severity,
    'only the first repeat counts' as detail
from derived.score_tasks as parts
inner join metrics.answer_counts as counts on parts.run_id = counts.run_id and parts.task = counts.task
where parts.grouped_by is not null and counts.n_samples > counts.n_items
