"""A comparison, and its list of items."""

from itertools import groupby

from spatialiq.output.screens.numbers import difference_cells, name_task, rate, shorten_reply, task_cells, whole
from spatialiq.output.screens.screen import NO_STAR, Cell, Screen
from spatialiq.queries.caveats import describe_clustering, describe_correction
from spatialiq.queries.changed_items import ChangedItem, ChangedItems
from spatialiq.queries.compare import Comparison
from spatialiq.queries.differences import Difference
from spatialiq.queries.measures import ACCURACY
from spatialiq.queries.pair import SHARED_TASKS

_NUMBERS = ["A", "B", "B - A" + NO_STAR, "95% interval", "p (Holm)", "Fixed", "Broken", "n"]
_LONGEST_REPLY = 240


def draw_comparison(screen: Screen, comparison: Comparison) -> None:
    benchmark, rows = comparison.benchmark, comparison.differences
    has_target = any(row.clusters_needed for row in rows)
    if comparison.factor:
        for task, levels in groupby(rows, lambda row: row.task):
            partial = ", partial" if comparison.is_partial(task) else ""
            screen.heading(f"{name_task(benchmark, task)}{_mark_uneven(comparison, task)}{partial}")
            screen.table(
                [f"<{comparison.factor}", *_NUMBERS, "Needed"],
                [[row.level or "(other)", *_numbers(row), whole(row.clusters_needed)] for row in levels],
            )
    else:
        screen.blank_line()
        screen.table(["<Task", "<", *_NUMBERS, "<"], [_task_row(comparison, row) for row in rows])
        if has_target:
            _draw_power(screen, comparison)
    screen.blank_line()
    screen.legend(describe_comparison(comparison))


def draw_changed_items(screen: Screen, changed: ChangedItems) -> None:
    for task, items in groupby(changed.items, lambda item: item.task):
        screen.heading(name_task(changed.benchmark, task))
        screen.table(
            [f"<{changed.benchmark.item_noun.title()}", "<A", "<B", "<Truth", "<A's reply", "<B's reply"],
            [_item_cells(each) for each in items],
            is_keyed=True,
        )
    if any(len(reply or "") > _LONGEST_REPLY for each in changed.items for reply in (each.reply_a, each.reply_b)):
        screen.blank_line()
        screen.legend("Long replies are shortened. --format json has them whole.")


def name_row(comparison: Comparison, task: str) -> str:
    return comparison.benchmark.name_of(task) + _mark_uneven(comparison, task)


def describe_comparison(comparison: Comparison) -> str:
    """Return the legend."""
    benchmark, is_adjusted = comparison.benchmark, comparison.is_chance_adjusted
    n_tests = comparison.differences[0].n_tests
    is_clustered = any(row.n != row.n_clusters for row in comparison.differences)
    is_by_mean = comparison.has_seeds or comparison.measure != ACCURACY
    fixed = "higher in B than in A" if is_by_mean else "wrong in A and right in B"
    sentences = [
        f"Differences are in {'chance-adjusted points' if is_adjusted else 'points'}, paired by {benchmark.item_noun}.",
        describe_clustering(benchmark, is_clustered=is_clustered, has_seeds=comparison.has_seeds),
        *([f"* p < 0.05 {describe_correction(n_tests)}."] if n_tests else []),
        *(["The intervals are uncorrected."] if n_tests > 1 else []),
        f"Fixed: {fixed}{', before any adjustment' if is_adjusted else ''}.",
    ]
    if any(row.clusters_needed for row in comparison.differences):
        sentences.append(
            f"Needed: the {benchmark.cluster_noun}s that would detect the difference asked for 80% of the time."
        )
    return " ".join(sentences)


def _draw_power(screen: Screen, comparison: Comparison) -> None:
    screen.blank_line()
    screen.table(
        ["<Task", f"{comparison.benchmark.cluster_noun.title()}s", "Smallest detectable difference", "Needed"],
        [
            [
                task_cells(comparison.benchmark, row.task)[0],
                whole(row.n_clusters),
                "" if row.detectable is None else f"{100 * row.detectable:.1f}",
                whole(row.clusters_needed),
            ]
            for row in comparison.differences
        ],
    )


def _task_row(comparison: Comparison, row: Difference) -> list[Cell]:
    (name, style), name_in_files = task_cells(comparison.benchmark, row.task)
    mark = ("partial" if comparison.is_partial(row.task) else "", "yellow")
    return [(name + _mark_uneven(comparison, row.task), style), name_in_files, *_numbers(row), mark]


def _mark_uneven(comparison: Comparison, task: str) -> str:
    return SHARED_TASKS if task in comparison.uneven_tasks else ""


def _numbers(row: Difference) -> list[Cell]:
    return [rate(row.accuracy_a), rate(row.accuracy_b), *difference_cells(row), whole(row.n)]


def _item_cells(item: ChangedItem) -> list[Cell]:
    answers = [_answer(item.answer_a, item.score_a), _answer(item.answer_b, item.score_b)]
    replies = [shorten_reply(reply, _LONGEST_REPLY) for reply in (item.reply_a, item.reply_b)]
    return [item.item, *answers, _truth(item), *replies]


def _answer(answer: str | None, score: float) -> Cell:
    return answer or (f"(scored {score:.3g})", "dim")


def _truth(item: ChangedItem) -> str:
    return " / ".join(dict.fromkeys(truth for truth in (item.truth_a, item.truth_b) if truth))
