-- Appendix F: how much likelier each dependent task is right when its prerequisites are, text runs pooled.
-- As published, the lift does not control for the responder, so it also reflects that abler ones are better at both.
-- key: relation
-- group: text
select
    lifts.run_group as modality,
    lifts.naive_lift,
    lifts.ws_met,
    lifts.ws_unmet,
    lifts.ws_lift,
    intervals.ci_low as ws_ci_low,
    intervals.ci_high as ws_ci_high,
    association.p as p_ws_lift,
    lifts.r_within,
    correlation.p as p_within,
    shuffles.null_mean,
    shuffles.p as perm_p,
    lifts.n_varying,
    edges.relation as "group",
    edges.edge as relation,
    case when edges.is_joint then 'joint' else 'unary' end as kind,
    edges.prerequisites[1] as parent_1,
    edges.prerequisites[2] as parent_2,
    edges.dependent as target,
    association.p_fdr as p_ws_lift_fdr,
    shuffles.p_fdr as perm_p_fdr
from metrics.tested_lifts as lifts
left join stats.lift_interval as intervals using (run_group, edge)
left join stats.lift_chi_squared as association using (run_group, edge)
left join stats.lift_correlation as correlation using (run_group, edge)
left join stats.lift_permutation as shuffles using (run_group, edge)
inner join derived.edge_bits as edges using (edge)
order by edges.position
