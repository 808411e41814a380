-- Scores made of several tasks: their items pooled, or with weights their means added up. Benchmarks add the rows.
-- Weights assume that no cluster has items in two of the tasks.
select
    null::varchar as benchmark,
    null::varchar as composite,
    null::varchar as task,
    null::double as weight
where false
