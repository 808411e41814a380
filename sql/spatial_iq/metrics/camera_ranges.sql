-- The levels of each camera factor that occur anywhere in a run.
-- key: run_id, factor
-- stored: per run
select
    outcomes.run_id,
    levels.factor_number,
    levels.factor,
    count(distinct levels.level) as n_levels,
    min(levels.level) as low_level,
    max(levels.level) as high_level
from derived.outcomes
inner join derived.camera_levels as levels on outcomes.item_id = levels.item_id
group by all
