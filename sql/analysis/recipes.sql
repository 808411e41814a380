-- The score of each recipe at each step, as the mean over its seeds, with a 95% interval over both items and seeds.
-- It is on the items that all those seeds have scored, and is partial if any seed's score is.
-- A run with no seeds or steps is a recipe of its own.
-- The recipe's bare name means the step that `is_last_common_step`. A step with two runs of one seed has no row.
-- key: benchmark, recipe, modality, condition, n_choices, step_unit, step, seeds, task
with members as (
    select
        members.arm_id,
        runs.benchmark,
        runs.recipe,
        runs.modality,
        runs.condition,
        runs.n_choices,
        runs.step,
        runs.step_unit,
        own.task,
        own.position,
        members.n_seeds,
        members.is_last_common_step,
        string_agg(members.seed_name, ' ' order by runs.seed, members.seed_name) as seeds,
        bool_and(own.is_binary) as is_binary,
        bool_or(own.is_partial) as is_partial,
        min(own.lowest) as lowest
    from derived.recipe_runs as members
    inner join core.runs on members.run_id = runs.run_id
    inner join stats.accuracy_intervals as own on members.run_id = own.run_id
    where not members.repeats_a_seed
    group by all
),

arms as (
    select
        arms.* exclude (mean, arm_df, t),
        arms.mean as accuracy,
        arms.arm_df as df,
        members.is_binary and arms.se is null as is_wilson,
        macros.score_bound(is_wilson, arms.mean, arms.se, arms.n, arms.n_clusters, -arms.t) as ci_low,
        macros.score_bound(is_wilson, arms.mean, arms.se, arms.n, arms.n_clusters, arms.t) as ci_high
    from stats.arm_estimates as arms
    inner join members on arms.arm_id = members.arm_id and arms.task = members.task
    union all by name
    select
        run_id as arm_id,
        task,
        n,
        n_clusters,
        accuracy,
        se,
        se as se_items,
        df,
        ci_low,
        ci_high
    from stats.accuracy_intervals
)

select
    members.benchmark,
    members.recipe,
    members.modality,
    members.condition,
    members.n_choices,
    members.step,
    members.step_unit,
    members.task,
    members.n_seeds,
    members.seeds,
    arms.n,
    arms.n_clusters,
    arms.accuracy,
    arms.se,
    arms.se_items,
    arms.seed_sd,
    arms.df,
    macros.within_range(arms.ci_low, arms.accuracy, members.lowest, 1) as ci_low,
    macros.within_range(arms.ci_high, arms.accuracy, members.lowest, 1) as ci_high,
    members.is_partial,
    members.is_last_common_step
from members
inner join arms on members.arm_id = arms.arm_id and members.task = arms.task
order by
    members.benchmark, members.recipe, members.modality, members.condition, members.n_choices, members.step_unit,
    members.step, members.seeds, members.position, members.task
