-- The terms of each run's composites. They are its benchmark's, but `overall` is the average that the run's harness
-- took, unless the definition gives another. `rule` is the same for runs whose composite is made in the same way.
-- key: run_id, composite, term
-- stored: whole
with runs as (
    select
        runs.run_id,
        runs.benchmark,
        case when not benchmarks.defines_overall then evaluations.terms end as own_terms
    from core.runs
    inner join definitions.benchmarks on runs.benchmark = benchmarks.benchmark
    left join raw.evaluations on runs.run_id = evaluations.run_id
),

own as (
    select
        run_id,
        benchmark,
        md5(own_terms::varchar) as rule,
        unnest(from_json(own_terms, '["json"]')) as entry,
        generate_subscripts(from_json(own_terms, '["json"]'), 1) as term
    from runs
)

select
    runs.run_id,
    terms.*,
    '' as rule
from runs
inner join definitions.terms on runs.benchmark = terms.benchmark
where runs.own_terms is null or terms.composite != 'overall'
union all by name
select
    * exclude (entry),
    'overall' as composite,
    (entry ->> 'weight')::double as weight,
    entry ->> 'mean' as mean,
    from_json(entry -> 'tasks', '["varchar"]') as tasks,
    entry ->> 'grouped_by' as grouped_by,
    false as is_stratified,
    false as is_chance_adjusted
from own
