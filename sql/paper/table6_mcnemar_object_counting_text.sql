-- Table 6, significance: McNemar's exact test on Object Counting for every pair of text runs.
-- As published, a blank score counts as wrong, and each accuracy is over the run's own scenes.
-- key: model_a, model_b
-- group: text
select
    pairs.run_group as modality,
    pairs.model_a,
    pairs.model_b,
    pairs.accuracy_a as acc_a,
    pairs.accuracy_b as acc_b,
    pairs.n_common,
    pairs.only_b as a_wrong_b_right,
    pairs.only_a as a_right_b_wrong,
    tests.p as p_mcnemar,
    pairs.rank_b = pairs.rank_a + 1 as is_adjacent,
    tests.p_fdr as p_mcnemar_fdr
from metrics.run_pairs as pairs
left join stats.run_pairs as tests using (run_group, model_a, model_b)
order by pairs.rank_a, pairs.rank_b
