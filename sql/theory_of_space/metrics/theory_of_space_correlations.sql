-- Pearson's r over scenes, between how right the last map is and each score.
-- key: run_id, field
with scenes as (
    select
        run_id,
        field,
        -- Measured from the smallest, so that a constant has a variance of exactly 0.
        map_correctness - min(map_correctness) over (partition by run_id, field) as x,
        value - min(value) over (partition by run_id, field) as y
    from derived.theory_of_space_maps
)

select
    run_id,
    field,
    count(*) as n,
    macros.correlation(x, y) as r
from scenes
group by run_id, field
