-- The paper's table of Object Counting by visible (V) and hidden (H) count right or wrong, for every group.
select
    members.run_group as "group",
    members.model,
    members.display_name,
    cells.visible_score as visible_correct,
    cells.hidden_score as hidden_correct,
    if(cells.visible_score = 1, 'V+', 'V-') || if(cells.hidden_score = 1, ' H+', ' H-') as cell,
    cells.accuracy as main_accuracy,
    cells.n_correct as main_correct,
    cells.n - cells.n_correct as main_incorrect,
    cells.n,
    ratio(cells.n, sum(cells.n) over run) as share_of_scenes,
    ratio(sum(cells.n_correct) over run, sum(cells.n) over run) as overall_main_accuracy,
    (sum(cells.n_correct) over run)::bigint as overall_main_correct,
    (sum(cells.n) over run)::bigint as overall_n,
    row_number() over (
        partition by members.run_group order by members.model asc, cells.visible_score desc, cells.hidden_score desc
    ) as row_order
from derived.group_runs as members
inner join metrics.summation_cells as cells on members.run_id = cells.run_id
window run as (partition by members.run_group, members.run_id)
