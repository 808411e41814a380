-- How far a text run's counts are from the truth, per task, over the scored answers that are numbers.
-- stored: per run
with errors as (
    select distinct
        prediction,
        truth,
        -- Decimals add up the same in any order.
        (prediction_number - truth_number)::decimal(28, 6) as error
    from derived.answers
    where error is not null
),

clusters as (
    select
        responses.run_id,
        responses.task,
        items.cluster_number,
        count(*) as size,
        sum(errors.error)::double as signed,
        sum(abs(errors.error))::double as absolute,
        count(*) filter (errors.error < 0) as n_too_low,
        count(*) filter (errors.error > 0) as n_too_high,
        count(*) filter (abs(errors.error) = 1) as n_off_by_one
    from raw.responses
    inner join core.runs on responses.run_id = runs.run_id
    inner join derived.items on responses.item_id = items.item_id
    inner join errors on responses.prediction = errors.prediction and responses.truth = errors.truth
    where runs.benchmark = 'spatial_iq' and runs.modality = 'text' and responses.score is not null
    group by all
),

kinds_of_cluster as (
    select
        * exclude (cluster_number, n_too_low, n_too_high, n_off_by_one),
        count(*) as times,
        sum(n_too_low) as n_too_low,
        sum(n_too_high) as n_too_high,
        sum(n_off_by_one) as n_off_by_one
    from clusters
    group by all
)

select
    run_id,
    task,
    sum(times * size)::bigint as n,
    sum(times)::bigint as n_clusters,
    macros.stable_sum(times * absolute) / n as mean_absolute_error,
    macros.clustered_se(size, absolute, times) as absolute_se,
    macros.stable_sum(times * signed) / n as bias,
    macros.clustered_se(size, signed, times) as bias_se,
    sum(n_too_low)::bigint as n_too_low,
    sum(n_too_high)::bigint as n_too_high,
    sum(n_off_by_one)::bigint as n_off_by_one
from kinds_of_cluster
group by run_id, task
