-- Missing or unreadable answers count as wrong.
-- A warning from 1% of a task's scored items, and a note under that. Where no answers are kept, empty replies are
-- counted instead, unless the harness has called them failed requests.
-- gravity: 2
-- effect: The accuracy mixes not answering with answering wrongly.
-- remedy: Look at those replies in the view responses. Mend the prompt or the extraction, or report both rates.
-- key: run_id, task
with failing as (
    select run_id from raw.requests
    where fault = 'failed_request'
),

counts as (
    select
        run_id,
        task,
        n_counted,
        coalesce(n_unanswered, case when run_id not in (from failing) then n_empty_replies end) as n_missing
    from metrics.answer_counts
)

select
    run_id,
    task,
    case when n_missing >= 0.01 * n_counted then 'warning' else 'note' end as severity,
    format(
        '{:,} of {:,} answers are missing and scored 0; {:,} in the whole run',
        n_missing, n_counted, (sum(n_missing) over (partition by run_id))::bigint
    ) as detail
from counts
where n_missing > 0
