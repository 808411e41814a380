-- VLMEvalKit has not scored this sheet, so MindCube's own rules did, and the two often take different letters.
-- A warning until the scored sheet is loaded.
-- gravity: 1
-- effect: The score may differ from the one that VLMEvalKit would report.
-- remedy: Let VLMEvalKit score the sheet, and load its folder again.
-- key: run_id
-- stored: whole
select distinct
    run_id,
    null::varchar as task,
    'warning' as severity,
    'its sheet has no column hit' as detail
from derived.run_items
where benchmark = 'mindcube' and attributes['scored_by'] is not null
