-- How many items or clusters a complete run has, for a split or for any. Benchmarks add the rows.
select
    null::varchar as benchmark,
    null::varchar as split,
    null::integer as n_items,
    null::integer as n_clusters
where false
