-- The trivial baseline of each score: guessing where chance is known, or else always giving the commonest true answer.
-- A composite's is the same composite of its tasks' baselines, and is NULL if one of those is,
-- unless the definition states the composite's chance. A chance-adjusted composite's is 0.
-- `chance` is the baseline where all of it is guessing. `answer` is the constant answer, where there is just one.
-- key: run_id, task
-- stored: whole
with parts as (
    select
        tasks.run_id,
        parts.score_id,
        parts.term,
        parts.stratum,
        parts.weight,
        tasks.n as size,
        case when parts.is_chance_adjusted then 0 else chances.chance end as chance,
        case when parts.is_chance_adjusted then 0 else coalesce(chances.chance, truths.share) end as baseline,
        truths.answer
    from derived.run_tasks as tasks
    inner join derived.score_tasks as parts on tasks.run_id = parts.run_id and tasks.task = parts.task
    left join metrics.task_chances as chances on tasks.run_id = chances.run_id and tasks.task = chances.task
    left join metrics.commonest_truths as truths on tasks.run_id = truths.run_id and tasks.task = truths.task
    where tasks.n > 0 and parts.grouped_by is null
    union all by name
    select
        run_id,
        score_id,
        term,
        stratum,
        weight,
        chance,
        chance as baseline,
        null as answer,
        count(*) as size
    from derived.all_or_nothing_scores
    group by all
),

totals as (  -- noqa: ST03
    select
        *,
        null::integer as subject,
        false as is_stratified,
        false as is_zero_filled,
        0 as cluster_number,
        size * baseline as total
    from parts
),

computed as (
    select
        run_id,
        score_id as task,
        -- The mean of equal baselines is that baseline exactly, with no rounding error.
        case when min(parts.baseline) = max(parts.baseline) then min(parts.baseline) else means.mean end as baseline,
        case
            when count(parts.chance) < count(*) then null
            when min(parts.chance) = max(parts.chance) then min(parts.chance)
            else means.mean
        end as chance,
        case when count(parts.answer) = count(*) and min(parts.answer) = max(parts.answer) then min(parts.answer) end
            as answer
    from parts
    inner join macros.means('totals') as means using (run_id, score_id)
    group by run_id, score_id, means.mean
    having count(parts.baseline) = count(*)
)

select * from computed
union all by name
select
    runs.run_id,
    tasks.task,
    tasks.chance as baseline,
    tasks.chance,
    null as answer
from core.runs
inner join definitions.tasks on runs.benchmark = tasks.benchmark
anti join computed on runs.run_id = computed.run_id and tasks.task = computed.task
where tasks.is_composite and tasks.chance is not null
