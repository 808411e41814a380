"""What docs/architecture.md says a maintainer can add, tried on a copy of the package, with the likely slips."""

import os
import shutil
from pathlib import Path

import pytest

from support import ROOT, python, read_csv

TABLE = "-- My own accuracies.\n-- group: image\nfrom paper.table_08_image_task_accuracy\n"
FIGURE = (
    '[[output]]\npaper_id = "Mine"\ntitle = "Mine"\ntable = "mine"\nfigure = "my_figure"\nchart = "task_accuracy"\n'
)
CHECK = "-- Always.\nselect run_id, 'main' as task, 'warning' as severity, 'so' as detail from core.runs\n"
OUTPUTS = "report/paper/outputs.toml"


@pytest.fixture
def report_with(load, tmp_path):
    load(image_e={"main": "10"})
    package = shutil.copytree(ROOT / "spatialiq", tmp_path / "copy/spatialiq")
    shutil.copytree(ROOT / "sql", package / "sql")

    def report(added):
        for name, text in added.items():
            with (package / name).open("a") as file:
                file.write(f"{text}\n")
        return python("-m", "spatialiq", "report", "--threads", 1, env=os.environ | {"PYTHONPATH": str(package.parent)})

    return report


def test_a_table_is_one_file_and_its_figure_one_entry(report_with):
    assert report_with({"sql/paper/mine.sql": TABLE, OUTPUTS: FIGURE}).returncode == 0
    assert [row["accuracy"] for row in read_csv("analyses_results/tables/mine.csv")] == ["0.5"]
    assert Path("analyses_results/figures/my_figure.png").exists()
    assert "My own accuracies." in Path("analyses_results/report.html").read_text()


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
