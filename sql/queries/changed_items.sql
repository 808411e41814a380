-- The responses behind $tasks on which B scores higher than A, or lower if $direction is -1.
-- $a and $b list their revisions. An arm has the mean of its seeds' scores, all their answers, and no one reply.
-- Two runs' truths differ when one is multiple-choice, or when the data set was corrected between them.
-- key: item, task
with sides as (
    select
        scores.run_id in $b as is_b,
        scores.item_id,
        scores.task,
        round(macros.score_sum(scores.score) / count(*), 12) as score,
        case
            when count(coalesce(scores.prediction, scores.label)) > 0
                then string_agg(
                    coalesce(scores.prediction, scores.label, ''), ' / ' order by list_position($runs, scores.run_id)
                )
        end as answer,
        min(scores.truth) as truth,
        case when count(*) = 1 then min(scores.run_id) end as only_run
    from derived.scores
    semi join derived.score_tasks as parts
        on scores.run_id = parts.run_id and scores.task = parts.task and parts.score_id in $tasks
    where scores.run_id in $runs
    group by is_b, scores.item_id, scores.task
    having count(*) = len(case when is_b then $b else $a end)
)

select
    items.item,
    a.task,
    a.answer as answer_a,
    b.answer as answer_b,
    coalesce(a.truth, b.truth) as truth,
    a.score as score_a,
    b.score as score_b,
    a.truth as truth_a,
    b.truth as truth_b,
    reply_a.reply as reply_a,
    reply_b.reply as reply_b
from sides as a
inner join sides as b on a.item_id = b.item_id and a.task = b.task and b.is_b and not a.is_b
inner join raw.items on a.item_id = items.item_id
left join raw.responses as reply_a
    on a.only_run = reply_a.run_id and a.item_id = reply_a.item_id and a.task = reply_a.task
left join raw.responses as reply_b
    on b.only_run = reply_b.run_id and b.item_id = reply_b.item_id and b.task = reply_b.task
where sign(b.score - a.score) = $direction
order by list_position($tasks, a.task), a.task, items.item
