"""Findings by severity and check, warnings last, where a terminal leaves them in view."""

from itertools import groupby

from spatialiq.answers.answer import Answer
from spatialiq.answers.check import meaning_of, one_per_run, task_of
from spatialiq.cli.screens.screen import Cell, Screen
from spatialiq.phrases import count, listed
from spatialiq.table import Record

_STYLES = {"note": "bold", "warning": "bold red"}
_FEW_RUNS = 3


def draw(screen: Screen, answer: Answer) -> None:
    is_brief = len(answer.names) > _FEW_RUNS
    for severity, style in _STYLES.items():
        rows = [row for row in answer.rows if row["severity"] == severity]
        for check_name, group in groupby(rows, lambda row: row["check_name"]):
            findings = list(group)
            screen.heading(f"{severity.upper()} {check_name}", style)
            screen.legend(meaning_of(check_name))
            if is_brief and severity == "note":
                screen.paragraph(_in_brief(answer, findings), indent=2)
            else:
                screen.table(["<", "<", "<"], _in_full(answer, findings, is_brief=is_brief), indent=2)
    if is_brief and answer.rows:
        screen.blank_line()
        screen.legend("`spatialiq check RUN` shows a run's findings in full, and --format csv all of them.")


def _in_brief(answer: Answer, findings: list[Record]) -> str:
    names = list(dict.fromkeys(answer.names[row["run_id"]] for row in findings))
    return f"{count(len(findings), 'finding')}, in {listed(names, most=6)}."


def _in_full(answer: Answer, findings: list[Record], *, is_brief: bool) -> list[list[Cell]]:
    """In brief, each run shows one finding."""
    shown = one_per_run(findings, answer) if is_brief else [(row, 0) for row in findings]
    lines: list[list[Cell]] = []
    for row, n_others in shown:
        name = answer.names[row["run_id"]] if len(answer.names) > 1 else ""
        lines.append([name, task_of(row, answer), row["detail"]])
        if n_others:
            lines.append(["", (f"and {n_others} more", "dim"), ""])
    return lines
