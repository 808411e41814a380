-- Appendix F: how each of the hierarchy's bundles correlates with Object Counting, pooled and per text run.
-- As published, the aggregate removes scene means and the per-run rows do not.
-- group: text
with correlations as (
    select
        pooled.*,
        tests.p,
        tests.p_fdr,
        'aggregate' as model
    from metrics.pooled_bundle_correlations as pooled
    left join stats.pooled_bundle_correlations as tests using (run_group, bundle)
    where pooled.run_group = 'text' and pooled.kind = 'hierarchy'
    union all by name
    select
        per_run.*,
        tests.p,
        tests.p_fdr,
        members.model
    from metrics.run_bundle_correlations as per_run
    inner join derived.group_runs as members using (run_group, run_id)
    left join stats.run_bundle_correlations as tests using (run_group, run_id, bundle)
    where per_run.run_group = 'text' and per_run.kind = 'hierarchy'
)

select
    correlations.run_group as modality,
    correlations.bundle,
    correlations.model,
    correlations.r as r_ws,
    correlations.p as p_ws,
    correlations.n_varying,
    correlations.p_fdr as p_ws_fdr
from correlations
inner join derived.bundles using (bundle)
order by correlations.run_id is not null, bundles.position, correlations.model
