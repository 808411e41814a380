-- Some counts are negative, fractional or far too large.
-- Too large is over twice the largest true count that is loaded, and over 64. A warning when they are 1% of a
-- task's answers or make a tenth of its absolute error, and otherwise a note.
-- gravity: 4
-- effect: The accuracy stands, but the mean errors are distorted.
-- remedy: Cite the shares of answers that are too low and too high, and not the mean errors.
-- key: run_id, task
with counts as (
    select
        answers.*,
        abs(answers.prediction_number - answers.truth_number) as error,
        answers.prediction_number < 0
        or answers.prediction_number != round(answers.prediction_number)
        or answers.prediction_number > greatest(64, 2 * max(answers.truth_number) over ()) as is_absurd
    from derived.all_answers as answers
    inner join core.runs on answers.run_id = runs.run_id
    where runs.benchmark = 'spatial_iq' and runs.modality = 'text'
)

select
    run_id,
    task,
    case
        when sum(n) filter (is_absurd) >= 0.01 * sum(n) then 'warning'
        when sum(n * error) filter (is_absurd) >= 0.1 * sum(n * error) then 'warning'
        else 'note'
    end as severity,
    format(
        '{:,} of {:,} answers, the most extreme being {}',
        (sum(n) filter (is_absurd))::bigint,
        sum(n)::bigint,
        first(prediction order by abs(prediction_number) desc, prediction asc) filter (is_absurd)
    ) as detail
from counts
where prediction_number is not null
group by run_id, task
having bool_or(is_absurd)
