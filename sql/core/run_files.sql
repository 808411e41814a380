-- The files that the current runs came from, and where they were last seen.
-- key: run_id, path
select
    files.run_id,
    runs.benchmark,
    runs.model,
    runs.modality,
    files.path,
    files.sha256,
    files.n_bytes,
    files.reader,
    files.reader_version
from raw.run_files as files
inner join core.runs on files.run_id = runs.run_id
