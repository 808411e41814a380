-- How far a run's numbers are from the truth, on each task that is answered with one. Other answers are left out.
-- key: run_id, task
-- stored: per run
with answers as not materialized (
    select scores.*
    from derived.scores
    semi join derived.run_tasks as tasks
        on scores.run_id = tasks.run_id and scores.task = tasks.task and tasks.answer = 'number'
),

-- Few answers differ, so each is parsed once. Decimals add up the same in any order.
errors as (
    select
        run_id,
        prediction,
        truth,
        (macros.as_number(prediction) - macros.as_number(truth))::decimal(28, 6) as error
    from answers
    group by run_id, prediction, truth
),

clusters as (
    select
        answers.run_id,
        answers.task,
        answers.cluster_number,
        count(errors.error) as size,
        sum(errors.error)::double as signed,
        sum(abs(errors.error))::double as absolute,
        count(*) filter (errors.error < 0) as n_too_low,
        count(*) filter (errors.error > 0) as n_too_high,
        count(*) filter (abs(errors.error) = 1) as n_off_by_one
    from answers
    inner join errors
        on answers.run_id = errors.run_id and answers.prediction = errors.prediction and answers.truth = errors.truth
    group by all
    -- As a `where`, DuckDB would move this to the answers, and parse every one of them.
    having size > 0
),

cluster_histogram as (
    select
        * exclude (cluster_number, n_too_low, n_too_high, n_off_by_one),
        count(*) as frequency,
        sum(n_too_low) as n_too_low,
        sum(n_too_high) as n_too_high,
        sum(n_off_by_one) as n_off_by_one
    from clusters
    group by all
)

select
    run_id,
    task,
    sum(frequency * size)::bigint as n,
    sum(frequency)::bigint as n_clusters,
    macros.stable_sum(frequency * absolute) / n as mean_absolute_error,
    macros.clustered_se(size, absolute, frequency) as absolute_se,
    macros.stable_sum(frequency * signed) / n as bias,
    macros.clustered_se(size, signed, frequency) as bias_se,
    sum(n_too_low)::bigint as n_too_low,
    sum(n_too_high)::bigint as n_too_high,
    sum(n_off_by_one)::bigint as n_off_by_one
from cluster_histogram
group by run_id, task
