-- How each model explores: its cost in steps, how much of the scene it sees and learns, and how its actions fare.
-- An observation costs one step and a query two, which is the paper's Avg. step. `turns` counts the turns instead.
-- Each column is the mean over the n scenes that have a value.
-- key: run_id
-- table: Exploration
with cells as (
    select * exclude (paper_table) from layouts.theory_of_space_cells
    where paper_table = 'exploration'
)

select * from cells
pivot (
    max(value) as mean, max(n) as n for column_name in (
        'avg_step', 'turns', 'node_coverage', 'edge_coverage', 'information_gain', 'failed_actions', 'valid_actions'
    )
)
order by modality desc, run_label asc, run_id asc
