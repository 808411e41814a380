-- Each relation of the hierarchy scored in both of the paper's directions, from its two single edges.
-- Forward is the chance-adjusted mean of the defined edges. Backward pools the edges of the referential
-- chain; elsewhere it is their mean, and needs both.
-- key: run_id, relation
select
    counts.run_id,
    edges.relation,
    macros.chance_adjust(macros.stable_sum(counts.forward) / count(counts.forward), runs.chance) as forward,
    case
        when edges.relation = 'Internal Referential Chain'
            then macros.ratio(sum(counts.n_both), sum(counts.n_dependent))
        when count(counts.backward) = 2 then macros.stable_sum(counts.backward) / 2
    end as backward
from metrics.edge_counts as counts
inner join derived.edge_bits as edges on counts.edge = edges.edge
inner join core.runs on counts.run_id = runs.run_id
where not edges.is_joint
group by counts.run_id, edges.relation, runs.chance
