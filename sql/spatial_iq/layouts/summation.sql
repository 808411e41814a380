-- The paper's table of Object Counting by visible (V) and hidden (H) count right or wrong, for every group.
-- key: group, model, cell
select
    members.run_group as "group",
    members.model,
    members.display_name,
    cells.visible_score as visible_correct,
    cells.hidden_score as hidden_correct,
    case when cells.visible_score = 1 then 'V+' else 'V-' end
    || case when cells.hidden_score = 1 then ' H+' else ' H-' end as cell,
    cells.accuracy as main_accuracy,
    cells.n_correct as main_correct,
    cells.n - cells.n_correct as main_incorrect,
    cells.n,
    macros.ratio(cells.n, sum(cells.n) over run) as share_of_scenes,
    macros.ratio(sum(cells.n_correct) over run, sum(cells.n) over run) as overall_main_accuracy,
    (sum(cells.n_correct) over run)::bigint as overall_main_correct,
    (sum(cells.n) over run)::bigint as overall_n,
    row_number() over (
        partition by members.run_group order by members.model asc, cells.visible_score desc, cells.hidden_score desc
    ) as row_order
from derived.paper_runs as members
inner join metrics.summation_cells as cells on members.run_id = cells.run_id
window run as (partition by members.run_group, members.run_id)
