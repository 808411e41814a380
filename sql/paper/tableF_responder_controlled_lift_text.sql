-- Appendix F: each joint edge's slope with a fixed effect per scene and per run, beside the pooled lift.
-- As published, the bootstrap resamples scenes, and `responders_excluded` is given only for `all`.
-- key: subset, relation
-- group: text
with responders as (
    select
        members.run_group,
        members.subset,
        edges.edge,
        count(*) as n_runs,
        count(*) filter (counts.has_enough_on_each_side) as n_included,
        count(*) filter (counts.has_enough_on_each_side and counts.lift > 0) as n_positive
    from metrics.subset_runs as members
    cross join derived.edge_bits as edges
    left join metrics.edge_counts as counts on members.run_id = counts.run_id and edges.edge = counts.edge
    group by all
)

select
    lifts.run_group as modality,
    lifts.subset,
    edges.edge as relation,
    edges.relation as "group",
    case when lifts.is_reportable then lifts.ws_lift end as scene_only_lift,
    fits.slope as twoway_fe_slope,
    fits.ci_low,
    fits.ci_high,
    fits.share_not_positive as p_boot_le0,
    responders.n_positive as responders_positive,
    responders.n_included as responders_total,
    case when lifts.subset = 'all' then responders.n_runs - responders.n_included end as responders_excluded,
    lifts.n
from metrics.pooled_lift as lifts
inner join responders using (run_group, subset, edge)
left join stats.controlled_lift as fits using (run_group, subset, edge)
inner join derived.edge_bits as edges using (edge)
where edges.is_joint and edges.variant = 'prespecified_s8'
order by lifts.subset, edges.position
