-- How far two judges agree on whether each question about a generator's images is answered right.
-- `agreement` is the share of the same verdicts, and its interval is clustered by prompt. `kappa` is Cohen's: it is 0
-- if they agree no more than judges this strict would by chance, and 1 if they always agree.
-- key: run_id, other_run_id, task
-- table: Two judges on the same questions
with totals as (
    select
        run_id,
        other_run_id,
        model,
        judge_a,
        judge_b,
        task,
        sum(size)::bigint as n,
        count(*) as n_prompts,
        sum(n_right_a) / sum(size) as accuracy_a,
        sum(n_right_b) / sum(size) as accuracy_b,
        sum(n_same) / sum(size) as agreement,
        macros.clustered_se(size, n_same, 1) as se
    from metrics.spatialgeneval_judge_pairs
    group by run_id, other_run_id, model, judge_a, judge_b, task
)

select
    totals.* exclude (se),
    macros.score_bound(true, agreement, se, n, n_prompts, -critical.t) as ci_low,
    macros.score_bound(true, agreement, se, n, n_prompts, critical.t) as ci_high,
    1 - macros.ratio(1 - agreement, accuracy_a * (1 - accuracy_b) + accuracy_b * (1 - accuracy_a)) as kappa
from totals
inner join definitions.tasks on totals.task = tasks.task and tasks.benchmark = 'spatialgeneval' and tasks.is_drawn
left join stats.critical_values as critical on totals.n_prompts - 1 = critical.df
order by judge_a, judge_b, model, run_id, tasks.position
