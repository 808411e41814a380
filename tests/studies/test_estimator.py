"""The estimator over seeds and items, against the same formulas written plainly in NumPy."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from seed_simulation import count_rates

import spatialiq

from support import ingest, write_table

SEEDS = {"a": 2, "b": 4, "fixed": 1}
WEIGHTS = {"t": 0.25, "u": 0.75}


def estimate(arms, cluster, task):
    """Each arm is a sign, and its scores by seed and item. Return the estimate, both errors and the df."""
    kept = ~np.isnan(np.concatenate([scores for _, scores in arms])).any(axis=0)
    cluster, task = cluster[kept], task[kept]
    members = cluster[:, None] == np.unique(cluster)
    g, total, mean, v, r = members.shape[1], 0, 0, [], 0
    for sign, scores in arms:
        m, residuals = 0, np.zeros((len(scores), kept.sum()))
        for name, weight in WEIGHTS.items():
            part = scores[:, kept][:, task == name]
            m += weight * part.mean(axis=1)
            residuals[:, task == name] = weight * (part - part.mean(axis=1, keepdims=True)) / part.shape[1]
        t, s = residuals @ members, len(scores)
        total, mean = total + sign * t.mean(axis=0), mean + sign * m.mean()
        if s > 1:
            v.append((m.var(ddof=1) / s, s - 1))
            r += g / (g - 1) * ((t - t.mean(axis=0)) ** 2).sum() / (s * (s - 1))
    from_items = g / (g - 1) * (total**2).sum()
    variance = from_items + max(0, sum(each for each, _ in v) - r)
    df = variance**2 / (from_items**2 / (g - 1) + sum(each**2 / n for each, n in v))
    return mean, variance**0.5, from_items**0.5, min(g - 1, max(df, min(n for _, n in v)))


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Graded scores with blanks, on a weighted composite, in clusters of unequal size."""
    folder, rng = tmp_path_factory.mktemp("estimator"), np.random.default_rng(0)
    cluster, task, side = rng.integers(0, 25, 200), rng.choice(list(WEIGHTS), 200), rng.integers(0, 2, 200)
    scores, records = {}, []
    for recipe, n_seeds in SEEDS.items():
        scores[recipe] = (rng.random((n_seeds, 200)) * rng.uniform(0.6, 1, (n_seeds, 1)) * (1 + cluster % 3) / 3).round(
            3
        )
        scores[recipe][rng.random((n_seeds, 200)) < 0.03] = np.nan
        for (seed, item), score in np.ndenumerate(scores[recipe]):
            model = f"{recipe}-seed{seed}" if n_seeds > 1 else recipe
            facts = {"item": f"i{item}", "task": task[item], "cluster": cluster[item], "side": side[item]}
            records.append({"model": model, "score": "" if np.isnan(score) else score} | facts)
    write_table(folder / "scores.csv", records)
    (folder / "benchmark.toml").write_text('name = "own"\n[composites.overall]\nweights = { t = 1, u = 3 }')
    ingest(folder / "own.duckdb", folder)
    return spatialiq.connect(folder / "own.duckdb"), scores, cluster, task, side


@pytest.mark.parametrize(("a", "b"), [("a", "b"), ("b", "fixed")])
def test_a_comparison_by_level_follows_the_formulas(study, a, b):
    database, scores, cluster, task, side = study
    table = database.compare(a, b, task="overall", by="side")
    assert list(table.level) == ["0", "1"]
    for level, row in table.iterrows():
        at = side == level
        mean, se, se_items, df = estimate([(-1, scores[a][:, at]), (1, scores[b][:, at])], cluster[at], task[at])
        expected = [mean, se, se_items, df, 2 * stats.t.sf(abs(mean) / se, df), *stats.t.interval(0.95, df, mean, se)]
        assert row[["difference", "se", "se_items", "df", "p", "ci_low", "ci_high"]].tolist() == approx(
            expected, rel=1e-8
        )


def test_a_recipe_alone_follows_the_formulas(study):
    database, scores, cluster, task, _ = study
    board = database.leaderboard("a", "b").set_index("model")
    for recipe, row in board.iterrows():
        expected = estimate([(1, scores[recipe])], cluster, task)
        assert row[["accuracy", "se", "se_items", "df"]].tolist() == approx(expected, rel=1e-8)
    assert len(board) == 2


def test_equal_recipes_seldom_differ_although_their_seeds_do():
    rates = count_rates(np.random.default_rng(0), 200, (60, 3), 0.3, [(3, 3), (1, 1)])
    assert rates[3, 3] <= 0.07
    assert rates[1, 1] > 0.2
    assert rates[3] > 0.9
