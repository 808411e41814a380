-- McNemar's exact test for each pair of runs with enough common scenes. FDR over all those pairs.
-- key: model_a, model_b
-- stored: per group
-- method: mcnemar
select
    run_group,
    model_a,
    model_b,
    only_a,
    only_b,
    run_group as fdr_family
from metrics.run_pairs
where is_testable
