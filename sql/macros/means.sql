-- The estimator's mean alone, for where its error is not needed. `macros/strata.sql` says what `totals` holds.
-- key: run_id, score_id, subject
create macro macros.means(totals) as table
    select
        run_id,
        score_id,
        subject,
        macros.stable_sum(weight * mean) as mean
    from macros.strata(totals)
    group by all;
