-- Runs give different values for an attribute that the definition relies on, so they may not have had the same items.
-- A warning for any such item. It has no level of a factor, and a chance that differs is not adjusted for.
-- gravity: 2
-- effect: Those items have no level of that factor, and guessing may pay better in one run than in another.
-- remedy: Check that the runs give each question the same id, and correct the attribute.
-- key: run_id, detail
with relied_on as (
    select
        benchmark,
        factor as attribute
    from definitions.factors
    union
    select
        benchmark,
        chance_attribute as attribute
    from derived.run_tasks
)

select
    run_items.run_id,
    null::varchar as task,
    'warning' as severity,
    format('the runs differ on {} for {:,} of its {}s', attributes.attribute, count(*), benchmarks.item_noun) as detail
from derived.item_attributes as attributes
semi join relied_on on attributes.benchmark = relied_on.benchmark and attributes.attribute = relied_on.attribute
inner join raw.run_items on attributes.item_id = run_items.item_id
inner join definitions.benchmarks on attributes.benchmark = benchmarks.benchmark
semi join core.runs on run_items.run_id = runs.run_id
where attributes.value is null
group by run_items.run_id, attributes.attribute, benchmarks.item_noun
