-- The run answers items several times. Its scores combine the repeats, but some analyses read only the first.
-- A note for any such run.
-- gravity: 4
-- effect: Those analyses have the noise of a single sample.
-- remedy: Use the view samples to read every repeat.
-- key: run_id
-- stored: per run
select
    run_id,
    null::varchar as task,
    'note' as severity,
    format(
        'has up to {:,} repeats of an item; the paper''s tables and the hierarchy read only the first', max(n_repeats)
    ) as detail
from raw.responses
where n_repeats > 1 and run_id in (select runs.run_id from core.runs)
group by run_id
