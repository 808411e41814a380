-- Each difference between two runs with its 95% interval and its p, and the name and place of what is compared.
-- key: run_id, other_run_id, field
select
    gaps.* exclude (reach),
    macros.within_range(gaps.difference - critical.t * gaps.se, gaps.difference, -reach, reach) as ci_low,
    macros.within_range(gaps.difference + critical.t * gaps.se, gaps.difference, -reach, reach) as ci_high,
    tests.p,
    coalesce(tasks.name, listed.column_name, gaps.field) as field_name,
    [tasks.position, listed.position] as position
from metrics.theory_of_space_gaps as gaps
inner join stats.theory_of_space_gap_tests as tests
    on gaps.run_id = tests.run_id and gaps.other_run_id = tests.other_run_id and gaps.field = tests.field
left join stats.critical_values as critical on gaps.n_scenes - 1 = critical.df
left join definitions.tasks on gaps.field = tasks.task and tasks.benchmark = 'theory_of_space'
left join derived.theory_of_space_columns as listed on gaps.field = listed.field
