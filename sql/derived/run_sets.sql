-- One row per run and set of items that must all be right, in a composite that is all or nothing.
-- A set is named by its first item. An item in no set stands alone. Of an item's repeats, the first is judged.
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
        case
            when parts.grouped_by = 'cluster' then items.cluster_number::varchar
            else coalesce('set ' || macros.attribute_of(run_items.attributes, parts.grouped_by), 'item ' || item_number)
        end as set_name,
        coalesce(
            macros.first_score(responses.score, responses.n_repeats, responses.first_score),
            case when benchmarks.counts_blank_as_wrong then 0 end
        ) as item_score,
        coalesce(tasks.chance, macros.one_over(macros.attribute_of(run_items.attributes, tasks.chance_attribute)))
            as chance
    from derived.run_tasks as tasks
    inner join derived.score_tasks as parts on tasks.run_id = parts.run_id and tasks.task = parts.task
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
    set_name,
    count(*) as n_members,
    count(item_score) as n_scored,
    arg_min(item_id, item_number) as item_id,
    bool_and(item_score = 1)::double as score,
    case when count(chance) = count(*) then list_product(list(chance order by chance)) end as chance
from members
group by run_id, score_id, term, stratum, weight, is_stratified, set_name
