-- The fewest and the most of a scene's options that can carry each kind of error. An option that nobody picked
-- may carry any kind, up to the most that any scene is seen to have. That limit is believed only for a task
-- with 20 scenes whose options are all known; other tasks have no rows. Fillers carry no kind of error.
-- stored: for the mcq pool
with letters as (
    select
        task,
        count(distinct letter) as n_options
    from (
        select
            task,
            letter
        from derived.correct_letters
        union
        select
            task,
            letter
        from derived.wrong_options
    ) as options
    group by all
),

scenes as (
    select
        correct.pool,
        correct.item_id,
        correct.task,
        letters.n_options,
        letters.n_options - 1 - count(wrong.letter) as n_unknown
    from derived.correct_letters as correct
    inner join letters on correct.task = letters.task
    left join derived.wrong_options as wrong on correct.item_id = wrong.item_id and correct.task = wrong.task
    group by correct.pool, correct.item_id, correct.task, letters.n_options
),

believed as (
    select task
    from scenes
    where n_unknown = 0
    group by task
    having count(*) >= 20
),

known as (
    select
        item_id,
        task,
        label,
        count(*) as n_known
    from derived.wrong_options
    where not macros.is_filler(label)
    group by all
),

kinds as (
    select
        task,
        label,
        max(n_known) as most_seen
    from known
    where task in (from believed)
    group by all
)

select
    scenes.pool,
    scenes.item_id,
    scenes.task,
    kinds.label,
    scenes.n_options,
    coalesce(known.n_known, 0) as fewest,
    least(fewest + scenes.n_unknown, kinds.most_seen) as most
from scenes
inner join kinds on scenes.task = kinds.task
left join known on scenes.item_id = known.item_id and scenes.task = known.task and kinds.label = known.label
