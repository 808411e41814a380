-- The run has other true answers than other runs have under the same ids, so they are not the same questions.
-- A warning for any such item. Truths are compared within one modality and number of choices.
-- gravity: 1
-- effect: Pairing such runs by id compares unrelated answers, or scores them against different keys.
-- remedy: Give each question one id in every run, or run again on one version of the data set. If your own benchmark
-- remedy: only shuffles the options, set shuffled_options = true in its benchmark.toml.
-- key: run_id, task
select
    run_id,
    task,
    'warning' as severity,
    format(
        'other runs have another truth for {:,} of its {:,} items ({})',
        disputed.n_disputed, counts.n_items, macros.percent(disputed.n_disputed / counts.n_items)
    ) as detail
from metrics.disputed_truths as disputed
inner join metrics.answer_counts as counts using (run_id, task)
