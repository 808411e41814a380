-- Missing or unreadable answers count as wrong, so the accuracy mixes not answering with erring.
-- A warning from 1% of a task's scored items, and a note under that.
-- key: run_id, task
select
    run_id,
    task,
    case when n_unanswered >= 0.01 * n_counted then 'warning' else 'note' end as severity,
    format(
        '{:,} of {:,} answers are missing and scored 0; {:,} in the whole run',
        n_unanswered, n_counted, (sum(n_unanswered) over (partition by run_id))::bigint
    ) as detail
from metrics.answer_counts
where n_unanswered > 0
