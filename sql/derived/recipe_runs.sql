-- Which runs are seeds of one recipe. A line is a recipe's runs that were asked alike, and an arm is one step of it.
-- A family without a seed counts as a seed of its own. But beside numbered seeds, one that is named just like the
-- recipe is something else, such as the base model, and `is_apart` on a line of its own.
-- If it comes before all their steps, it is where they started from, and `starts_recipe`.
-- An arm of one run has that run's id, and any other the negative of its first run's. A recipe's bare name means its
-- last common step, which it lacks if its seeds have both steps and epochs in common.
-- key: run_id
-- stored: whole
with seeds as (
    select
        run_id,
        step,
        step_unit,
        { 'benchmark': benchmark, 'recipe': recipe, 'modality': modality, 'condition': condition, 'n': n_choices }
            as line,
        coalesce(seed::varchar, family) as seed_name,
        seed is null and (family = recipe or base_model = recipe) and count(seed) over (partition by line) > 0
            as is_apart
    from core.runs
),

arms as (
    select
        * exclude (line),
        coalesce(is_apart and step < min(step) filter (not is_apart) over (partition by line, step_unit), false)
            as starts_recipe,
        min(run_id) over whole_line as line_id,
        min(run_id) over arm * case when count(*) over arm > 1 then -1 else 1 end as arm_id,
        count(distinct seed_name) over arm as n_seeds,
        count(*) over arm > n_seeds as repeats_a_seed,
        n_seeds = count(distinct seed_name) over whole_line as is_common_step
    from seeds
    window
        whole_line as (partition by line, is_apart),
        arm as (partition by line, is_apart, step_unit, step)
)

select
    *,
    is_common_step
    and count(distinct step_unit) filter (is_common_step) over whole_line < 2
    and coalesce(step, -1) = max(coalesce(step, -1)) filter (is_common_step) over whole_line as is_last_common_step
from arms
window whole_line as (partition by line_id)
