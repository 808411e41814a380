-- A multiple-choice run's scores by the letter of the right option: its own record, or else the other runs'.
-- key: run_id, task, correct_letter
-- stored: per group
select
    members.run_group,
    scores.run_id,
    scores.task,
    case when scores.truth is null then letters.letter else macros.as_letter(scores.truth) end as correct_letter,
    count(*) as n,
    count(*) filter (scores.first_score = 1) as n_correct,
    bool_or(scores.truth is null) as is_borrowed
from derived.choice_runs as members
inner join derived.scores on members.run_id = scores.run_id and members.task = scores.task
left join derived.correct_letters as letters
    on members.run_group = letters.run_group and scores.item_id = letters.item_id and scores.task = letters.task
where correct_letter is not null and scores.first_score is not null
group by all
