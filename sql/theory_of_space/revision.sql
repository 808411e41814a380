-- How each model revises its map once objects have been moved or turned, as in the paper's table.
-- Steps and inertia are better when lower. Each column is the mean over the n scenes that have a value, except that
-- position inertia pools n objects. Redundant steps leave out the scenes in which some change never came into view.
-- key: run_id
-- table: Belief revision
with cells as (
    select * exclude (paper_table) from layouts.theory_of_space_cells
    where paper_table = 'revision'
)

select * from cells
pivot (
    max(value) as mean, max(n) as n for column_name in (
        'steps_all', 'steps_redundant', 'identification_ori', 'identification_pos', 'belief_correctness_ori',
        'belief_correctness_pos', 'inertia_ori', 'inertia_pos', 'revision_turns'
    )
)
order by modality desc, run_label asc, run_id asc
