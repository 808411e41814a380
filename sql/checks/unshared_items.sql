-- Most of the run's ids are in no other run, and it lacks those that the others have.
-- A warning when that is over half of its items.
-- gravity: 2
-- effect: It can hardly be paired with the other runs, and its ids make them look partial too.
-- remedy: Spell its ids as the other runs do. If it was asked other questions, load it under another --benchmark.
-- key: run_id
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('no other run has {:,} of its {:,} items', n_unshared, n_items) as detail
from metrics.item_coverage
where is_partial and 2 * n_unshared > n_items
