-- The units of `derived.score_units`, by accuracy and by each measure of repeats that the score allows.
-- For an item with n repeats of which c score 1, pass@k is 1 - C(n - c, k) / C(n, k), as in Chen et al. (2021), and
-- all-of-k is C(c, k) / C(n, k). An item with under k repeats has neither. A measure that takes no k has a k of 1.
-- Always filter on `is_accuracy` too. It is a constant in each half, so DuckDB then leaves the other half unread.
-- key: measure, k, run_id, score_id, stratum, item_id, task
with measures as (
    select
        run_id,
        score_id,
        measure,
        has_repeats,
        unnest(range(1, most_k + 1)) as k
    from derived.score_measures
    where obstacle is null
)

select
    *,
    true as is_accuracy,
    'accuracy' as measure,
    1 as k,
    false as has_repeats
from derived.score_units
union all by name
select
    repeats.run_id,
    parts.score_id,
    parts.term,
    parts.stratum,
    parts.weight,
    parts.is_stratified,
    repeats.item_id,
    repeats.task,
    items.cluster_number,
    case measures.measure
        when 'pass_at_k' then 1 - macros.all_drawn(repeats.n_repeats - repeats.total, repeats.n_repeats, measures.k)
        when 'all_of_k' then macros.all_drawn(repeats.total, repeats.n_repeats, measures.k)
        else repeats.majority
    end as score,
    false as is_accuracy,
    measures.measure,
    measures.k,
    measures.has_repeats
from derived.item_repeats as repeats
inner join derived.items on repeats.item_id = items.item_id
inner join derived.score_tasks as parts on repeats.run_id = parts.run_id and repeats.task = parts.task
inner join measures on parts.run_id = measures.run_id and parts.score_id = measures.score_id
where measures.k <= repeats.n_repeats
