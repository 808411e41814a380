-- What the repeats of each item come to. `majority` is the mean score of those that give a commonest answer.
-- key: run_id, item_id, task
with sums as (
    select
        run_id,
        item_id,
        task,
        sum(n)::bigint as n_repeats,
        macros.score_sum(total) as total,
        macros.score_sum(squares) as squares,
        macros.score_sum(case when is_commonest then total end) / sum(case when is_commonest then n end) as voted
    from derived.votes
    group by run_id, item_id, task
)

select
    * exclude (squares, voted),
    coalesce(voted, 0) as majority,
    greatest(0, squares - total * total / n_repeats) / nullif(n_repeats - 1, 0) as variance
from sums
