-- The estimator, step 2 of 3: how far each cluster pulls the estimate.
-- An item's residual is weight * (score - its stratum's mean) / its stratum's n, and a cluster's is their sum.
-- The clusters of one `block` are one sample. Only a stratified composite has several blocks, one per stratum.
-- key: run_id, score_id, subject, block, cluster_number
create macro macros.cluster_residuals(totals) as table
    with cells as (
        select
            run_id,
            score_id,
            subject,
            case when is_stratified then stratum else 0 end as block,
            case when is_stratified then weight else 1 end as block_weight,
            (sum(n) over estimate)::bigint as estimate_n,
            list_sum(list_sort(list(weight * mean) over estimate)) as estimate_mean,
            weight,
            n as stratum_n,
            mean as stratum_mean,
            unnest(clusters, recursive := true) as cell
        from macros.strata(totals)
        window estimate as (partition by run_id, score_id, subject)
    )

    select
        run_id,
        score_id,
        subject,
        estimate_n as n,
        estimate_mean as mean,
        block,
        block_weight,
        cluster_number,
        macros.unit_sum(weight * (total - size * stratum_mean) / stratum_n) as residual
    from cells
    group by all;
