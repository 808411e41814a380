-- A run's stored rows are computed again when its row here changes.
-- key: run_id
select * from derived.run_inputs
