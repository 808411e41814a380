-- Each bundle's correlation with Object Counting in the text group: an aggregate row, then one per run.
-- As published, the aggregate removes scene means and the per-run rows do not.
-- key: bundle, level, model
with correlations as (
    select
        pooled.*,
        tests.p,
        tests.p_fdr,
        'aggregate' as level,
        'aggregate' as model,
        'Aggregate' as display_name
    from metrics.pooled_bundle_correlations as pooled
    left join stats.pooled_bundle_correlations as tests using (run_group, bundle)
    union all by name
    select
        per_run.*,
        tests.p,
        tests.p_fdr,
        'per_model' as level,
        members.model,
        members.display_name
    from metrics.run_bundle_correlations as per_run
    inner join derived.text_runs as members using (run_group, run_id)
    left join stats.run_bundle_correlations as tests using (run_group, run_id, bundle)
)

select
    correlations.*,
    bundles.position
from correlations
inner join derived.bundles using (bundle)
