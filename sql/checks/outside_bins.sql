-- Items outside every bin of a factor are left out of that factor's tables and figures.
-- A warning for any such item.
-- gravity: 4
-- effect: The accuracy stands, but that factor's levels do not add up to it.
-- remedy: Widen the bins in the benchmark's definition, or correct the values.
-- key: run_id, detail
select
    run_items.run_id,
    null::varchar as task,
    'warning' as severity,
    format('{} is outside every bin in {:,} of its {}s', levels.factor, count(*), benchmarks.item_noun) as detail
from derived.item_levels as levels
inner join raw.run_items on levels.item_id = run_items.item_id
inner join definitions.benchmarks on levels.benchmark = benchmarks.benchmark
semi join core.runs on run_items.run_id = runs.run_id
where levels.level is null
group by run_items.run_id, levels.factor, benchmarks.item_noun
