"""The statistics against SciPy's and statsmodels' own."""

import tracemalloc

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats
from statsmodels.stats.multitest import multipletests

from spatialiq.stats import SLOPE_RESAMPLES, bootstrap, corrections, fixed_effects, lift, significance


def floats(*values):
    return np.array(values, dtype=float)


@pytest.mark.parametrize(("k", "n"), [(0, 10), (3, 10), (10, 10), (900, 3000)])
def test_binomial_tail(k, n):
    expected = stats.binomtest(k, n, 0.2, alternative="greater").pvalue
    assert significance.binomial_tail(floats(k), floats(n), floats(0.2)) == approx([expected], rel=1e-10, abs=0)


def test_mcnemar():
    expected = [1, 1, stats.binomtest(2, 11).pvalue, stats.binomtest(300, 320).pvalue]
    assert significance.mcnemar(floats(0, 4, 2, 300), floats(0, 4, 9, 20)) == approx(expected, rel=1e-10, abs=0)


def test_pearson():
    r, p = stats.pearsonr([1, 2, 3, 5], [2, 1, 5, 4])
    actual = significance.pearson(floats(r, 1, -1, np.nan), floats(4, 9, 9, 2))
    assert actual == approx([p, 0, 0, np.nan], nan_ok=True)


def test_chi_squared_and_student_t():
    assert significance.chi_squared(floats(1.959964**2)) == approx([0.05], rel=1e-5)
    assert significance.student_t(floats(-2.228139), floats(10)) == approx([0.05], rel=1e-5)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("correct", "method"), [(corrections.benjamini_hochberg, "fdr_bh"), (corrections.holm, "holm")]
)
def test_corrections_ignore_undefined_values(correct, method, seed):
    p = np.random.default_rng(seed).random(30).round(2) ** 6
    p[::7] = np.nan
    adjusted = correct(p)
    assert np.isnan(adjusted[::7]).all()
    assert adjusted[~np.isnan(p)] == approx(multipletests(p[~np.isnan(p)], method=method)[1])


def test_lift_interval_matches_a_bootstrap_of_the_scenes_themselves():
    counts, n_scenes = np.array([[4, 1, 1, 1], [4, 2, 1, 0], [3, 2, 3, 2]]), np.array([120, 50, 30])
    scenes = np.repeat(counts, n_scenes, axis=0)
    n, met, dependent, both = scenes[np.random.default_rng(1).integers(200, size=(20_000, 200))].sum(axis=1).T
    low, high = np.percentile(both / met - (dependent - both) / (n - met), [2.5, 97.5])
    assert lift.lift_interval(counts, n_scenes, np.random.default_rng(0)) == approx(
        (low, high), abs=0.06 * (high - low)
    )


def test_lift_interval_needs_four_scenes():
    assert np.isnan(lift.lift_interval([[4, 1, 1, 1]], [3], np.random.default_rng(0))).all()
    assert lift.lift_interval([[4, 1, 1, 1]], [4], np.random.default_rng(0)) == (1, 1)


def test_permutation_within_one_run_is_fishers_test():
    result = lift.lift_permutation([[40, 20, 20, 11]], np.random.default_rng(0))
    assert result.p == approx(stats.fisher_exact([[11, 9], [9, 11]], alternative="greater").pvalue, abs=0.065)
    assert result.null_mean == approx(0, abs=0.025)


def test_permutation_keeps_differences_between_runs():
    assert lift.lift_permutation([[10, 10, 10, 10], [10, 0, 0, 0]], np.random.default_rng(0)) == (1, 1)
    assert lift.lift_permutation([[200, 100, 100, 100]], np.random.default_rng(0)).p == 1 / 501


def panel(seed, n_scenes, is_split=False):
    rng = np.random.default_rng(seed)
    is_present = rng.random((n_scenes, 6)) < 0.7
    if is_split:  # Two sets of runs that share no scene.
        is_present &= (np.arange(n_scenes)[:, None] % 2) == (np.arange(6) % 2)
    scene, run = np.nonzero(is_present)
    x = (rng.random(len(run)) < 0.2 + 0.1 * run).astype(int)
    y = (rng.random(len(run)) < 0.1 + 0.08 * run + 0.3 * x).astype(int)
    return scene, run, x, y


