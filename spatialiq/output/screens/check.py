"""Findings by cause: the warnings with the gravest first, and then the notes."""

from spatialiq.output.screens.screen import Cell, Screen
from spatialiq.phrases import count, listed
from spatialiq.queries.check import Checks, Finding

_FEW_RUNS = 3
_MOST_RUNS_SHOWN = 4


def draw_checks(screen: Screen, checks: Checks) -> None:
    is_brief = len(checks.names) > _FEW_RUNS
    for cause, findings in checks.warnings_by_cause.items():
        screen.heading(f"WARNING {cause.check_name}{_count_runs(checks, findings)}", "bold red")
        screen.paragraph(f"{cause.meaning} {cause.effect}")
        _draw_findings(screen, checks, findings, is_brief=is_brief)
        if cause.remedy:
            screen.paragraph(f"What to do: {cause.remedy}")
    for cause, findings in checks.notes_by_cause.items():
        screen.heading(f"NOTE {cause.check_name}{_count_runs(checks, findings)}")
        screen.legend(cause.meaning)
        if not is_brief:
            _draw_findings(screen, checks, findings, is_brief=False)
    if is_brief and checks.findings:
        screen.blank_line()
        screen.legend(
            "(+2) counts a run's further findings. `spatialiq check RUN` shows them all, and so does --format csv."
        )


def _count_runs(checks: Checks, findings: list[Finding]) -> str:
    return f", in {count(len(checks.name_runs(findings)), 'run')}" if len(checks.names) > 1 else ""


def _draw_findings(screen: Screen, checks: Checks, findings: list[Finding], *, is_brief: bool) -> None:
    """In brief, a few runs show one finding each, and the others are only named."""
    every = checks.pick_one_per_run(findings) if is_brief else [(finding, 0) for finding in findings]
    shown = every[:_MOST_RUNS_SHOWN] if is_brief else every
    lines: list[list[Cell]] = [
        [
            checks.names[finding.run_id] if len(checks.names) > 1 else "",
            checks.name_task(finding) + (f" (+{n_others})" if n_others else ""),
            finding.detail,
        ]
        for finding, n_others in shown
    ]
    screen.table(["<", "<", "<"], lines, indent=2)
    if others := checks.name_runs([finding for finding, _ in every[len(shown) :]]):
        screen.paragraph(f"Also in {listed(others, most=12)}.", indent=2)
