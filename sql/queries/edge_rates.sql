-- Both conditional rates of each edge in $runs, in the order of the edges.
-- key: run_id, prerequisite, dependent, conditional
select
    rates.run_id,
    rates.prerequisite,
    rates.dependent,
    rates.conditional,
    rates.n_both,
    rates.n,
    rates.rate,
    rates.ci_low,
    rates.ci_high
from analysis.hierarchy as rates
inner join definitions.edges on rates.benchmark = edges.benchmark and rates.edge = edges.edge
where rates.run_id in $runs
order by rates.run_id, edges.position, rates.conditional
