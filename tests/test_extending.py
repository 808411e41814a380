"""What docs/architecture.md says a maintainer can add, tried on a copy of the package, with the likely slips."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from support import ROOT, ingest, python, read_csv, write_run

TABLE = "-- My own accuracies.\n-- key: model, task\n-- group: image\nfrom paper.table_08_image_task_accuracy\n"
FIGURE = (
    '[[output]]\npaper_id = "Mine"\ntitle = "Mine"\ntable = "mine"\nfigure = "my_figure"\nchart = "task_accuracy"\n'
)
CHECK = """-- Always.
-- key: run_id
select run_id, 'main' as task, 'warning' as severity, 'so' as detail from core.runs
"""
OUTPUTS = "report/paper/outputs.toml"


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loaded")
    ingest(
        folder / "warehouse/spatialiq.duckdb", write_run(folder / "inference_results/eval_raw_image_e.csv", main="10")
    )
    return folder


@pytest.fixture
def report_with(loaded, tmp_path):
    shutil.copytree(loaded, tmp_path, dirs_exist_ok=True)
    package = shutil.copytree(ROOT / "spatialiq", tmp_path / "copy/spatialiq")
    shutil.copytree(ROOT / "sql", package / "sql")

    def report(added, *arguments):
        for name, text in added.items():
            (package / name).parent.mkdir(exist_ok=True)
            with (package / name).open("a") as file:
                file.write(f"{text}\n")
        environment = os.environ | {"PYTHONPATH": str(package.parent)}
        return python("-m", "spatialiq", "report", *arguments, env=environment)

    return report


def test_the_manuals_benchmark_reader_view_and_figure_work(report_with):
    manual = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    examples = dict(re.findall(r'```\w+ title="(?:spatialiq/)?(.*?)"\n(.*?)```', manual, re.DOTALL))
    registered = {
        "readers/__init__.py": "from spatialiq.readers.mazes import MazesReader\nREADERS = (MazesReader(), *READERS)",
        "figures/paper/__init__.py": "from . import spread\nCHARTS['spread'] = spread.draw_spread",
    }
    records = [
        {"maze": f"m{n}", "skill": skill, "solved": n < n_solved, "size": n % 2}
        for skill, n_solved in (("exit", 5), ("route", 3))
        for n in range(6)
    ]
    Path("inference_results/solver.jsonl").write_text("".join(f"{json.dumps(record)}\n" for record in records))
    result = report_with(examples | registered | {"sql/paper/mine.sql": TABLE}, "--input-dir", "inference_results")
    assert result.returncode == 0, result.stderr

    out = Path("analyses_results")
    [solved] = read_csv(out / "benchmarks/mazes/solved.csv")
    assert (solved["model"], solved["n_solved"]) == ("solver", "3")
    assert [row["level"] for row in read_csv(out / "benchmarks/mazes/slices.csv")] == ["0", "1"]
    assert [row["accuracy"] for row in read_csv(out / "tables/mine.csv")] == ["0.5"]
    assert (out / "figures/spread.png").exists()
    page, parts = (out / "report.html").read_text(), ["My own accuracies.", "Mazes solved", "analysis.hierarchy--mazes"]
    assert [part for part in parts if part not in page] == []


@pytest.mark.parametrize(
    ("added", "message"),
    [
        ({"sql/paper/table_01_text_summary.sql": ", modl"}, "paper/table_01_text_summary.sql, in sql/, has an error"),
        ({"sql/migrations/001_again.sql": "select 1"}, "no gap or repeat"),
        ({"sql/paper/mine.sql": TABLE.replace("group: image", "group: img")}, "mine.sql names the group img"),
        ({"sql/paper/mine.sql": TABLE.replace("-- group: image\n", ""), OUTPUTS: FIGURE}, "a `-- group:` line"),
        ({OUTPUTS: FIGURE}, "names the table mine"),
        ({"sql/paper/mine.sql": TABLE, OUTPUTS: FIGURE.replace("task_accuracy", "bars")}, "names the chart bars"),
        ({"sql/checks/mine.sql": CHECK.replace("warning", "warn")}, "mine must give the severity warning or note"),
    ],
)
def test_a_slip_is_named_and_no_report_is_written(report_with, added, message):
    result = report_with(added)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert message in result.stderr
    assert not Path("analyses_results").exists()
