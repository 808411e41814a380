-- The mean score of each run on each task and composite, with its clustered standard error.
-- A stratified composite has a row even when the run has none of its tasks, since each of those scores 0.
-- key: run_id, task
-- stored: per run
with totals as (  -- noqa: ST03
    select
        run_id,
        score_id,
        null::integer as subject,
        term,
        stratum,
        weight,
        is_stratified,
        is_stratified as is_zero_filled,
        cluster_number,
        count(*) as size,
        macros.score_sum(score) as total
    from derived.score_units
    group by all
),

scores as (
    select
        runs.run_id,
        parts.score_id,
        parts.is_composite,
        parts.is_stratified,
        not parts.is_weighted
        and bool_and(not parts.is_chance_adjusted and (parts.grouped_by is not null or tasks.is_binary)) as is_binary
    from core.runs
    inner join derived.score_tasks as parts on runs.run_id = parts.run_id
    left join derived.run_tasks as tasks on runs.run_id = tasks.run_id and parts.task = tasks.task
    where tasks.n > 0 or parts.is_stratified
    group by runs.run_id, parts.score_id, parts.is_composite, parts.is_stratified, parts.is_weighted
)

select
    scores.run_id,
    scores.score_id as task,
    scores.is_composite,
    scores.is_binary,
    coalesce(estimates.n, 0) as n,
    coalesce(estimates.n_clusters, 0) as n_clusters,
    estimates.df,
    coalesce(estimates.mean, 0) as accuracy,
    estimates.se
from scores
-- A score from 0 to 1 has a variance of at most a quarter.
left join macros.estimates('totals', 0.25) as estimates
    on scores.run_id = estimates.run_id and scores.score_id = estimates.score_id
where estimates.n > 0 or scores.is_stratified
