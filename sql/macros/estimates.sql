-- The estimator, step 3 of 3: the mean with its clustered standard error and degrees of freedom.
-- The variance is G / (G - 1) times the sum of the G clusters' squared residuals, added up over the blocks.
-- A block of one cluster cannot show its variance, and is given `largest_variance`, the most that it could have.
-- The error is NULL unless some block shows a variance, since 0 would claim certainty.
-- key: run_id, score_id, subject
create macro macros.estimates(totals, largest_variance) as table
    with blocks as (
        select
            run_id,
            score_id,
            subject,
            n,
            mean,
            block,
            block_weight,
            count(*) as g,
            macros.clustered_variance(macros.stable_sum(residual * residual), g) as variance
        from macros.cluster_residuals(totals)
        group by all
    )

    select
        run_id,
        score_id,
        subject,
        n,
        mean,
        sum(g)::bigint as n_clusters,
        sum(g - 1)::bigint as df,
        case
            when count(variance) > 0
                then sqrt(macros.stable_sum(
                    case when g = 1 then largest_variance * block_weight * block_weight else variance end
                ))
        end as se
    from blocks
    group by run_id, score_id, subject, n, mean;
