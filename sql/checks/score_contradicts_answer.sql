-- The score disagrees with the recorded answer or label.
-- A warning for any such item. Only numbers, letters and identical texts are judged: "twelve" may be right for 12.
-- A run that keeps no truths is judged by the other runs'. Labels are judged only in a run that uses the label
-- `correct`. A reply from which no answer was taken may have been read by a judge, and is not judged here.
-- gravity: 1
-- effect: Either the scores or the answers are wrong, so the accuracy may be.
-- remedy: Score the run again. If your own benchmark accepts other answers on purpose, set exact_match = false in its
-- remedy: benchmark.toml.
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
        nullif(abs(prediction_number - truth_number), 0) as error,
        coalesce(error / nullif(abs(truth_number), 0), 'inf'::double * error) as relative_error
    from answers
    inner join members using (run_id)
),

tolerances as (
    select
        run_id,
        task,
        bool_or(score > 0 and score < 1) as has_partial_credit,
        bool_or(truth_number != round(truth_number)) as has_fractions,
        sum(n) filter (score = 1 and error > 0) as n_accepted,
        max(error) filter (score = 1) as largest_accepted,
        min(error) filter (score = 0) as smallest_rejected,
        max(relative_error) filter (score = 1) as largest_accepted_share,
        min(relative_error) filter (score = 0) as smallest_rejected_share
    from measured
    where not declares_exact_match
    group by all
),

-- A task is scored by closeness if it gives partial credit, or if the inexact answers that it accepts are all closer
-- than those that it rejects. With whole numbers, a few would more likely be slips, and no rejection a broken scorer.
by_closeness as (
    select * from tolerances
    where
        has_partial_credit
        or (has_fractions and smallest_rejected is null and largest_accepted_share <= 0.5)
        or (
            (has_fractions or n_accepted >= 5)
            and (largest_accepted < smallest_rejected or largest_accepted_share < smallest_rejected_share)
        )
),

judged as (
    select
        *,
        coalesce(
            prediction_number = truth_number,
            macros.as_letter(prediction) = macros.as_letter(truth),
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
    anti join by_closeness on measured.run_id = by_closeness.run_id and measured.task = by_closeness.task and error > 0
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
