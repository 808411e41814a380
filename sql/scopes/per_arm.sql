-- The stored rows of an arm with several seeds are computed again when a run joins it, leaves it or changes.
-- key: arm_id, run_id
select
    members.arm_id,
    members.repeats_a_seed,
    inputs.*
from derived.recipe_runs as members
inner join derived.run_inputs as inputs on members.run_id = inputs.run_id
where members.n_seeds > 1
