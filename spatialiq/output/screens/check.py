"""Findings by severity and check. Warnings come last, where a terminal leaves them in view."""

from itertools import groupby

from spatialiq.output.screens.screen import Cell, Screen
from spatialiq.phrases import count, listed
from spatialiq.queries.check import Checks, Finding, explain_check

_STYLES = {"note": "bold", "warning": "bold red"}
_FEW_RUNS = 3


def draw_checks(screen: Screen, checks: Checks) -> None:
    is_brief = len(checks.names) > _FEW_RUNS
    for severity, style in _STYLES.items():
        of_severity = [finding for finding in checks.findings if finding.severity == severity]
        for check_name, group in groupby(of_severity, lambda finding: finding.check_name):
            findings = list(group)
            screen.heading(f"{severity.upper()} {check_name}", style)
            screen.legend(explain_check(check_name))
            if is_brief and severity == "note":
                screen.paragraph(_summarise(checks, findings), indent=2)
            else:
                screen.table(["<", "<", "<"], _list_findings(checks, findings, is_brief=is_brief), indent=2)
    if is_brief and checks.findings:
        screen.blank_line()
        screen.legend("`spatialiq check RUN` shows a run's findings in full, and --format csv all of them.")


def _summarise(checks: Checks, findings: list[Finding]) -> str:
    names = list(dict.fromkeys(checks.names[finding.run_id] for finding in findings))
    return f"{count(len(findings), 'finding')}, in {listed(names, most=6)}."


def _list_findings(checks: Checks, findings: list[Finding], *, is_brief: bool) -> list[list[Cell]]:
    """In brief, each run shows one finding."""
    shown = checks.pick_one_per_run(findings) if is_brief else [(finding, 0) for finding in findings]
    lines: list[list[Cell]] = []
    for finding, n_others in shown:
        name = checks.names[finding.run_id] if len(checks.names) > 1 else ""
        lines.append([name, checks.name_task(finding), finding.detail])
        if n_others:
            lines.append(["", (f"and {n_others} more", "dim"), ""])
    return lines
