-- The harness does not keep MindCube's ids, so questions on one scene count as independent and intervals run narrow.
-- A warning for every run of lmms-eval or VLMEvalKit.
-- key: run_id
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('{} numbers its questions by row', condition['harness']) as detail
from core.runs
where benchmark = 'mindcube' and condition['harness'] != 'native'
