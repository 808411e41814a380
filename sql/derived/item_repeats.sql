-- What the repeats of each item come to. `majority` is the mean score of those that give a commonest answer.
-- key: run_id, item_id, task
select
    run_id,
    item_id,
    task,
    sum(n)::bigint as n_repeats,
    macros.score_sum(votes.total) as total,
    coalesce(
        macros.score_sum(case when is_commonest then votes.total end) / sum(case when is_commonest then n end), 0
    ) as majority,
    case
        when n_repeats > 1
            then greatest(0, macros.score_sum(squares) - pow(macros.score_sum(votes.total), 2) / n_repeats)
                / (n_repeats - 1)
    end as variance
from derived.votes
group by run_id, item_id, task
