-- The best step of each family of checkpoints, and of each recipe with several seeds, with the score that choosing it
-- by this benchmark really gives. A recipe chooses on its mean over seeds, among the steps that all its seeds have.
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
    where n_seeds > 1 and is_common_step and not repeats_a_seed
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

seed_units as (  -- noqa: ST03
    select
        units.*,
        members.arm_id,
        members.n_seeds
    from derived.score_units as units
    inner join members on units.run_id = members.run_id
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
        0 as subject,
        0 as cluster_number,
        is_stratified as is_zero_filled,
        count(*) as size,
        macros.arm_sum(score, seed_scores) as total
    from units
    group by all
),

line_sizes as (
    select
        line_id,
        score_id,
        stratum,
        count(distinct row(item_id, task)) as n_items
    from units
    group by all
),

parts as (  -- noqa: ST03
    select
        totals.*,
        totals.size as n,
        line_sizes.n_items
    from totals
    inner join line_sizes using (line_id, score_id, stratum)
),

lacking as (
    select
        members.arm_id as run_id,
        own.task as score_id,
        flatten(list(own.lacking_tasks)) as lacking_tasks,
        min(own.weight_share) as weight_share
    from members
    inner join stats.accuracy_intervals as own on members.run_id = own.run_id
    group by all
),

scores as (
    select
        steps.*,
        score_id,
        means.mean as accuracy,
        benchmarks.full_coverage,
        least(shares.item_share, lacking.weight_share) as coverage,
        macros.is_partial(shares.item_share, benchmarks.full_coverage, lacking.lacking_tasks) as is_partial
    from macros.means('totals') as means
    inner join macros.item_shares('parts') as shares using (run_id, score_id)
    inner join lacking using (run_id, score_id)
    inner join steps on means.run_id = steps.arm_id
    inner join definitions.benchmarks on steps.benchmark = benchmarks.benchmark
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
