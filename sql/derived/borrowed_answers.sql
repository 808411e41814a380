-- The same as `derived.answers`, for the responses that keep no truth, with the truth that like runs agree on.
-- It is NULL where they give none or several. Letters are not lent if each run has its options shuffled anew.
-- key: run_id, task, score, prediction, truth, label, has_reply
-- stored: per group
with tasks as (
    select
        members.run_group,
        members.run_id,
        coalesce(members.n_choices, 0) as n_choices,
        answers.task,
        benchmarks.counts_blank_as_wrong,
        count(answers.truth) > 0 as can_lend,
        bool_or(
            answers.truth is null and answers.is_counted
            and (
                coalesce(run_tasks.answer in ('number', 'text'), false)
                or (answers.prediction is not null and not benchmarks.has_shuffled_options)
            )
        ) as must_borrow
    from derived.group_runs as members
    inner join definitions.benchmarks on members.benchmark = benchmarks.benchmark
    inner join derived.answers on members.run_id = answers.run_id
    inner join derived.run_tasks on answers.run_id = run_tasks.run_id and answers.task = run_tasks.task
    where members.is_modality and members.run_group in $groups
    group by members.run_group, members.run_id, members.n_choices, answers.task, benchmarks.counts_blank_as_wrong
    window alike as (partition by members.run_group, members.n_choices, answers.task)
    qualify bool_or(can_lend) over alike and bool_or(must_borrow) over alike
),

-- Usually there are none. Without this step DuckDB would put every response in memory to find that out.
concerned as not materialized (
    select responses.*
    from raw.responses
    where list_contains((select list(distinct tasks.run_id) from tasks), responses.run_id)
),

known as (
    select
        tasks.run_group,
        tasks.n_choices,
        responses.item_id,
        responses.task,
        case
            when macros.answer_key(min(responses.truth)) = macros.answer_key(max(responses.truth))
                then min(responses.truth)
        end as truth
    from tasks
    inner join concerned as responses on tasks.run_id = responses.run_id and tasks.task = responses.task
    where tasks.can_lend
    group by tasks.run_group, tasks.n_choices, responses.item_id, responses.task
)

select
    run_group,
    run_id,
    task,
    macros.first_score(responses.score, responses.n_repeats, responses.first_score) as score,
    responses.prediction,
    known.truth,
    responses.label,
    responses.reply is not null as has_reply,
    count(*) as n
from tasks
inner join concerned as responses using (run_id, task)
left join known using (run_group, n_choices, item_id, task)
where tasks.must_borrow and responses.truth is null and (responses.score is not null or tasks.counts_blank_as_wrong)
group by all
