-- Student's t for a 95% interval, for every number of degrees of freedom that an estimate can have.
-- A stratified composite can have more than there are clusters, but not more than it has responses.
-- key: df
-- stored: whole
-- method: critical_t
with limits as (
    select max(cluster_number) as n from derived.items
    union all
    select count(distinct cluster) as n from raw.measures
    union all
    select sum(n_items)::bigint as n from derived.task_sizes
    where benchmark in (
        select terms.benchmark from definitions.terms
        where terms.is_stratified
    )
)

select unnest(range(1, max(n))) as df from limits
