"""The leaderboard."""

from spatialiq.output.screens.numbers import in_points, interval, rate, whole
from spatialiq.output.screens.screen import Cell, Screen
from spatialiq.phrases import points
from spatialiq.queries.caveats import describe_clustering, describe_correction
from spatialiq.queries.leaderboard import Leaderboard, Place, Standing


def draw_leaderboard(screen: Screen, board: Leaderboard) -> None:
    accuracy = "Adjusted" if board.is_chance_adjusted else board.measure.label.replace("accuracy", "Accuracy")
    items = f"{board.benchmark.item_noun.title()}s"
    screen.blank_line()
    screen.table(
        [
            "Rank",
            "Could be",
            "<Run",
            accuracy,
            "95% interval",
            "Seeds",
            "Seed SD",
            "Human gap",
            "Baseline",
            items,
            "Blank",
            "<",
        ],
        [_cells(standing, has_seeds=board.has_seeds) for standing in board.standings],
    )
    sentences = [describe_clustering(board.benchmark, is_clustered=board.is_clustered, has_seeds=board.has_seeds)]
    if board.n_tests:
        sentences.append(
            f"Could be: the ranks that paired tests leave open at 5%, {describe_correction(board.n_tests)}."
        )
    if board.has_human_gaps:
        sentences.append(f"Human gap: points above the human, on the {board.benchmark.item_noun}s that both have.")
    if any(standing.score.baseline is not None for standing in board.standings):
        sentences.append("Baseline: guessing, or always giving the commonest true answer.")
    screen.blank_line()
    screen.legend(" ".join(sentences))


def _cells(standing: Standing, *, has_seeds: bool) -> list[Cell]:
    score = standing.score
    marks = {"partial": score.is_partial, "warning": bool(standing.warnings), "caution": standing.has_caution}
    return [
        *(_place_cells(standing.place) if standing.place else ["-", "-"]),
        standing.name,
        (rate(score.accuracy), "bold"),
        interval(score.ci_low, score.ci_high),
        str(score.n_seeds) if has_seeds else "",
        in_points(score.seed_sd),
        points(standing.against_human.difference) if standing.against_human else "",
        rate(score.baseline),
        whole(score.n),
        whole(score.n_unscored or None),
        (", ".join(mark for mark, applies in marks.items() if applies), "yellow"),
    ]


def _place_cells(place: Place) -> list[Cell]:
    return [place.name, str(place.best) if place.best == place.worst else f"{place.best}-{place.worst}"]
