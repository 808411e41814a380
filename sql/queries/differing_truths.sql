-- The pairs of $runs that give some item different truths, on what goes into $tasks, with one such item.
-- `n_shared` counts the items on which both have a truth. As in `metrics/disputed_truths.sql`, only runs of one
-- modality and number of choices are compared, and those with the same truths are read once.
-- key: run_a, run_b
with sides as (
    select
        runs.modality || '/' || coalesce(runs.n_choices, 0) as kind,
        min(runs.run_id) as side,
        list(runs.run_id) as run_ids
    from core.runs
    inner join derived.run_checksums on runs.run_id = run_checksums.run_id
    where runs.run_id in $runs
    group by kind, run_checksums.truths_checksum
    qualify count(*) over (partition by kind) > 1
),

truths as (
    select
        sides.kind,
        sides.side,
        responses.item_id,
        responses.task,
        responses.truth
    from sides
    inner join raw.responses on sides.side = responses.run_id
    where responses.truth is not null and responses.task in (
        select parts.task from derived.score_tasks as parts
        where parts.run_id in $runs and parts.score_id in $tasks
    )
),

in_doubt as (
    select
        *,
        macros.answer_key(truth) as answer
    from truths
    window response as (partition by kind, item_id, task)
    qualify min(hash(truth)) over response != max(hash(truth)) over response
),

differing as (
    select
        a.side as side_a,
        b.side as side_b,
        count(distinct a.item_id) as n_differing,
        min({ 'item_id': a.item_id, 'task': a.task, 'truths': [a.truth, b.truth] }) as example
    from in_doubt as a
    inner join in_doubt as b using (kind, item_id, task)
    where a.side < b.side and a.answer != b.answer
    group by all
),

shared as (
    select
        differing.side_a,
        differing.side_b,
        count(distinct a.item_id) as n_shared
    from differing
    inner join truths as a on differing.side_a = a.side
    inner join truths as b on differing.side_b = b.side and a.item_id = b.item_id and a.task = b.task
    group by all
),

members as (
    select
        side,
        unnest(run_ids) as run_id
    from sides
)

select
    least(a.run_id, b.run_id) as run_a,
    greatest(a.run_id, b.run_id) as run_b,
    shared.n_shared,
    differing.n_differing,
    items.item,
    differing.example.truths[case when a.run_id < b.run_id then 1 else 2 end] as truth_a,
    differing.example.truths[case when a.run_id < b.run_id then 2 else 1 end] as truth_b
from differing
inner join shared using (side_a, side_b)
inner join members as a on differing.side_a = a.side
inner join members as b on differing.side_b = b.side
inner join raw.items on differing.example.item_id = items.item_id
order by run_a, run_b
