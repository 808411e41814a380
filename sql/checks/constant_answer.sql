-- The run gives one answer nearly every time.
-- A warning from 90% of at least 20 answers, unless that answer is also right on 80% of the times it is given.
-- gravity: 3
-- effect: Its accuracy mostly says how common that answer is.
-- remedy: Set the score beside its baseline, and check that the model got the images.
-- key: run_id, task
-- stored: per run
with given as (
    select
        run_id,
        task,
        coalesce(regexp_replace(prediction_number::varchar, '[.]0$', ''), prediction) as answer,
        sum(n) as n_given,
        sum(n * score) / sum(n) as accuracy,
        sum(sum(n)) over (partition by run_id, task) as n_answers
    from derived.all_answers
    where prediction is not null and score is not null
    group by run_id, task, answer
)

select
    run_id,
    task,
    'warning' as severity,
    format('answers {} on {} of its answered items', answer, macros.percent(n_given / n_answers)) as detail
from given
where n_answers >= 20 and n_given >= 0.9 * n_answers and accuracy < 0.8
