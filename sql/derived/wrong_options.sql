-- The wrong options that some run picked while recording both the letter and its label. The rest stay unknown.
-- A run with other correct letters saw another shuffle, and is no witness. Nor are two that disagree.
-- stored: for the mcq pool
with picks as (
    select
        letters.pool,
        responses.run_id,
        responses.item_id,
        responses.task,
        responses.label,
        macros.as_letter(responses.prediction) as letter,
        letters.letter as correct_letter,
        macros.as_letter(responses.truth) = letters.letter as agrees
    from derived.pool_runs as members
    inner join raw.responses on members.run_id = responses.run_id
    inner join derived.correct_letters as letters
        on members.pool = letters.pool and responses.item_id = letters.item_id and responses.task = letters.task
    where members.pool = 'mcq' and responses.prediction is not null
),

witnesses as (
    select run_id
    from picks
    group by all
    having avg(agrees::integer) >= 0.99
)

select
    pool,
    item_id,
    task,
    letter,
    min(label) as label
from picks
where agrees and letter != correct_letter and run_id in (from witnesses)
group by all
having min(label) = max(label)
