-- Figure 14: how mental rotation and the counting prerequisites each correlate with Object Counting.
-- As published, the aggregate removes scene means and the per-model rows do not.
-- key: bundle, level, model
-- group: text
select
    run_group as "group",
    level,
    model,
    display_name,
    bundle,
    r as pearson_r_with_object_count,
    p as p_value,
    n,
    n_varying as n_varying_scenes,
    n_tasks
from layouts.bundle_correlations
where kind = 'rotation'
order by position, level, model
