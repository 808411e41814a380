-- One row per subset of the text group, edge and scene: counts over the runs that have all the edge's tasks scored.
-- `varies` says whether any prerequisite is right in one of those runs and wrong in another.
-- key: subset, edge, item_id
-- stored: per group
select
    members.run_group,
    members.subset,
    scores.edge,
    scores.item_id,
    bit_or(scores.prerequisites_right) != bit_and(scores.prerequisites_right) as varies,
    count(*) as n,
    count(*) filter (scores.met = 1) as n_met,
    count(*) filter (scores.dependent = 1) as n_dependent,
    count(*) filter (scores.met = 1 and scores.dependent = 1) as n_both
from metrics.subset_runs as members
inner join metrics.scene_edges as scores on members.run_id = scores.run_id
group by all