def without_effects(scene, run, values):
    dummies = np.hstack([np.eye(scene.max() + 1)[scene], np.eye(run.max() + 1)[run]])
    return values - dummies @ np.linalg.lstsq(dummies, values)[0]


@pytest.mark.parametrize("is_split", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_fixed_effects_equal_least_squares_with_dummies(seed, is_split):
    scene, run, x, y = panel(seed, 50, is_split)
    left_x, left_y = without_effects(scene, run, x), without_effects(scene, run, y)
    slope = fixed_effects.fixed_effects_slope(scene, run, x, y).slope
    assert slope == approx(left_x @ left_y / (left_x @ left_x), abs=1e-10)
    assert fixed_effects.fixed_effects_correlation(scene, run, x, y).r == approx(np.corrcoef(left_x, left_y)[0, 1])


def test_fixed_effects_interval_agrees_with_errors_clustered_by_scene():
    scene, run, x, y = panel(0, 400)
    fit = sm.OLS(without_effects(scene, run, y), without_effects(scene, run, x))
    low, high = fit.fit(cov_type="cluster", cov_kwds={"groups": scene}).conf_int()[0]
    result = fixed_effects.fixed_effects_slope(scene, run, x, y)
    assert (result.ci_low, result.ci_high) == approx((low, high), abs=0.06 * (high - low))
    assert result.share_not_positive == 0


def test_the_clustered_slope_agrees_with_clustered_errors_and_with_a_bootstrap_that_refits():
    scene, run, x, y = panel(1, 150)
    # Four identical scenes to a cluster hold no more information than one.
    copies = [np.concatenate([4 * scene + copy for copy in range(4)]), *(np.tile(each, 4) for each in (run, x, y))]
    result = fixed_effects.clustered_slope(copies[0] // 4, *copies)
    fit = sm.OLS(without_effects(scene, run, y), without_effects(scene, run, x))
    fit = fit.fit(cov_type="cluster", cov_kwds={"groups": scene})
    refitted = fixed_effects.fixed_effects_slope(scene, run, x, y)
    assert result.slope == approx(fit.params[0])
    for low, high in (fit.conf_int()[0], (refitted.ci_low, refitted.ci_high)):
        assert (result.ci_low, result.ci_high) == approx((low, high), abs=0.06 * (high - low))


def test_the_clustered_slope_needs_four_clusters_for_an_interval():
    scene, *others = panel(0, 30)
    result = fixed_effects.clustered_slope(scene % 3, scene, *others)
    assert np.isnan(result).tolist() == [False, True, True]


def test_each_resample_draws_as_many_units_as_there_are():
    weights = np.concatenate(list(bootstrap.resamples(300, 7_000)))
    assert weights.sum(axis=1).tolist() == [300] * SLOPE_RESAMPLES
    assert len(np.unique(weights, axis=0)) == SLOPE_RESAMPLES
    assert weights.var() == approx(299 / 300, rel=0.01)


def test_clusters_that_all_agree_get_the_sign_test():
    p = significance.clustered_difference(floats(0, 1, -1, 1), floats(*[np.nan] * 4), floats(9, 9, 3, 1))
    assert p == approx([1, stats.binomtest(9, 9).pvalue, stats.binomtest(0, 3).pvalue, np.nan], nan_ok=True)


def test_fixed_effects_are_undefined_where_the_effects_explain_x():
    scene, run, _, y = panel(0, 30)
    for x in (run % 2, scene % 2, run % 2 + scene % 3):
        assert np.isnan(fixed_effects.fixed_effects_slope(scene, run, x, y)).all()
        assert np.isnan(fixed_effects.fixed_effects_correlation(scene, run, x, y).r)


@pytest.mark.parametrize("method", ["fixed_effects_slope", "clustered_slope"])
def test_resampling_never_holds_draws_times_scenes(method):
    n_scenes, rng = 4000, np.random.default_rng(0)
    arguments = [*np.divmod(np.arange(4 * n_scenes), 4), *rng.integers(2, size=(2, 4 * n_scenes))]
    if method == "clustered_slope":
        arguments.insert(0, arguments[0])
    tracemalloc.start()
    try:
        found = getattr(fixed_effects, method)(*arguments)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert found.ci_low < found.slope < found.ci_high
    assert peak < SLOPE_RESAMPLES * n_scenes  # A byte for each, where a float takes eight.
