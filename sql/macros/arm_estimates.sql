-- The score of each arm by itself, with its standard error over items and seeds.
-- `arm_units` names a relation that `macros.arm_units` has made.
-- key: run_id, score_id
create macro macros.arm_estimates(arm_units) as table
    with own_units as (
        select
            *,
            0 as subject,
            0 as side,
            0 as guessed,
            is_stratified as is_zero_filled
        from query_table(arm_units)
    ),

    own_totals as (  -- noqa: ST03
        select
            run_id,
            score_id,
            subject,
            term,
            stratum,
            weight,
            is_stratified,
            is_zero_filled,
            cluster_number,
            count(*) as size,
            macros.arm_sum(score, seed_scores) as total
        from own_units
        group by all
    )

    select
        run_id,
        score_id,
        items.n,
        items.n_clusters,
        items.mean,
        items.se as se_items,
        macros.arm_se(items.se, items.df, seeds) as se,
        macros.arm_df(macros.arm_se(items.se, items.df, seeds), items.se, items.df, seeds) as df,
        round(sqrt(seeds.between_seeds * (seeds.least_df + 1)), 11) as seed_sd
    from macros.estimates('own_totals', 0.25) as items
    left join macros.seed_variances('own_units') as seeds using (run_id, score_id);
