-- The held-out score of each line on $task. Each of $runs is a seed of the arm at the same place in $arms.
-- $steps lists the arms that may be chosen, in order, and $lines gives the line of each.
-- key: line_id
with seed_units as (  -- noqa: ST03
    select
        units.*,
        members.arm_id,
        members.n_seeds
    from derived.score_units as units
    inner join macros.arm_members($arms, $runs) as members on units.run_id = members.run_id
    where units.run_id in $runs and units.score_id = $task
),

steps as (
    select
        unnest($steps) as run_id,
        unnest($lines) as line_id,
        unnest(range(len($steps))) as position
),

step_units as (  -- noqa: ST03
    select * from macros.arm_units('seed_units') as units
    inner join steps using (run_id)
)

select
    line_id,
    held_out_accuracy
from macros.held_out('step_units')
