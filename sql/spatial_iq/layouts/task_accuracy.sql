-- The paper's task-accuracy table, for every group. Runs are ordered by adjusted Object Counting accuracy.
-- key: group, model, task
with measured as (
    select
        *,
        max(adjusted_accuracy) filter (task = 'main') over (partition by run_id) as headline
    from metrics.task_accuracy
)

select
    members.run_group as "group",
    members.model,
    members.display_name,
    tasks.paper_id as task,
    tasks.task as source_task,
    tasks.name as task_name,
    measured.accuracy,
    measured.n_correct,
    measured.n - measured.n_correct as n_incorrect,
    measured.n,
    macros.binomial_se(measured.n_correct, measured.n) as binom_se,
    macros.wilson_low(measured.n_correct, measured.n) as ci_low_wilson,
    macros.wilson_high(measured.n_correct, measured.n) as ci_high_wilson,
    measured.chance as chance_level,
    measured.adjusted_accuracy as chance_adjusted_accuracy,
    macros.chance_adjust(ci_low_wilson, measured.chance) as chance_adjusted_ci_low,
    macros.chance_adjust(ci_high_wilson, measured.chance) as chance_adjusted_ci_high,
    tests.p as above_chance_p,
    row_number() over (
        partition by members.run_group order by measured.headline desc, members.model asc, tasks.position asc
    ) as row_order
from derived.paper_runs as members
inner join measured on members.run_id = measured.run_id
inner join derived.task_bits as tasks on measured.task = tasks.task
left join stats.task_above_chance as tests on measured.run_id = tests.run_id and measured.task = tests.task
