-- The units of a composite that is chance-adjusted. Their mean is sum(score - chance) / sum(1 - chance).
-- A run has none unless the chance of every item is known.
-- key: run_id, score_id, item_id, task
-- stored: per run
with items as (
    select
        scores.run_id,
        parts.score_id,
        scores.item_id,
        scores.task,
        scores.score,
        coalesce(tasks.chance, macros.one_over(macros.attribute_of(run_items.attributes, tasks.chance_attribute)))
            as chance
    from derived.score_tasks as parts
    inner join derived.run_tasks as tasks on parts.run_id = tasks.run_id and parts.task = tasks.task
    inner join derived.scores on parts.run_id = scores.run_id and parts.task = scores.task
    inner join raw.run_items on scores.run_id = run_items.run_id and scores.item_id = run_items.item_id
    where parts.is_chance_adjusted and scores.run_id in $runs and run_items.run_id in $runs
),

means as (
    select
        run_id,
        score_id,
        macros.unit_mean(chance) as mean_chance
    from items
    group by run_id, score_id
    having count(chance) = count(*)
)

select
    items.* exclude (score, chance),
    (items.score - items.chance) / (1 - means.mean_chance) as score,
    -means.mean_chance / (1 - means.mean_chance) as lowest_mean
from items
inner join means on items.run_id = means.run_id and items.score_id = means.score_id
