"""The whole path from stored scores to intervals and tests: against statsmodels, and against a known truth."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint
from stored_scores import store_scores

from spatialiq.queries.differences import compare_by_item
from spatialiq.warehouse import engine, store

from support import rows


def clustered_fit(values, cluster):
    kept = ~np.isnan(values)
    model = sm.OLS(values[kept], np.ones(kept.sum()))
    return model.fit(cov_type="cluster", cov_kwds={"groups": cluster[kept]}, use_t=True)


@pytest.mark.parametrize(("seed", "n_clusters"), [(0, 5), (1, 40), (2, 300)])
def test_errors_intervals_and_corrections_agree_with_statsmodels(warehouse, seed, n_clusters):
    rng = np.random.default_rng(seed)
    cluster = np.repeat(np.arange(n_clusters), rng.integers(2, 12, n_clusters))
    scores = rng.beta(2, 3, (2, 6, n_clusters))[..., cluster] * rng.uniform(0.8, 1, (2, 6, len(cluster)))
    scores[:, :3] = rng.random(scores[:, :3].shape) < scores[:, :3]  # Three tasks are right or wrong.
    scores[rng.random(scores.shape) < 0.15] = np.nan
    tasks = store_scores(warehouse, cluster, scores)

    means = rows(
        warehouse, "select accuracy, se, ci_low, ci_high from analysis.accuracy where run_id = 0 and not is_composite"
    )
    for task, (values, actual) in enumerate(zip(scores[0], means, strict=True)):
        fit = clustered_fit(values, cluster)
        (mean,), (se,), (interval,) = fit.params, fit.bse, fit.conf_int()
        if task < 3:
            n = min(fit.nobs, mean * (1 - mean) / se**2)
            alpha = 2 * stats.norm.sf(stats.t.isf(0.025, fit.df_resid_inference))
            interval = proportion_confint(mean * n, n, alpha, "wilson")
        assert actual == approx((mean, se, *interval), rel=1e-9)

    with store.reading(warehouse) as connection:
        tests = compare_by_item(connection, [(0, 1)], tasks)
    fits = [clustered_fit(values, cluster) for values in scores[1] - scores[0]]
    adjusted = multipletests([fit.pvalues[0] for fit in fits], method="holm")[1]
    for test, fit, p_holm in zip(tests, fits, adjusted, strict=True):
        expected = [fit.nobs, *fit.params, *fit.bse, *fit.conf_int()[0], *fit.pvalues, p_holm]
        actual = [getattr(test, name) for name in ("n", "difference", "se", "ci_low", "ci_high", "p", "p_holm")]
        assert actual == approx(expected, rel=1e-8)


def test_intervals_cover_and_tests_hold_their_level_where_unclustered_ones_do_not(warehouse):
    """1,000 simulated studies of two equally able runs, on 3,000 scenes of 554 structures. Prints the rates."""
    rng, truth, n_studies = np.random.default_rng(0), 0.18, 1000
    poses = 1 + rng.multinomial(750 - 554, np.full(554, 1 / 554))
    cluster = np.repeat(np.arange(554), 4 * poses)
    # A scene is solved when a standard normal is low enough. A structure gives 70% of its variance.
    latent = np.sqrt(0.35) * (rng.normal(size=(n_studies, 554)) + rng.normal(size=(2, n_studies, 554)))[..., cluster]
    latent += np.sqrt(0.3) * rng.normal(size=latent.shape)
    tasks = store_scores(warehouse, cluster, (latent < stats.norm.ppf(truth)).astype(float))

    with store.reading(warehouse) as connection:
        [(clustered, unclustered, design_effect)] = engine.fetch(
            connection,
            f"""
            select
                avg(({truth} between ci_low and ci_high)::integer),
                avg(({truth} between macros.wilson_low(k, n) and macros.wilson_high(k, n))::integer),
                avg(design_effect)
            from (select *, accuracy * n as k from analysis.accuracy where not is_composite)
            """,
        ).rows
        tests = compare_by_item(connection, [(0, 1)], tasks)
    paired = np.mean([test.p < 0.05 for test in tests])
    mcnemar = np.mean([stats.binomtest(test.fixed, test.fixed + test.broken).pvalue < 0.05 for test in tests])
    print(f"Design effect {design_effect:.1f}. Coverage: clustered {clustered:.1%}, unclustered {unclustered:.1%}.")
    print(f"True nulls rejected: clustered {paired:.1%}, McNemar {mcnemar:.1%}.")
    assert {test.n_clusters for test in tests} == {554}
    assert 0.93 <= clustered <= 0.97
    assert 0.03 <= paired <= 0.07
    assert unclustered < 0.8
    assert mcnemar > 0.15
