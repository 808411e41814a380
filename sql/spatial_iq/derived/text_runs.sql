-- The text group, which is the only one whose runs the paper pools or pairs.
-- key: run_id
select * from derived.paper_runs
where run_group = 'text'
