-- The wrong answers of $runs, and then their right ones, by which prerequisites were wrong, the commonest first.
-- key: run_id, total, wrong_components
select
    run_id,
    total,
    wrong_components,
    n,
    n_totals,
    share
from analysis.total_breakdown
where run_id in $runs
order by run_id asc, total desc, share desc, wrong_components asc
