-- The wrong options that some run picked while recording both the letter and its label. The rest stay unknown.
-- A run with other correct letters saw another shuffle, so it is no evidence. Nor are two runs that disagree.
-- key: run_group, item_id, task, letter
-- stored: per group
with picks as (
    select
        letters.run_group,
        responses.run_id,
        responses.item_id,
        responses.task,
        responses.label,
        macros.as_letter(responses.prediction) as letter,
        letters.letter as correct_letter,
        macros.as_letter(responses.truth) = letters.letter as agrees
    from derived.choice_runs as members
    inner join raw.responses on members.run_id = responses.run_id and members.task = responses.task
    inner join derived.correct_letters as letters
        on
            members.run_group = letters.run_group
            and responses.item_id = letters.item_id
            and responses.task = letters.task
    where members.run_group in $groups and responses.prediction is not null
),

same_shuffle as (
    select run_id
    from picks
    group by all
    having avg(agrees::integer) >= 0.99
)

select
    run_group,
    item_id,
    task,
    letter,
    min(label) as label
from picks
where agrees and letter != correct_letter and run_id in (from same_shuffle)
group by all
having min(label) = max(label)
