"""The page's index of its tables and figures."""

from collections.abc import Iterator
from dataclasses import dataclass

from spatialiq.report.html.content import BenchmarkContent
from spatialiq.report.html.entries import Entry
from spatialiq.report.paper.outputs import outputs
from spatialiq.report.training import Training


@dataclass(frozen=True)
class Listing:
    number: str  # This is the paper's, such as "Figure 4", or else just says what kind of thing it is.
    title: str
    place: str  # This says what it is of, or why it is not here.
    anchor: str = ""
    view: str = ""


def list_contents(contents: list[BenchmarkContent], training: Training, paper: list[Entry]) -> list[Listing]:
    listings = [Listing("Table", "Results table", training.results.title, "results-table")] if training.results else []
    if sum(bool(content.headlines) for content in contents) > 1:
        listings.append(
            Listing("Table", "Models across benchmarks", "Every benchmark", "overview", "analysis.overview")
        )
    for content in contents:
        name, title = content.benchmark.name, content.benchmark.title
        boards = [run_set for run_set in content.run_sets if run_set.board]
        listings += [Listing("Leaderboard", each.title, title, f"board-{each.anchor}") for each in boards]
        if name in training.trends:
            listings.append(Listing("Figure", f"Trend: {training.trends[name].title}", title, f"trend-{name}"))
        listings += [
            Listing("Figure" if entry.figure_file else "Table", entry.title, title, entry.anchor, entry.view.name)
            for entry in content.entries
        ]
    return [*listings, *(_list_paper(paper) if paper else ())]


def _list_paper(entries: list[Entry]) -> Iterator[Listing]:
    by_table = {entry.view.stem: entry for entry in entries}
    for output in outputs():
        entry = by_table.get(output.table or "")
        if entry and (entry.figure_file or not output.figure):
            yield Listing(output.paper_id or "Table", output.title, "The paper", entry.anchor, entry.view.name)
        else:
            reason = "this report has no runs for it" if output.table else "it is an illustration, which no data draws"
            yield Listing(output.paper_id or "Table", output.title, f"Not here: {reason}")
