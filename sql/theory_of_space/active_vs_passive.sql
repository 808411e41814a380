-- What a model gains or loses by exploring for itself: active less passive, on the scenes that both runs have.
-- Paired by scene, since the questions may differ. The intervals are not corrected for their number.
-- key: run_id, passive_run_id, task
-- table: Active against passive
with scenes as (
    select
        runs.run_id,
        runs.model,
        runs.modality,
        runs.condition['exploration'] as exploration,
        runs.condition['reasoning'] as reasoning,
        runs.condition['explorer'] as explorer,
        runs.condition['mode'] as mode,
        parts.score_id as task,
        responses.cluster,
        count(*) as n,
        macros.score_sum(responses.score) as total
    from core.responses
    inner join core.runs on responses.run_id = runs.run_id
    inner join derived.score_tasks as parts on runs.run_id = parts.run_id and responses.task = parts.task
    where responses.benchmark = 'theory_of_space'
    group by all
),

pairs as (
    select
        active.run_id,
        passive.run_id as passive_run_id,
        active.model,
        active.modality,
        active.reasoning,
        active.mode,
        passive.explorer,
        active.task,
        list([active.total, active.n, passive.total, passive.n]) as scenes,
        count(*) as n_scenes,
        sum(active.n) as n_active,
        sum(passive.n) as n_passive,
        macros.stable_sum(active.total) / sum(active.n) as active,
        macros.stable_sum(passive.total) / sum(passive.n) as passive
    from scenes as active
    inner join scenes as passive
        on
            (active.model, active.modality, active.reasoning) = (passive.model, passive.modality, passive.reasoning)
            and active.mode is not distinct from passive.mode
            and active.task = passive.task
            and active.cluster = passive.cluster
    where active.exploration = 'active' and passive.exploration = 'passive'
    group by all
),

-- Each scene's pull on the difference of the two pooled means.
estimates as (
    select
        * exclude (scenes, n_active, n_passive),
        list_sum(list_sort(list_transform(
            scenes, lambda s: pow((s[1] - active * s[2]) / n_active - (s[3] - passive * s[4]) / n_passive, 2)
        ))) as squares,
        case when n_scenes > 1 and squares > 1e-20 then sqrt(n_scenes / (n_scenes - 1) * squares) end as se
    from pairs
)

select
    estimates.* exclude (squares, se),
    active - passive as difference,
    estimates.se,
    macros.within_range(difference - critical.t * se, difference, -1, 1) as ci_low,
    macros.within_range(difference + critical.t * se, difference, -1, 1) as ci_high
from estimates
left join stats.critical_values as critical on estimates.n_scenes - 1 = critical.df
left join definitions.tasks on estimates.task = tasks.task and tasks.benchmark = 'theory_of_space'
order by model, modality, reasoning, mode nulls first, explorer, tasks.position, estimates.task
