-- Some scores are blank.
-- A warning from 1% of a task's items or repeats. It is a note under that, or if the benchmark counts them as wrong.
-- A task with neither scores nor answers was not asked.
-- gravity: 2
-- effect: Unless they count as wrong they are left out, and the accuracy is too high if the hard items failed.
-- remedy: Score those items. A benchmark.toml of your own can count them as wrong, with unscored = "wrong".
-- key: run_id, task
with blanks as (
    select
        counts.run_id,
        counts.task,
        benchmarks.counts_blank_as_wrong,
        case when counts.n_blank_repeats > 0 then 'repeats' else 'items' end as noun,
        case when counts.n_blank_repeats > 0 then counts.n_blank_repeats else counts.n_unscored end as n_blank,
        case when counts.n_blank_repeats > 0 then counts.n_samples else counts.n_items end as n,
        n_blank >= 0.01 * n or counts.n_unscored >= 0.01 * counts.n_items as are_many
    from metrics.answer_counts as counts
    inner join core.runs on counts.run_id = runs.run_id
    inner join definitions.benchmarks on runs.benchmark = benchmarks.benchmark
    where counts.n_unscored < counts.n_items or counts.n_answers > 0 or benchmarks.counts_blank_as_wrong
)

select
    run_id,
    task,
    case when are_many and not counts_blank_as_wrong then 'warning' else 'note' end as severity,
    format(
        '{:,} of {:,} {} are unscored ({}), and {}',
        n_blank, n, noun, macros.percent(n_blank / n),
        case when counts_blank_as_wrong then 'count as wrong' else 'left out' end
    ) as detail
from blanks
where n_blank > 0
