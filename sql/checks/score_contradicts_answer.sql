-- The score disagrees with the recorded answer or label.
-- A warning for any such item. Only numbers, options, yes or no, and equal texts are judged: "ten" may be 10.
-- A run that keeps no truths is judged by the other runs'. Labels are judged only in a run that uses the label
-- `correct`. A reply from which no answer was taken may have been read by a judge, and is not judged here.
-- gravity: 1
-- effect: Either the scores or the answers are wrong, so the accuracy may be.
-- remedy: Score the run again. If your own benchmark accepts other answers on purpose, set exact_match = false in its
-- remedy: benchmark.toml. If it was loaded with score=@match, make the answers and the truths read alike.
-- key: run_id, task
-- stored: per group
with members as (
    select
        group_runs.run_group,
        group_runs.run_id,
        benchmarks.declares_exact_match
    from derived.group_runs
    inner join definitions.benchmarks on group_runs.benchmark = benchmarks.benchmark
    where group_runs.is_modality and group_runs.run_group in $groups
),

answers as (
    select
        own.*,
        false as is_borrowed
    from derived.all_answers as own
    anti join derived.borrowed_answers as borrowed
        on own.run_id = borrowed.run_id and own.task = borrowed.task and own.is_first and own.truth is null
    union all by name
    select
        * exclude (run_group),
        macros.as_number(prediction) as prediction_number,
        macros.as_number(truth) as truth_number,
        truth is not null as is_borrowed
    from derived.borrowed_answers
),

measured as (
    select
        *,
        coalesce(not declares_exact_match and prediction_number != truth_number, false) as is_inexact
    from answers
    inner join members using (run_id)
),

misses as (
    select
        *,
        abs(prediction_number - truth_number) as error,
        coalesce(error / nullif(abs(truth_number), 0), 'inf'::double) as relative_error,
        prediction_number > truth_number as is_over,
        max(score) over (partition by run_id, task) = 0 as is_strict
    from measured
    where is_inexact and score is not null
),

-- No tolerance accepts an answer while it rejects one on the same side that is closer both absolutely and relatively.
-- The rejections of a run that accepts nothing inexact count too, since all runs should have one scorer.
ranked_misses as (
    select
        *,
        score = 1 and coalesce(0.99 * relative_error > least(
            min(relative_error) filter (score = 0) over (partition by run_id, task, is_over order by error),
            min(relative_error) filter (is_strict) over (partition by run_group, task, is_over order by error)
        ), false) as is_out_of_order
    from misses
),

-- A task is scored by closeness if it gives partial credit, or if its inexact answers fit some tolerance.
-- With whole numbers, a few accepted ones would more likely be slips, and no rejected one a broken scorer.
by_closeness as (
    select
        run_id,
        task
    from ranked_misses
    group by all
    having case
        when bool_or(score > 0 and score < 1) then not bool_or(is_out_of_order and relative_error > 1)
        when bool_or(is_out_of_order) then false
        when bool_or(truth_number != round(truth_number)) then min(score) = 0 or max(relative_error) <= 0.5
        else min(score) = 0 and sum(n) filter (score = 1) >= 5
    end
),

judged as (
    select
        *,
        coalesce(
            prediction_number = truth_number,
            -- A long answer may go on to name another option.
            case when strlen(prediction) <= 40 then macros.option_letter(prediction) = macros.option_letter(truth) end,
            macros.as_boolean(prediction) = macros.as_boolean(truth),
            nullif(prediction = truth, false),
            case
                when prediction is null and not has_reply and count(prediction) over (partition by run_id, task) > 0
                    then false
            end
        ) as answer_is_right,
        case
            when bool_or(lower(label) = 'correct') over (partition by run_id) then lower(label) = 'correct'
        end as label_is_right
    from measured
    anti join by_closeness as lenient
        on measured.run_id = lenient.run_id and measured.task = lenient.task and is_inexact
    where score in (0, 1)
)

select
    run_group,
    run_id,
    task,
    'warning' as severity,
    format(
        'wrong or missing answers scored 1: {:,}; right answers scored 0: {:,}{}',
        coalesce(sum(n) filter (score = 1), 0)::bigint,
        coalesce(sum(n) filter (score = 0), 0)::bigint,
        case when bool_or(is_borrowed) then ' (by other runs'' truths)' else '' end
    ) as detail
from judged
where answer_is_right != (score = 1) or label_is_right != (score = 1)
group by run_group, run_id, task
