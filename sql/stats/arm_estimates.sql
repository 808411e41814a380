-- The score of each step of a recipe that has several seeds, with Student's t for its interval.
-- key: arm_id, task
-- stored: per arm
-- method: critical_t
with seed_units as (  -- noqa: ST03
    select
        units.*,
        members.arm_id,
        members.n_seeds
    from derived.score_units as units
    inner join derived.recipe_runs as members on units.run_id = members.run_id
    where members.arm_id in $arms and not members.repeats_a_seed
),

units as (  -- noqa: ST03
    select * from macros.arm_units('seed_units')
)

select
    * exclude (run_id, score_id),
    run_id as arm_id,
    score_id as task,
    df as arm_df
from macros.arm_estimates('units')
