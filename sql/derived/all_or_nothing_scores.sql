-- One row per run and set of items that must all be right, in a composite that is all or nothing.
-- A set is named by its first item. One with a blank score is left out, and an item in no set stands alone.
-- key: run_id, score_id, stratum, item_id
-- stored: per run
with members as (
    select
        responses.run_id,
        parts.score_id,
        parts.term,
        parts.stratum,
        parts.weight,
        parts.is_stratified,
        responses.item_id,
        items.item_number,
        items.cluster_number,
        case
            when parts.grouped_by = 'cluster' then items.cluster_number::varchar
            else macros.attribute_of(run_items.attributes, parts.grouped_by)
        end as set_name,
        coalesce(responses.score, case when benchmarks.counts_blank_as_wrong then 0 end) as item_score,
        coalesce(tasks.chance, macros.one_over(macros.attribute_of(run_items.attributes, tasks.chance_attribute)))
            as chance
    from derived.run_tasks as tasks
    inner join derived.score_tasks as parts on tasks.benchmark = parts.benchmark and tasks.task = parts.task
    inner join definitions.benchmarks on tasks.benchmark = benchmarks.benchmark
    inner join raw.responses on tasks.run_id = responses.run_id and tasks.task = responses.task
    inner join raw.run_items on responses.run_id = run_items.run_id and responses.item_id = run_items.item_id
    inner join derived.items on responses.item_id = items.item_id
    where parts.grouped_by is not null
)

select
    run_id,
    score_id,
    term,
    stratum,
    weight,
    is_stratified,
    arg_min(item_id, item_number) as item_id,
    arg_min(cluster_number, item_number) as cluster_number,
    bool_and(item_score = 1)::double as score,
    case when count(chance) = count(*) then list_product(list(chance order by chance)) end as chance
from members
group by
    run_id, score_id, term, stratum, weight, is_stratified, set_name, case when set_name is null then item_id end
having count(item_score) = count(*)
