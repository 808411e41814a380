-- The line and the arm that each current run belongs to.
-- key: run_id
select
    run_id,
    line_id,
    arm_id,
    seed_name,
    is_apart,
    starts_recipe,
    repeats_a_seed,
    is_last_common_step
from derived.recipe_runs
