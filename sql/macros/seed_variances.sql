-- What training seeds add to the variance of an estimate, summed over its arms that have several.
-- `between_seeds` is the sample variance of the S seeds' scores, over S. Part of that is only the luck of each seed
-- on these items, which the items' own variance has counted already: that part is `from_items`.
-- Both come from the estimator, applied to each seed's departures from its arm's mean.
-- `units` names a relation like `macros.arm_units`, with the estimate's `subject` and `is_zero_filled`, the `side`
-- that tells its arms apart, and the chance that each arm is adjusted for, as `guessed`.
-- key: run_id, score_id, subject
create macro macros.seed_variances(units) as table
    with each_seed as (
        select
            *,
            unnest(seed_scores) as seed_score,
            unnest(range(len(seed_scores))) as seed
        from query_table(units)
    ),

    departures as (  -- noqa: ST03
        select
            run_id,
            score_id,
            { 'estimate': subject, 'side': side, 'seed': seed } as subject,
            term,
            stratum,
            weight,
            is_stratified,
            is_zero_filled,
            cluster_number,
            guessed,
            count(*) as size,
            macros.score_sum((seed_score - score) / (1 - coalesce(guessed, 0))) as total
        from each_seed
        group by all
    ),

    each_arm as (
        select
            seeds.run_id,
            seeds.score_id,
            seeds.subject.estimate,
            seeds.subject.side,
            count(*) - 1 as df,
            macros.stable_sum(seeds.mean * seeds.mean) / (count(*) * (count(*) - 1)) as v,
            macros.stable_sum(coalesce(seeds.se * seeds.se, 0)) / (count(*) * (count(*) - 1)) as r
        from macros.estimates('departures', 0) as seeds
        group by all
    )

    select
        run_id,
        score_id,
        estimate as subject,
        sum(v) as between_seeds,
        sum(r) as from_items,
        sum(v * v / df) as squares_per_df,
        min(df) as least_df
    from each_arm
    group by all;
