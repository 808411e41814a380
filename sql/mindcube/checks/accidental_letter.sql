-- MindCube's scorer took some letters from inside a word, or from the article, and scored them as answers.
-- A warning for any such reply.
-- gravity: 1
-- effect: Those items are right or wrong by accident.
-- remedy: Ask the model to end with its letter, or cite the score as the official scorer's.
-- key: run_id
-- stored: whole
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('{:,} of its letters, such as the one in "{}"', count(*), arg_min(attributes['letter_from'], line)) as detail
from derived.run_items
where benchmark = 'mindcube' and attributes['letter_from'] is not null
group by run_id
