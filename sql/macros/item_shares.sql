-- The share of the items that each score rests on. In a weighted mean, a small part can weigh much, so it is the
-- lesser of the share of all the rows and the weighted share over the parts that the run has.
-- `parts` names a relation with a row per score and task: its term, stratum and weight, `n` of `n_items`.
-- key: run_id, score_id
create macro macros.item_shares(parts) as table
    with strata as (
        select
            run_id,
            score_id,
            weight / count(*) over (partition by run_id, score_id, term) as share,
            sum(n) as n,
            sum(n_items) as n_items
        from query_table(parts)
        group by run_id, score_id, term, stratum, weight
    )

    select
        run_id,
        score_id,
        least(
            macros.ratio(sum(n), sum(n_items)),
            case
                when count(*) filter (n > 0) > 1 and bool_or(n > 0 and n < n_items)
                    then macros.ratio(
                        macros.stable_sum(case when n > 0 then share * n / n_items end),
                        macros.stable_sum(case when n > 0 then share end)
                    )
            end
        ) as item_share
    from strata
    group by run_id, score_id;
