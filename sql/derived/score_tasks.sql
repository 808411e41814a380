-- Every score that can be asked for, with the tasks that go into it. A task's score is made of itself alone.
-- The tasks of one stratum are pooled. `weight` is the term's, and `macros.strata` shares it among its strata.
-- key: benchmark, score_id, term, task
-- stored: whole
with loaded as (
    select distinct
        benchmark,
        task
    from derived.task_sizes
),

known as (
    select
        benchmark,
        task,
        coalesce(listed.is_counted, true) as is_counted
    from loaded
    full outer join definitions.tasks as listed using (benchmark, task)
    where listed.is_composite is distinct from true
),

parts as (
    select
        terms.benchmark,
        terms.composite as score_id,
        known.task,
        terms.term::integer as term,
        (dense_rank() over (
            partition by terms.benchmark, terms.composite
            order by terms.term, case when terms.mean = 'tasks' then known.task end
        ))::integer as stratum,
        terms.weight,
        terms.grouped_by,
        terms.is_stratified,
        true as is_composite
    from definitions.terms
    inner join known on terms.benchmark = known.benchmark
    where coalesce(list_contains(terms.tasks, known.task), known.is_counted)
    union all
    select
        benchmark,
        task as score_id,
        task,
        0 as term,
        1 as stratum,
        1 as weight,
        null as grouped_by,
        false as is_stratified,
        false as is_composite
    from loaded
)

select
    *,
    is_stratified or max(stratum) over (partition by benchmark, score_id) > 1 as is_weighted
from parts
