-- Welch's test of each camera factor, for the text group's runs.
-- key: run_id, task, factor
-- stored: per run
-- method: student_t
select
    run_id,
    task,
    factor,
    t,
    df
from metrics.camera_unpaired
