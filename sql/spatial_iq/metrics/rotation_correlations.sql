-- The correlation between a mental-rotation task and each task, per text-group run. `naive` uses every
-- scene with both scored; `within_scene` only those where either task varies among the group's runs.
-- key: run_id, correlation_type, focus_task, task
-- stored: per group
with group_outcomes as (
    select
        members.run_group,
        outcomes.run_id,
        outcomes.scored,
        outcomes.correct,
        bit_or(outcomes.correct) over scene & bit_or(outcomes.scored - outcomes.correct) over scene as varying
    from derived.text_runs as members
    inner join derived.outcomes on members.run_id = outcomes.run_id
    window scene as (partition by members.run_group, outcomes.item_id)
),

pairs as (
    select
        group_outcomes.run_group,
        group_outcomes.run_id,
        focus.task as focus_task,
        other.task,
        macros.has_all(group_outcomes.correct, focus.task_set)::integer as x,
        macros.has_all(group_outcomes.correct, other.task_set)::integer as y,
        macros.has_any(group_outcomes.varying, focus.task_set | other.task_set) as varies,
        count(*) as n
    from group_outcomes
    inner join derived.task_bits as focus on macros.has_all(group_outcomes.scored, focus.task_set)
    inner join derived.task_bits as other on macros.has_all(group_outcomes.scored, other.task_set)
    where focus.task in ('task10', 'task11')
    group by all
)

select
    pairs.run_group,
    pairs.run_id,
    types.correlation_type,
    pairs.focus_task,
    pairs.task,
    sum(pairs.n)::bigint as n,
    case
        when pairs.focus_task != pairs.task then macros.weighted_corr(pairs.x, pairs.y, pairs.n)
    end as r
from pairs
inner join (values ('naive'), ('within_scene')) as types (correlation_type)
    on types.correlation_type = 'naive' or pairs.varies
group by pairs.run_group, pairs.run_id, types.correlation_type, pairs.focus_task, pairs.task
