-- Some replies stop before their end: they ran out of tokens, or never close their reasoning.
-- A warning from 1% of the replies, and a note under that.
-- gravity: 1
-- effect: They are scored as wrong, or by a stray answer in their reasoning, so the accuracy reflects the token limit.
-- remedy: Run again with a higher token limit.
-- key: run_id
select
    run_id,
    null::varchar as task,
    case when n_truncated >= 0.01 * n_replies then 'warning' else 'note' end as severity,
    format('{:,} of {:,} replies are cut off ({})', n_truncated, n_replies, macros.percent(n_truncated / n_replies))
        as detail
from metrics.reply_counts
where n_truncated > 0
