-- How often a multiple-choice run picked each wrong option. A filler is never merged with the error it is named for.
-- Guessing would pick it between `guess_low` and `guess_high` of the time, and `p` tests against the higher.
-- The `_of_wrong` columns ask the same of the wrong answers alone, which is the test of a preference.
-- All those are NULL for fillers, and where the recorded letters do not reveal the options of the run's items.
-- key: run_id, task, label
with estimates as (
    select
        rates.*,
        rates.n_picked / rates.n as rate,
        critical.t,
        macros.effective_n(rate, rates.se, rates.n, rates.n_clusters) as n_effective
    from metrics.distractor_rates as rates
    left join stats.critical_values as critical on rates.n_clusters - 1 = critical.df
)

select
    runs.run_id,
    runs.model,
    runs.modality,
    estimates.task,
    estimates.label,
    case
        when macros.is_filler(estimates.label, benchmarks.filler_mark)
            then split_part(estimates.label, benchmarks.filler_mark, 1)
        else estimates.label
    end as base_label,
    macros.is_filler(estimates.label, benchmarks.filler_mark) as is_filler,
    estimates.n,
    estimates.n_picked,
    estimates.rate,
    macros.wilson_bound(rate * n_effective, n_effective, -estimates.t) as ci_low,
    macros.wilson_bound(rate * n_effective, n_effective, estimates.t) as ci_high,
    estimates.n_picked / sum(estimates.n_picked) over (partition by runs.run_id, estimates.task) as share_of_wrong,
    guessing.guess_low,
    guessing.guess_high,
    tests.p,
    tests.p_holm,
    guessing.guess_high_of_wrong,
    of_wrong.p as p_of_wrong,
    of_wrong.p_holm as p_holm_of_wrong,
    runs.benchmark
from estimates
inner join core.runs on estimates.run_id = runs.run_id
inner join definitions.benchmarks on runs.benchmark = benchmarks.benchmark
left join definitions.tasks on runs.benchmark = tasks.benchmark and estimates.task = tasks.task
left join metrics.distractor_guessing as guessing
    on
        estimates.run_id = guessing.run_id
        and estimates.task = guessing.task
        and estimates.label = guessing.label
        and estimates.n = guessing.n
left join stats.distractor_excess as tests
    on
        (guessing.run_id, guessing.task, guessing.label) = (tests.run_id, tests.task, tests.label)
        and tests.among = 'all'
left join stats.distractor_excess as of_wrong
    on
        (guessing.run_id, guessing.task, guessing.label) = (of_wrong.run_id, of_wrong.task, of_wrong.label)
        and of_wrong.among = 'wrong'
order by
    runs.benchmark asc, runs.model asc, runs.modality asc, runs.condition asc, tasks.position asc, estimates.task asc,
    estimates.n_picked desc, estimates.label asc
