-- Figure 14: how mental rotation and the counting prerequisites each correlate with Object Counting.
-- As published, the aggregate removes scene means and the per-model rows do not.
-- group: text
with correlations as (
    select
        pooled.*,
        tests.p,
        'aggregate' as level,
        'aggregate' as model,
        'Aggregate' as display_name
    from metrics.pooled_bundle_correlations as pooled
    left join stats.pooled_bundle_correlations as tests using (run_group, bundle)
    where pooled.run_group = 'text' and pooled.kind = 'rotation'
    union all by name
    select
        per_run.*,
        tests.p,
        'per_model' as level,
        members.model,
        members.display_name
    from metrics.run_bundle_correlations as per_run
    inner join derived.group_runs as members using (run_group, run_id)
    left join stats.run_bundle_correlations as tests using (run_group, run_id, bundle)
    where per_run.run_group = 'text' and per_run.kind = 'rotation'
)

select
    correlations.run_group as "group",
    correlations.level,
    correlations.model,
    correlations.display_name,
    correlations.bundle,
    correlations.r as pearson_r_with_object_count,
    correlations.p as p_value,
    correlations.n,
    correlations.n_varying as n_varying_scenes,
    correlations.n_tasks
from correlations
inner join derived.bundles using (bundle)
order by bundles.position, correlations.level, correlations.model
