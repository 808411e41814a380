-- Each response to the task whose wrong answers are traced, with whether each task that it builds on was right.
-- key: run_id, item_id, prerequisite
select scores.*
from derived.prerequisite_scores as scores
inner join definitions.benchmarks on scores.benchmark = benchmarks.benchmark and scores.task = benchmarks.traced_task
