-- One row per group that the paper's tables cover, and run in it.
-- key: run_group, run_id
select * from derived.group_runs
where benchmark = 'spatial_iq' and not is_modality and run_group != 'mcq'
