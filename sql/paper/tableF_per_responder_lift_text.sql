-- Appendix F: each joint edge's lift within each text run. NULL without 20 scenes on each side.
-- key: relation, model
-- group: text
select
    members.run_group as modality,
    edges.edge as relation,
    edges.relation as "group",
    members.model,
    counts.n_met,
    counts.n - counts.n_met as n_unmet,
    counts.has_enough_on_each_side as included,
    case when counts.has_enough_on_each_side then counts.lift end as marginal_lift
from metrics.edge_counts as counts
inner join derived.text_runs as members using (run_id)
inner join derived.edge_bits as edges using (edge)
where edges.is_joint and edges.variant = 'prespecified_s8'
order by edges.position, members.model
