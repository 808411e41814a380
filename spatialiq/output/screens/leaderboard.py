"""The leaderboard."""

from spatialiq.output.screens.numbers import interval, rate, whole
from spatialiq.output.screens.screen import Cell, Screen
from spatialiq.queries.caveats import describe_clustering
from spatialiq.queries.leaderboard import Leaderboard, Standing


def draw_leaderboard(screen: Screen, board: Leaderboard) -> None:
    accuracy = "Adjusted" if board.is_chance_adjusted else "Accuracy"
    items = f"{board.benchmark.item_noun.title()}s"
    screen.blank_line()
    screen.table(
        ["Rank", "Could be", "<Run", accuracy, "95% interval", "Baseline", items, "<"],
        [_cells(standing) for standing in board.standings],
    )
    sentences = [
        describe_clustering(board.benchmark, is_clustered=board.is_clustered),
        "Could be: the ranks that paired tests of all pairs leave open (Holm, 5%).",
    ]
    if any(standing.score.baseline is not None for standing in board.standings):
        sentences.append("Baseline: guessing, or always giving the commonest true answer.")
    screen.blank_line()
    screen.legend(" ".join(sentences))


def _cells(standing: Standing) -> list[Cell]:
    score, best, worst = standing.score, standing.rank_best, standing.rank_worst
    marks = {"partial": score.is_partial, "warning": bool(standing.warnings)}
    return [
        str(score.rank),
        str(best) if best == worst else f"{best}-{worst}",
        standing.name,
        (rate(score.accuracy), "bold"),
        interval(score.ci_low, score.ci_high),
        rate(score.baseline),
        whole(score.n),
        (", ".join(mark for mark, applies in marks.items() if applies), "yellow"),
    ]
