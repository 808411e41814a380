-- What the repeats of each item come to. An item without repeats has one.
-- Spellings of one answer count together, and blank answers have no vote. `majority` is the mean score of the repeats
-- that give a commonest answer. `answer` is the first of those answers as text, and `answer_score` is what it scores.
-- key: run_id, item_id, task
with votes as (
    select
        run_id,
        item_id,
        task,
        min(answer) as answer,
        min(truth) as truth,
        count(*) as n,
        macros.score_sum(score) as total,
        macros.score_sum(score * score) as squares,
        count(answer) > 0 and count(answer) = max(count(answer)) over (partition by run_id, item_id, task)
            as is_commonest
    from derived.counted_samples
    where is_repeat
    group by run_id, item_id, task, macros.answer_key(answer)
),

sums as (
    select
        run_id,
        item_id,
        task,
        sum(n)::bigint as n_repeats,
        macros.score_sum(total) as total,
        macros.score_sum(squares) as squares,
        macros.score_sum(case when is_commonest then total end) / sum(case when is_commonest then n end) as voted,
        min(answer) filter (is_commonest) as answer,
        arg_min(total / n, answer) filter (is_commonest) as answer_score,
        min(truth) as truth
    from votes
    group by run_id, item_id, task
)

select
    run_id,
    item_id,
    task,
    answer,
    truth,
    n_repeats,
    total,
    answer_score,
    coalesce(voted, 0) as majority,
    greatest(0, squares - total * total / n_repeats) / nullif(n_repeats - 1, 0) as variance
from sums
union all
select
    run_id,
    item_id,
    task,
    answer,
    truth,
    1 as n_repeats,
    score as total,
    score as answer_score,
    case when answer is null then 0 else score end as majority,
    null as variance
from derived.counted_samples
where not is_repeat
