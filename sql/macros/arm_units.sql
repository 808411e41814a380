-- An arm is one step of a recipe: a run for each seed. Its units are those that every seed has scored, each with the
-- mean over the seeds, so that the estimator can take an arm as it takes a run.
-- `seed_units` names a relation like `derived.score_units`, with each run's `arm_id` and that arm's `n_seeds`.
-- key: run_id, score_id, stratum, item_id, task
create macro macros.arm_units(seed_units) as table
    select
        arm_id as run_id,
        score_id,
        term,
        stratum,
        weight,
        is_stratified,
        item_id,
        task,
        cluster_number,
        score,
        null::double[] as seed_scores
    from query_table(seed_units)
    where n_seeds = 1
    union all
    select
        arm_id as run_id,
        score_id,
        term,
        stratum,
        weight,
        is_stratified,
        item_id,
        task,
        cluster_number,
        macros.score_sum(score) / n_seeds as score,
        list(score order by run_id) as seed_scores
    from query_table(seed_units)
    where n_seeds > 1
    group by arm_id, n_seeds, score_id, term, stratum, weight, is_stratified, item_id, task, cluster_number
    having count(*) = n_seeds;
