-- The commonest true answer among a run's scored items, and how often it is right. A text run that keeps no
-- truths borrows those of the other text runs, if they cover all its items. Multiple-choice runs have no row.
-- stored: whole
with own as (
    select
        answers.run_id,
        parts.score_name as task,
        answers.truth,
        sum(answers.n) as n
    from derived.answers
    inner join core.runs on answers.run_id = runs.run_id
    inner join derived.task_parts as parts on runs.benchmark = parts.benchmark and answers.task = parts.task
    where answers.score is not null and runs.n_choices is null
    group by all
),

text_runs as (
    select run_id from core.runs
    where benchmark = 'spatial_iq' and modality = 'text'
),

lacking as (
    select
        run_id,
        task
    from own
    where run_id in (from text_runs)
    group by all
    having count(truth) = 0
),

wanted as (
    select
        responses.run_id,
        responses.item_id,
        responses.task
    from raw.responses
    semi join lacking on responses.run_id = lacking.run_id and responses.task = lacking.task
    where responses.score is not null
),

known as (
    select
        responses.item_id,
        responses.task,
        min(responses.truth) as truth
    from raw.responses
    semi join wanted on responses.item_id = wanted.item_id and responses.task = wanted.task
    where responses.run_id in (from text_runs)
    group by all
),

borrowed as (
    select
        wanted.run_id,
        wanted.task,
        known.truth,
        count(*) as n
    from wanted
    inner join known on wanted.item_id = known.item_id and wanted.task = known.task
    group by wanted.run_id, wanted.task, known.truth
    qualify bool_and(known.truth is not null) over (partition by wanted.run_id, wanted.task)
),

shares as (
    select
        run_id,
        task,
        -- 3 and 3.0 are one answer.
        coalesce(regexp_replace(macros.as_number(truth)::varchar, '[.]0$', ''), truth) as answer,
        sum(n) / sum(sum(n)) over (partition by run_id, task) as share
    from (
        from own
        union all
        from borrowed
    ) as truths
    where truth is not null
    group by run_id, task, answer
)

select * from shares
qualify row_number() over (partition by run_id, task order by share desc, answer asc) = 1
