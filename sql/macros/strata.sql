-- The estimator of every accuracy and difference, step 1 of 3: the mean and the weight of each stratum.
-- An estimate is the weighted sum of its strata's means. A task, or a composite that pools rows, has one stratum.
-- `totals` names a relation with a row per estimate (run_id, score_id, subject), stratum and cluster, which holds
-- the cluster's `size` and the `total` of its scores. `subject` is anything else that tells estimates apart.
-- A term's weight is shared equally among its strata. The weights are then scaled to sum to 1, unless
-- `is_zero_filled` says that a stratum with no item scores 0.
-- key: run_id, score_id, subject, stratum
create macro macros.strata(totals) as table
    with means as (
        select
            run_id,
            score_id,
            subject,
            is_stratified,
            is_zero_filled,
            stratum,
            weight / count(*) over (partition by run_id, score_id, subject, term) as share,
            sum(size)::bigint as n,
            macros.stable_sum(total) / sum(size) as mean,
            list({ 'cluster_number': cluster_number, 'size': size, 'total': total }) as clusters
        from query_table(totals)
        group by run_id, score_id, subject, is_stratified, is_zero_filled, term, stratum, weight
    )

    select
        * exclude (share, is_zero_filled),
        share / case when is_zero_filled then 1 else list_sum(list_sort(list(share) over estimate)) end as weight
    from means
    window estimate as (partition by run_id, score_id, subject);
