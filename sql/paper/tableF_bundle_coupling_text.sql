-- Appendix F: how each of the hierarchy's bundles correlates with Object Counting, pooled and per text run.
-- As published, the aggregate removes scene means and the per-run rows do not.
-- key: bundle, model
-- group: text
select
    run_group as modality,
    bundle,
    model,
    r as r_ws,
    p as p_ws,
    n_varying,
    p_fdr as p_ws_fdr
from layouts.bundle_correlations
where kind = 'hierarchy'
order by level, position, model
