import shutil
import subprocess
from pathlib import Path

import pytest

from spatialiq.figures.run_styles import RunStyles
from spatialiq.figures.tables import read_table
from spatialiq.report.folder import Folder
from spatialiq.report.paper.figures import plan_figures
from spatialiq.report.provenance import read_provenance

from support import cli, files_in, load_hostile_names

pytestmark = pytest.mark.usefixtures("quick_figures")

TABLES = Path("analyses_results/tables")


def test_tables_are_models_by_tasks_with_the_best_model_in_bold(load):
    load(
        a_text={"main": "1100", "task2": "1000"},
        b_text={"main": "1110", "task2": "1000", "task3": "1111"},
        human_frq={"main": "1111"},
        a_mcq={"main": "0000"},
    )
    cli("report", "--stage", "analysis", "--table-format", "latex,markdown")
    assert (TABLES / "table_06_text_task_accuracy.md").read_text().splitlines()[2:] == [
        "| Model | Column Count | Top Layer | Object Counting |",
        "| --- | ---: | ---: | ---: |",
        "| Human | – | – | 100.0 |",
        "| b | 100.0 | **25.0** | **75.0** |",
        "| a | – | **25.0** | 50.0 |",
    ]
    latex = (TABLES / "table_06_text_task_accuracy.tex").read_text()
    assert "Human & -- & -- & 100.0 \\\\\n\\midrule\nb & 100.0 & \\textbf{25.0} & \\textbf{75.0} \\\\\n" in latex
    adjusted = (TABLES / "table_07_mcq5_task_accuracy.tex").read_text()
    assert "a & $-$25.0" in adjusted
    assert "adjusted for chance" in adjusted
    assert "| b | **75.0** | – |" in (TABLES / "table_01_text_summary.md").read_text()


def test_a_partial_run_is_marked_and_never_bold(load):
    load(a_text={"main": "1100"}, b_text={"main": "1000"}, c_text={"main": "1"})
    cli("report", "--stage", "analysis", "--table-format", "markdown")
    for name in ("table_01_text_summary", "table_06_text_task_accuracy"):
        text = (TABLES / f"{name}.md").read_text()
        assert [part in text for part in ("| c | 100.0\\* |", "| a | **50.0** |", "An asterisk")] == [True] * 3
        assert text.splitlines()[-1].startswith("| c |")


def test_a_partial_run_is_marked_and_last_in_the_papers_figures_and_mental_rotation_has_its_caution(load):
    load(a_text={"main": "1100", "task10": "1000"}, c_text={"main": "1"})
    cli("report", "--stage", "analysis", "--table-format", "markdown")
    assert "asked the wrong way round" in (TABLES / "table_06_text_task_accuracy.md").read_text()
    folder = Folder(TABLES.parent)
    figures, _ = plan_figures(folder, ["text"], read_provenance(folder))
    figure = next(each for each in figures if "figure_04" in each.stem)
    assert "too few scenes to be compared: c on Object Counting. Mental Rotation is asked" in figure.remarks
    styles = RunStyles(figure.colours, figure.partial_models)
    runs = styles.list_runs(read_table(folder.read(figure.table_file)), {"a": 0.5, "c": 1})
    assert [run.label for run in runs] == ["a", "c (partial)"]


def test_formats_that_are_there_never_go_stale(load):
    load(a_mcq={"main": "10"}, image_e={"main": "10"})
    cli("report", "--table-format", "markdown", "--figure-format", "pdf", "svg")
    figure = "figures/figure_17_image_task_accuracy"
    before = files_in("analyses_results")
    assert before[f"{figure}.pdf"].startswith(b"%PDF")
    assert b"<svg" in before[f"{figure}.svg"]
    assert b"<image" not in before[f"{figure}.svg"]
    load(image_e={"main": "11"})
    cli("report")
    after = files_in("analyses_results")
    assert "| e | 100.0 |" in after["tables/table_08_image_task_accuracy.md"].decode()
    assert [after[f"{figure}.{form}"] == before[f"{figure}.{form}"] for form in ("pdf", "svg")] == [False, False]
    cli("remove", "e")
    cli("report")
    assert [name for name in files_in("analyses_results") if "image" in name] == []


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="install pdflatex and booktabs to compile the tables")
@pytest.mark.parametrize("packages", ["booktabs", "booktabs,graphicx"])
def test_latex_compiles(warehouse, study_warehouse, packages):
    load_hostile_names(warehouse)
    for source, folder in ((warehouse, "hostile"), (study_warehouse, "study")):
        cli("report", "--stage", "analysis", "--table-format", "latex", "--warehouse", source, "--output-dir", folder)
    cli("query", "select model, label from responses", "--output", "hostile/query.tex")
    cli("leaderboard", "--group", "all", "--output", "hostile/board.tex")
    cli("matrix", "--baseline", "b", "--output", "hostile/matrix.tex")
    inputs = [rf"\input{{{path}}}\clearpage" for path in Path().rglob("*.tex")]
    assert len(inputs) == 13
    document = rf"\documentclass{{article}}\usepackage{{{packages}}}\begin{{document}}{''.join(inputs)}\end{{document}}"
    Path("paper.tex").write_text(document)
    result = subprocess.run(["pdflatex", "-halt-on-error", "paper"], capture_output=True, stdin=subprocess.DEVNULL)
    assert result.returncode == 0, result.stdout[-1000:]
