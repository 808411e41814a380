-- The harness does not keep MindCube's ids, so questions on one scene count as independent.
-- A warning for every run of lmms-eval or VLMEvalKit.
-- gravity: 4
-- effect: The accuracy stands, but its interval is too narrow and its p-values are too small.
-- remedy: Load MindCube's own files, or treat close calls as undecided.
-- key: run_id
-- stored: whole
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('{} numbers its questions by row', condition['harness']) as detail
from core.runs
where benchmark = 'mindcube' and condition['harness'] != 'native'
