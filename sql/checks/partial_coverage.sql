-- The run lacks items or tasks that other runs have.
-- A warning for a run, task or composite that is partial, as `macros/is_partial.sql` defines it, unless
-- `unscored_items` warns of it. Also for lacking a task that most like runs have, unless that is optional.
-- gravity: 2
-- effect: Its accuracy is of other questions than theirs. A score that lacks much is marked as partial, and not
-- effect: ranked.
-- remedy: Load the missing shard or task, or correct the task's name. Until then, `spatialiq compare` uses what two
-- remedy: runs share.
-- key: run_id, task
with scores as (
    select
        scores.*,
        whole.is_partial as is_run_partial
    from stats.accuracy_intervals as scores
    inner join metrics.item_coverage as whole on scores.run_id = whole.run_id
),

required_tasks as (
    select
        run_id,
        task
    from derived.usual_tasks
    inner join derived.known_tasks as known using (run_id, task)
    inner join metrics.item_coverage as whole using (run_id)
    inner join derived.item_sets using (run_id)
    left join definitions.tasks as listed using (benchmark, task)
    where known.is_counted and listed.is_optional is not true and not whole.is_partial
),

-- A task needs no warning of its own if the run has it, or if another warning names it.
accounted_for as (
    select
        run_id,
        unnest(scored_tasks || lacking_tasks) as task
    from scores
    union all
    select
        run_id,
        task
    from metrics.answer_counts
    where n_answers > 0
),

findings as (
    select
        run_id,
        null::varchar as task,
        format('has {:,} of the {:,} items that are loaded ({})', n_items, n_loaded, macros.percent(n_items / n_loaded))
            as detail
    from metrics.item_coverage
    where is_partial
    union all
    select
        run_id,
        task,
        format(
            'lacks {}, and so has {}',
            array_to_string(lacking_tasks[:4], ', ') || case when len(lacking_tasks) > 4 then ' and more' else '' end,
            case
                when weight_share < 1 then macros.percent(weight_share) || ' of the weight'
                else macros.percent(item_share) || ' of the items'
            end
        ) as detail
    from scores
    where len(lacking_tasks) > 0 and (weight_share < 1 or not is_run_partial)
    union all
    select
        run_id,
        task,
        format('is scored on {:,} items, {} of those loaded', scores.n, macros.percent(scores.item_share)) as detail
    from scores
    inner join metrics.answer_counts as counts using (run_id, task)
    where
        scores.is_partial and not scores.is_run_partial and len(scores.lacking_tasks) = 0
        and (counts.n_unscored < 0.01 * counts.n_items or counts.n_counted = counts.n_samples)
    union all
    select
        run_id,
        task,
        'has no score on this task' as detail
    from required_tasks
    anti join accounted_for using (run_id, task)
)

select
    run_id,
    task,
    'warning' as severity,
    detail
from findings
