-- The text group, which is the only one whose runs the paper pools or pairs.
select * from derived.group_runs
where run_group = 'text'
