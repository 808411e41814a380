-- Whether scenes with better maps have better scores.
-- key: run_id, field
-- stored: per run
-- method: pearson
select * from metrics.theory_of_space_correlations
