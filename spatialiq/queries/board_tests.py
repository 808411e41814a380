"""The paired test of every two runs on a leaderboard. They are arrays, since 1,000 runs have half a million."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from spatialiq.queries.differences import Pair, PairedTest, compare_by_item, compute_p_values, none_if_nan
from spatialiq.queries.measures import ACCURACY, Measure
from spatialiq.queries.scores import Score
from spatialiq.stats import SIGNIFICANCE
from spatialiq.stats.corrections import holm
from spatialiq.stats.significance import Floats
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run
from spatialiq.warehouse.sql_folders import sql_files

# A thousand runs make half a million pairs, whose tests would take far more memory as objects than in the arrays.
_TESTS_AT_ONCE = 4_000
_FIELDS = ("difference", "se", "df", "is_unanimous")


@dataclass(frozen=True)
class BoardTests:
    """Each array has a row and a column for each of `ids`. A cell is of the column's run less the row's, or NaN."""

    ids: list[int]
    difference: Floats
    se: Floats
    df: Floats
    p: Floats
    p_holm: Floats

    @classmethod
    def from_upper_triangles(cls, ids: list[int], upper: dict[str, Floats]) -> Self:
        """Correct the tests together, and fill in each pair's other order."""
        is_tested = ~np.isnan(upper["difference"])
        p, p_holm = (np.full(is_tested.shape, np.nan) for _ in range(2))
        p[is_tested] = compute_p_values(*(upper[name][is_tested] for name in _FIELDS))
        p_holm[is_tested] = holm(p[is_tested])
        difference = np.where(is_tested, upper["difference"], -upper["difference"].T)
        return cls(ids, difference, *(np.fmin(each, each.T) for each in (upper["se"], upper["df"], p, p_holm)))

    @property
    def n_tests(self) -> int:
        return int(np.count_nonzero(~np.isnan(self.p))) // 2

    def list_against(self, run_id: int) -> dict[int, PairedTest]:
        """Return each other run's test against this one, which is A."""
        row, n_tests = self.ids.index(run_id), self.n_tests
        return {
            other: PairedTest(
                run_a=run_id,
                run_b=other,
                difference=float(self.difference[row, column]),
                df=float(self.df[row, column]),
                n_tests=n_tests,
                se=none_if_nan(self.se[row, column]),
                p=none_if_nan(self.p[row, column]),
                p_holm=none_if_nan(self.p_holm[row, column]),
            )
            for column, other in enumerate(self.ids)
            if not np.isnan(self.difference[row, column])
        }

    def list_untested(self) -> Iterator[Pair]:
        return _list_pairs(self.ids, np.isnan(self.difference))

    def find_rank_ranges(self, ids: Sequence[int]) -> dict[int, tuple[int, int]]:
        """Return each one's best and worst rank: behind all significantly better runs, and ahead of all worse ones."""
        places = np.searchsorted(self.ids, ids)
        among = np.ix_(places, places)
        is_beaten = (self.p_holm[among] < SIGNIFICANCE) & (self.difference[among] > 0)
        losses, wins = is_beaten.sum(axis=1).tolist(), is_beaten.sum(axis=0).tolist()
        return {run_id: (1 + losses[index], len(ids) - wins[index]) for index, run_id in enumerate(ids)}


def compare_all_pairs(
    connection: Connection,
    scores: Sequence[Score],
    untestable: Iterable[Pair],
    *,
    adjust: bool,
    arms: Sequence[Run] = (),
    measure: Measure = ACCURACY,
) -> BoardTests:
    """Test every two runs or arms with these scores on one task, but for those pairs and any that share no item."""
    ids, task = sorted(score.run_id for score in scores), scores[0].task
    upper = {name: np.full((len(ids), len(ids)), np.nan) for name in _FIELDS}
    if stored := [score.run_id for score in scores if score.n_seeds == 1 and measure == ACCURACY]:
        asked = {"runs": stored, "task": task, "adjust": adjust}
        found = connection.execute(sql_files("queries")["board_differences"], asked).fetchnumpy()
        cells = np.searchsorted(ids, found["run_a"]), np.searchsorted(ids, found["run_b"])
        for name in ("difference", "se", "df"):
            upper[name][cells] = found[name]

    is_waiting = np.isnan(upper["difference"])
    barred = tuple(np.searchsorted(ids, np.sort(np.reshape(list(untestable), (-1, 2)))).T)
    upper["difference"][barred], is_waiting[barred] = np.nan, False
    others = list(_list_pairs(ids, is_waiting))
    for start in range(0, len(others), _TESTS_AT_ONCE):
        pairs = others[start : start + _TESTS_AT_ONCE]
        for test in compare_by_item(connection, pairs, [task], adjust=adjust, arms=arms, measure=measure):
            cell = tuple(np.searchsorted(ids, test.pair))
            for name in _FIELDS:
                upper[name][cell] = getattr(test, name)
    return BoardTests.from_upper_triangles(ids, upper)


def _list_pairs(ids: list[int], is_wanted: NDArray[np.bool_]) -> Iterator[Pair]:
    """Yield the pairs of the wanted cells, each with its lower id first."""
    rows, columns = np.nonzero(np.triu(is_wanted, 1))
    return ((ids[row], ids[column]) for row, column in zip(rows.tolist(), columns.tolist(), strict=True))
