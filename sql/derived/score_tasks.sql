-- Every score that can be asked of a run, with the tasks that go into it. A task's score is made of itself alone.
-- The tasks of one stratum are pooled. `weight` is the term's, and `macros.strata` shares it among its strata.
-- Two runs share a stratum's number only if they make the score in the same way.
-- key: run_id, score_id, term, task
-- stored: whole
with known as (
    select * from derived.known_tasks
),

-- A harness that scores its headline all or nothing does the same for each task.
grouped_runs as (
    select distinct
        run_id,
        grouped_by
    from derived.run_terms
    where rule != '' and grouped_by is not null
),

parts as (
    select
        terms.run_id,
        terms.benchmark,
        terms.composite as score_id,
        known.task,
        terms.term::integer as term,
        terms.rule,
        case when terms.mean = 'tasks' then known.task end as stratum_task,
        terms.weight,
        terms.grouped_by,
        terms.is_stratified,
        terms.is_chance_adjusted,
        true as is_composite
    from derived.run_terms as terms
    inner join known on terms.run_id = known.run_id and not known.is_composite
    where coalesce(list_contains(terms.tasks, known.task), known.is_counted)
    union all by name
    select
        known.run_id,
        sets.benchmark,
        known.task as score_id,
        known.task,
        0 as term,
        coalesce(grouped_runs.grouped_by, '') as rule,
        1 as weight,
        grouped_runs.grouped_by,
        false as is_stratified,
        false as is_chance_adjusted,
        false as is_composite
    from known
    inner join derived.item_sets as sets on known.run_id = sets.run_id
    left join grouped_runs on known.run_id = grouped_runs.run_id and known.is_counted
    where known.is_loaded
),

numbered as (
    select
        parts.* exclude (rule, stratum_task),
        (dense_rank() over (
            partition by parts.benchmark, parts.score_id order by parts.rule, parts.term, parts.stratum_task
        ))::integer as stratum,
        -- One split of a harness's benchmark does not get a composite that needs another split's tasks.
        not benchmarks.has_harness_runs or parts.score_id in ('overall', benchmarks.headline_task)
        or bool_or(tasks.task is not null) over (
            partition by parts.run_id, parts.score_id, parts.term, parts.stratum_task
        ) as is_possible
    from parts
    inner join definitions.benchmarks on parts.benchmark = benchmarks.benchmark
    left join derived.run_tasks as tasks on parts.run_id = tasks.run_id and parts.task = tasks.task
)

select
    * exclude (is_possible),
    is_stratified or min(stratum) over score < max(stratum) over score as is_weighted
from numbered
window score as (partition by run_id, score_id)
qualify bool_and(is_possible) over score
