"""Simulated studies of two equal recipes, put through the warehouse's own SQL. `make seeds` runs this.

Each study is one task. It draws its own clusters, items and seeds, so the true difference is 0 in every one.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.special import expit
from stored_scores import store_scores

from spatialiq.queries.arm_scores import rank_arms
from spatialiq.queries.differences import compare_by_item
from spatialiq.queries.recipes import Arm
from spatialiq.warehouse import store
from spatialiq.warehouse.runs import all_revisions

MOST_SEEDS = 5
FIXED = 0  # This stands for a run that has no training seed, in place of a number of seeds.
EQUAL_CASES = [(2, 2), (3, 3), (5, 5)]
HARDER_CASES = [(3, 5), (3, FIXED), (2, 5), (2, FIXED), (1, 1)]
SIZES = [(60, 3), (250, 4)]  # Each has a number of clusters, and of items in each.
SEED_SPREADS = [0, 0.15, 0.3]  # These are standard deviations, in logit.
CLUSTER_SPREAD = 0.9
MOST_FALSE_POSITIVES = 0.07
BATCH = 500


def simulate(rng, n_studies, size, seed_spread, mean_logit=0):
    """Return each item's cluster, and the scores by run, study and item: two recipes' seeds, then the fixed run."""
    cluster = np.repeat(np.arange(size[0]), size[1])
    ease = rng.normal(mean_logit, CLUSTER_SPREAD, (n_studies, size[0]))[:, cluster]
    luck = rng.normal(0, seed_spread, (2 * MOST_SEEDS + 1, n_studies, 1))
    luck[-1] = 0
    chances = expit(ease + luck)
    return cluster, (rng.random(chances.shape) < chances).astype(float)


def make_arm(runs):
    if len(runs) == 1:
        return runs[0]
    return Arm(**vars(runs[0]) | {"run_id": -1 - runs[0].run_id}, runs=tuple(runs), seed_names=())


def measure_studies(warehouse, cluster, scores, cases):
    """Return the tests of each case, and the first recipe's own scores for each number of seeds."""
    tasks = store_scores(warehouse, cluster, scores)
    tests, own = {}, {}
    with store.reading(warehouse) as connection:
        runs = sorted(all_revisions(connection), key=lambda run: run.run_id)
        for n_a, n_b in cases:
            a, b = make_arm(runs[:n_a]), make_arm(runs[MOST_SEEDS : MOST_SEEDS + n_b] or runs[-1:])
            tests[n_a, n_b] = compare_by_item(connection, [(a.run_id, b.run_id)], tasks, arms=[a, b])
            if n_a == n_b > 1:
                own[n_a] = rank_arms(connection, [a], tasks)
    return tests, own


def count_rates(rng, n_studies, size, seed_spread, cases, mean_logit=0):
    """Return the share of false positives in each case, and of intervals that cover the truth for each arm."""
    points, weights = np.polynomial.hermite_e.hermegauss(60)
    truth = np.average(expit(mean_logit + np.hypot(CLUSTER_SPREAD, seed_spread) * points), weights=weights)
    counts = Counter()
    for start in range(0, n_studies, BATCH):
        cluster, scores = simulate(rng, min(BATCH, n_studies - start), size, seed_spread, mean_logit)
        with tempfile.TemporaryDirectory() as folder:
            tests, own = measure_studies(Path(folder) / "studies.duckdb", cluster, scores, cases)
        counts.update({case: sum(test.p < 0.05 for test in found) for case, found in tests.items()})
        counts.update({n: sum(each.ci_low <= truth <= each.ci_high for each in found) for n, found in own.items()})
    return {key: n / n_studies for key, n in counts.items()}


def main(n_studies):
    rng, cases = np.random.default_rng(0), EQUAL_CASES + HARDER_CASES
    names = [f"{a} v {b or 'fixed'}" for a, b in cases] + [f"covers, {n}" for n, _ in EQUAL_CASES]
    print(f"{n_studies:,} simulated studies in each row: percent of false positives, and of intervals that cover.")
    print(f"{'items':>6}{'seed SD':>9}" + "".join(f"{name:>11}" for name in names))
    worst = 0
    for size in SIZES:
        for spread in SEED_SPREADS:
            rates = count_rates(rng, n_studies, size, spread, cases)
            cells = [rates[key] for key in [*cases, *(n for n, _ in EQUAL_CASES)]]
            print(f"{size[0] * size[1]:>6}{spread:>9}" + "".join(f"{100 * rate:>11.1f}" for rate in cells), flush=True)
            worst = max(worst, *(rates[case] for case in EQUAL_CASES))
    rare = count_rates(rng, n_studies, (50, 1), 0.15, EQUAL_CASES, mean_logit=-5)
    print("At an accuracy of 1% on 50 items:", ", ".join(f"{n} seeds cover {rare[n]:.1%}" for n, _ in EQUAL_CASES))
    if worst > MOST_FALSE_POSITIVES:
        sys.exit(f"Equal numbers of seeds gave {worst:.1%} false positives, which is over {MOST_FALSE_POSITIVES:.0%}.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
