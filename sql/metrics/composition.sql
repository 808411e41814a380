-- Whether a run's total is the sum of its own visible and hidden counts. One row per run, over the
-- scenes with all six numbers. Multiple-choice answers name options, not counts, and are left out.
-- stored: per run
with answers as (
    select
        outcomes.run_id,
        outcomes.residual,
        outcomes.visible_score = 0 and outcomes.hidden_score = 0 as both_wrong,
        -- Measured from the smallest, so that a constant answer has a variance of exactly 0.
        outcomes.predicted_parts - min(outcomes.predicted_parts) over (partition by outcomes.run_id) as x,
        outcomes.predicted_total - min(outcomes.predicted_total) over (partition by outcomes.run_id) as y
    from derived.outcomes
    inner join core.runs on outcomes.run_id = runs.run_id
    where outcomes.residual is not null and runs.modality != 'mcq'
)

select
    run_id,
    count(*) as n,
    macros.safe_corr(
        count(*),
        count(*) * macros.stable_sum(x * x) - macros.stable_sum(x) * macros.stable_sum(x),
        count(*) * macros.stable_sum(y * y) - macros.stable_sum(y) * macros.stable_sum(y),
        count(*) * macros.stable_sum(x * y) - macros.stable_sum(x) * macros.stable_sum(y)
    ) as r,
    count(*) filter (residual = 0) / n as exact_match_rate,
    count(*) filter (both_wrong) as n_both_wrong,
    macros.ratio(count(*) filter (both_wrong and residual = 0), n_both_wrong) as both_wrong_exact_match_rate,
    macros.stable_sum(abs(residual)) / n as mean_absolute_residual,
    macros.stable_sum(residual) / n as mean_residual
from answers
group by run_id
