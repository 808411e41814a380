-- Appendix F: how often both prerequisites were right when the dependent task was, per text run.
-- A run that never got the dependent task right has no row.
-- key: relation, model
-- group: text
select
    members.run_group as modality,
    edges.variant,
    edges.relation as "group",
    edges.edge as relation,
    members.model,
    counts.backward as joint_integrity,
    counts.n_dependent as n_child_correct
from metrics.edge_counts as counts
inner join derived.text_runs as members using (run_id)
inner join derived.edge_bits as edges using (edge)
where edges.is_joint and counts.n_dependent > 0
order by edges.position, members.model
