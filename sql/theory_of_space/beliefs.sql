-- How good each model's maps are while it explores, for orientation and for position, as in the paper's table.
-- Each column is the mean over the n scenes that have a value. A scene whose last map cannot be read is left out of
-- correctness, and costs the model nothing, so read each mean with its n.
-- key: run_id
-- table: Belief probing
with cells as (
    select * exclude (paper_table) from layouts.theory_of_space_cells
    where paper_table = 'beliefs'
)

select * from cells
pivot (
    max(value) as mean, max(n) as n for column_name in (
        'correctness_ori', 'correctness_pos', 'correctness_overall', 'perception_ori', 'perception_pos',
        'local_global_ori', 'local_global_pos', 'stability_ori', 'stability_pos', 'self_tracking_ori',
        'self_tracking_pos', 'uncertainty'
    )
)
order by modality desc, run_label asc, run_id asc
