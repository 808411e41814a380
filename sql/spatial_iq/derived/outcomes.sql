-- One row per run and scene: the sets of tasks that were scored and that were right, and the sum's parts.
-- The residual is the error in the total less the errors in its visible and hidden parts. It is NULL
-- unless all six numbers exist. Of a scene's repeats, this reads the first.
-- key: run_id, item_id
-- stored: per run
with current_responses as not materialized (
    select responses.* replace (macros.first_score(score, n_repeats, first_score) as score)
    from raw.responses
    inner join raw.runs on responses.run_id = runs.run_id
    where responses.run_id in $runs and runs.is_current and runs.benchmark = 'spatial_iq'
),

sets as (
    select
        run_id,
        item_id,
        bit_or(case when score is not null then tasks.task_set else 0 end) as scored,
        bit_or(case when score = 1 then tasks.task_set else 0 end) as correct
    from current_responses
    inner join derived.task_bits as tasks using (task)
    group by all
),

numbers as (
    select
        run_id,
        item_id,
        task,
        score,
        macros.as_number(prediction) as said,
        macros.as_number(truth) as truth
    from current_responses
    where task in ('main', 'task5', 'task8')
),

sums as (
    select
        run_id,
        item_id,
        max(score) filter (task = 'main')::integer as total_score,
        max(score) filter (task = 'task5')::integer as visible_score,
        max(score) filter (task = 'task8')::integer as hidden_score,
        max(said) filter (task = 'main') as predicted_total,
        max(said) filter (task = 'task5') + max(said) filter (task = 'task8') as predicted_parts,
        -- Rounded so that decimal answers such as 11.6 = 10.5 + 1.1 add up.
        round(
            max(said - truth) filter (task = 'main')
            - max(said - truth) filter (task = 'task5')
            - max(said - truth) filter (task = 'task8'),
            9
        ) as residual
    from numbers
    group by all
)

select * from sets
left join sums using (run_id, item_id)
