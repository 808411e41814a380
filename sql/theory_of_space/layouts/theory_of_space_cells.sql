-- The cells of the paper's tables on exploration, for one run of each active exploration.
-- key: run_id, column_name
select
    runs.run_id,
    runs.model,
    runs.modality,
    runs.run_label,
    listed.paper_table,
    listed.column_name,
    means.value,
    means.n
from metrics.theory_of_space_means as means
inner join derived.theory_of_space_runs as runs on means.run_id = runs.run_id
inner join derived.theory_of_space_columns as listed on means.field = listed.field
where runs.is_first_mode and runs.exploration = 'active' and means.turn = 0
