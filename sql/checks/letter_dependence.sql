-- Whether the run is right depends on which letter the right option has.
-- A warning when two letters' accuracies are 50 points apart, and a note from 25. Their intervals, at three
-- standard errors, must not overlap.
-- gravity: 3
-- effect: The accuracy mostly says how often the favoured letter is right.
-- remedy: Evaluate again with the options rotated, or report analysis.letter_accuracy beside the score.
-- key: run_id, task
with letters as (
    select
        *,
        row_number() over (partition by run_id, task order by accuracy desc, correct_letter asc) = 1 as is_best,
        macros.wilson_bound(n_correct, n, -3) as low,
        macros.wilson_bound(n_correct, n, 3) as high
    from analysis.letter_accuracy
)

select
    run_id,
    task,
    case when max(accuracy) - min(accuracy) >= 0.5 then 'warning' else 'note' end as severity,
    format(
        'right on {} of items whose answer is {}, and on {} of the rest{}',
        macros.percent(max(accuracy)),
        min(correct_letter) filter (is_best),
        macros.percent(sum(n_correct) filter (not is_best) / sum(n) filter (not is_best)),
        case when bool_or(is_borrowed) then ' (by other runs'' letters)' else '' end
    ) as detail
from letters
group by run_id, task
having max(accuracy) - min(accuracy) >= 0.25 and max(low) > min(high)
