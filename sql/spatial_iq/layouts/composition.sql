-- The paper's table of whether totals are the sum of their parts, for every group.
-- key: group, model
select
    members.run_group as "group",
    members.model,
    members.display_name,
    composition.r as prediction_correlation_r,
    tests.p as prediction_correlation_p,
    composition.exact_match_rate,
    composition.both_wrong_exact_match_rate,
    composition.mean_absolute_residual,
    composition.mean_residual as residual_bias,
    composition.n_both_wrong as both_wrong_n,
    composition.n,
    row_number() over (partition by members.run_group order by members.model) as row_order
from derived.paper_runs as members
inner join metrics.composition on members.run_id = composition.run_id
left join stats.composition as tests on members.run_id = tests.run_id
