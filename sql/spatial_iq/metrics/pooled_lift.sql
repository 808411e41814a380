-- How much likelier a dependent task is right when its prerequisites are, with text runs pooled. One row per
-- subset and edge. The `ws_` columns and the 2x2 chi-squared use the scenes where a prerequisite varies.
-- key: subset, edge
-- stored: per group
with totals as (
    select
        run_group,
        subset,
        edge,
        sum(n)::bigint as n_rows,
        macros.lift(sum(n), sum(n_met), sum(n_dependent), sum(n_both)) as naive_lift,
        macros.within_corr(n, n_met, n_dependent, n_met, n_dependent, n_both) as r_within,
        count(*) filter (varies) as n_varying,
        sum(n) filter (varies) as ws_n,
        sum(n_met) filter (varies) as ws_n_met,
        sum(n_dependent) filter (varies) as ws_n_dependent,
        sum(n_both) filter (varies) as ws_n_both
    from metrics.edge_scenes
    group by all
)

select
    run_group,
    subset,
    edge,
    n_rows as n,
    naive_lift,
    r_within,
    n_varying,
    macros.ratio(ws_n_both, ws_n_met) as ws_met,
    macros.ratio(ws_n_dependent - ws_n_both, ws_n - ws_n_met) as ws_unmet,
    ws_met - ws_unmet as ws_lift,
    macros.ratio(
        ws_n * pow(ws_n * ws_n_both - ws_n_met * ws_n_dependent, 2),
        ws_n_met * (ws_n - ws_n_met) * ws_n_dependent * (ws_n - ws_n_dependent)
    ) as chi_squared,
    n_rows >= 10 and ws_lift is not null as is_reportable
from totals
