-- A multiple-choice run's scores by the letter of the right option: its own record, or else the other runs'.
-- stored: per mcq run
select
    responses.run_id,
    responses.task,
    case when responses.truth is null then letters.letter else macros.as_letter(responses.truth) end as correct_letter,
    count(*) as n,
    count(*) filter (responses.score = 1) as n_correct,
    bool_or(responses.truth is null) as is_borrowed
from derived.pool_runs as members
inner join raw.responses on members.run_id = responses.run_id
left join derived.correct_letters as letters on responses.item_id = letters.item_id and responses.task = letters.task
where members.pool = 'mcq' and responses.score is not null and correct_letter is not null
group by all
