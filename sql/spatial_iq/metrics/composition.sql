-- Whether a run's total is the sum of its own visible and hidden counts. One row per run, over the
-- scenes with all six numbers. Multiple-choice answers name options, not counts, and are left out.
-- key: run_id
-- stored: per run
with answer_histogram as (
    select
        outcomes.run_id,
        outcomes.residual,
        outcomes.visible_score = 0 and outcomes.hidden_score = 0 as both_wrong,
        outcomes.predicted_parts,
        outcomes.predicted_total,
        count(*) as frequency
    from derived.outcomes
    inner join core.runs on outcomes.run_id = runs.run_id
    where outcomes.residual is not null and runs.modality != 'mcq'
    group by all
),

-- Measured from the smallest, so that a constant answer has a variance of exactly 0.
answers as (
    select
        *,
        predicted_parts - min(predicted_parts) over (partition by run_id) as x,
        predicted_total - min(predicted_total) over (partition by run_id) as y
    from answer_histogram
)

select
    run_id,
    sum(frequency)::bigint as n,
    macros.safe_corr(
        sum(frequency),
        sum(frequency) * macros.stable_sum(frequency * x * x)
        - macros.stable_sum(frequency * x) * macros.stable_sum(frequency * x),
        sum(frequency) * macros.stable_sum(frequency * y * y)
        - macros.stable_sum(frequency * y) * macros.stable_sum(frequency * y),
        sum(frequency) * macros.stable_sum(frequency * x * y)
        - macros.stable_sum(frequency * x) * macros.stable_sum(frequency * y)
    ) as r,
    coalesce(sum(frequency) filter (residual = 0), 0) / n as exact_match_rate,
    coalesce(sum(frequency) filter (both_wrong), 0)::bigint as n_both_wrong,
    macros.ratio(coalesce(sum(frequency) filter (both_wrong and residual = 0), 0), n_both_wrong)
        as both_wrong_exact_match_rate,
    macros.stable_sum(frequency * abs(residual)) / n as mean_absolute_residual,
    macros.stable_sum(frequency * residual) / n as mean_residual
from answers
group by run_id
