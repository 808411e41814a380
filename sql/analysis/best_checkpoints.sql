-- The best step of each family of checkpoints and of each recipe, with its held-out score.
-- That is what choosing by this benchmark really gives.
-- A recipe chooses on its mean over seeds, among the steps that all its seeds have.
-- A step that is partial beside the line's others is passed over. In a tie the best is the earliest.
-- key: benchmark, kind, name, modality, condition, n_choices, step_unit, task
with arms as (
    select
        run_id,
        run_id as arm_id,
        1 as n_seeds,
        'family' as kind
    from core.runs
    union all
    select
        run_id,
        arm_id,
        n_seeds,
        'recipe' as kind
    from derived.recipe_runs
    where is_common_step and not repeats_a_seed and (starts_recipe or not is_apart)
),

members as (
    select
        arms.*,
        runs.benchmark,
        case when arms.kind = 'family' then runs.family else runs.recipe end as name,
        runs.modality,
        runs.condition,
        runs.n_choices,
        runs.step_unit,
        runs.step,
        case when arms.kind = 'family' then runs.model end as model,
        dense_rank() over (
            order by runs.benchmark, arms.kind, name, runs.modality, runs.condition, runs.n_choices, runs.step_unit
        ) as line_id
    from arms
    inner join core.runs on arms.run_id = runs.run_id
    where runs.step is not null
),

steps as (
    select distinct
        * exclude (run_id),
        dense_rank() over (partition by line_id order by step, model) as position
    from members
),

seeds as (
    select distinct
        run_id,
        arm_id,
        n_seeds
    from members
),

seed_units as (  -- noqa: ST03
    select
        units.*,
        seeds.arm_id,
        seeds.n_seeds
    from derived.score_units as units
    inner join seeds on units.run_id = seeds.run_id
),

units as (
    select
        units.*,
        steps.line_id,
        steps.position
    from macros.arm_units('seed_units') as units
    inner join steps on units.run_id = steps.arm_id
),

totals as (  -- noqa: ST03
    select
        * exclude (item_id, task, score, seed_scores, cluster_number, position),
        line_id as subject,
        0 as cluster_number,
        is_stratified as is_zero_filled,
        count(*) as size,
        macros.arm_sum(score, seed_scores) as total
    from units
    group by all
),

line_sizes as (
    select
        members.line_id,
        responses.task,
        count(distinct responses.item_id) as n_items
    from raw.responses
    inner join members on responses.run_id = members.run_id
    group by all
),

-- A run may be on two lines, and has a coverage on each.
parts as (  -- noqa: ST03
    select
        parts.* exclude (run_id),
        { 'run_id': members.run_id, 'line_id': members.line_id } as run_id,
        coalesce(run_tasks.n, 0) as n,
        line_sizes.n_items
    from members
    inner join derived.score_tasks as parts on members.run_id = parts.run_id
    left join line_sizes on members.line_id = line_sizes.line_id and parts.task = line_sizes.task
    left join derived.run_tasks on parts.run_id = run_tasks.run_id and parts.task = run_tasks.task
),

coverages as (
    select
        members.line_id,
        members.arm_id,
        shares.score_id,
        benchmarks.full_coverage,
        min(least(shares.item_share, own.weight_share)) as coverage,
        bool_or(macros.is_partial(shares.item_share, benchmarks.full_coverage, own.lacking_tasks)) as is_partial
    from macros.item_shares('parts') as shares
    inner join members on shares.run_id.run_id = members.run_id and shares.run_id.line_id = members.line_id
    inner join stats.accuracy_intervals as own on members.run_id = own.run_id and shares.score_id = own.task
    inner join definitions.benchmarks on members.benchmark = benchmarks.benchmark
    group by all
),

scores as (
    select
        steps.*,
        coverages.* exclude (line_id, arm_id),
        means.mean as accuracy
    from steps
    inner join coverages on steps.line_id = coverages.line_id and steps.arm_id = coverages.arm_id
    inner join macros.means('totals') as means
        on steps.arm_id = means.run_id and steps.line_id = means.subject and coverages.score_id = means.score_id
),

candidates as (
    select * from scores
    window line as (partition by line_id, score_id)
    qualify not is_partial or (bool_and(is_partial) over line and coverage >= full_coverage * max(coverage) over line)
),

step_units as (  -- noqa: ST03
    select units.* from units
    semi join candidates using (line_id, score_id, position)
),

highest as (
    select
        *,
        count(*) over line as n_steps
    from candidates
    window line as (partition by line_id, score_id)
    qualify accuracy > max(accuracy) over line - 1e-12
)

select
    highest.benchmark,
    highest.kind,
    highest.name,
    highest.modality,
    highest.condition,
    highest.n_choices,
    highest.step_unit,
    score_id as task,
    highest.n_seeds,
    highest.n_steps,
    highest.step as best_step,
    highest.accuracy,
    held.held_out_accuracy
from highest
left join macros.held_out('step_units') as held using (line_id, score_id)
qualify highest.position = min(highest.position) over (partition by line_id, score_id)
order by line_id, score_id
