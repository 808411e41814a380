"""The notes that several queries share. Each function returns those that apply, which may be none."""

from collections.abc import Sequence

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.phrases import listed
from spatialiq.queries.result import Note, NoteKind
from spatialiq.queries.runs import any_simulated, needs_adjusting
from spatialiq.warehouse.runs import Run

_FEW_CLUSTERS = 50


def note_runs(kind: NoteKind, remark: str, names: dict[int, str]) -> list[Note]:
    """Make one remark about the named runs, if there are any."""
    return [Note(kind, f"{remark}: {listed(list(names.values()))}.", list(names))] if names else []


def note_adjusting(runs: Sequence[Run]) -> list[Note]:
    if not needs_adjusting(runs):
        return []
    choices = listed([str(n) for n in sorted({run.n_choices for run in runs if run.n_choices})])
    if all(run.n_choices for run in runs):
        reason = f"{choices} choices: guessing among the choices scores 0%"
    else:
        reason = (
            f"{choices} choices, or none: guessing among the choices scores 0%, and free answers are left as they are"
        )
    return [Note("adjusted", f"Scores are chance-adjusted, since the runs have {reason}.")]


def note_unlike_scoring(benchmark: Benchmark, runs: Sequence[Run], *, is_paired: bool = False) -> list[Note]:
    """A paired test uses only shared items, so there it does not matter which others each run was asked."""
    keys = [key for key in benchmark.scores_differ_by if not (is_paired and key in benchmark.items_differ_by)]
    values = {key: sorted({run.condition.get(key, "none") for run in runs}) for key in keys}
    differing = [f"{key} ({listed(found)})" for key, found in values.items() if len(found) > 1]
    if not differing:
        return []
    return [Note("incomparable", f"These runs differ in {listed(differing)}, so their scores are not comparable.")]


def note_few_clusters(benchmark: Benchmark, sizes: Sequence[int]) -> list[Note]:
    texts = []
    if 1 in sizes:
        texts.append(f"A row with one {benchmark.cluster_noun} has no interval and no test.")
    if few := [size for size in sizes if 1 < size < _FEW_CLUSTERS]:
        texts.append(
            f"Some rows rest on as few as {benchmark.count_clusters(min(few))}. "
            f"Under {_FEW_CLUSTERS}, intervals tend to be too narrow."
        )
    return [Note("thin_evidence", text) for text in texts]


def note_simulation(runs: Sequence[Run]) -> list[Note]:
    if not any_simulated(runs):
        return []
    text = "This is simulated data." if all(run.is_simulated for run in runs) else "Some runs here are simulated."
    return [Note("simulated", text, [run.run_id for run in runs if run.is_simulated])]


def describe_correction(n_tests: int) -> str:
    """Return how significance was judged. Commands can differ in that, since each corrects for its own tests."""
    return "in 1 test, with no correction" if n_tests == 1 else f"after Holm's correction for {n_tests:,} tests"


def describe_clustering(benchmark: Benchmark, *, is_clustered: bool, has_seeds: bool = False) -> str:
    """Return a sentence on what the intervals allow for."""
    seeds = " They also allow for the spread between seeds." if has_seeds else ""
    if is_clustered:
        article = "an" if benchmark.cluster_noun[0] in "aeio" else "a"
        return f"Intervals allow for {benchmark.item_noun}s that share {article} {benchmark.cluster_noun}.{seeds}"
    return f"Intervals take the {benchmark.item_noun}s as independent.{seeds}"
