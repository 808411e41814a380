-- Each mean with its 95% interval, by Student's t over the scenes.
-- key: run_id, field, turn
select
    means.* exclude (lowest, highest),
    macros.within_range(value - critical.t * se, value, lowest, highest) as ci_low,
    macros.within_range(value + critical.t * se, value, lowest, highest) as ci_high
from metrics.theory_of_space_means as means
left join stats.critical_values as critical on means.n_scenes - 1 = critical.df
