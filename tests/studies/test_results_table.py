"""The results table as it goes into a manuscript, from `matrix` and from `report`."""

from pathlib import Path

import pytest

import spatialiq

from support import cli, files_in, said, write_table

pytestmark = pytest.mark.usefixtures("warehouse")

DISPLAY_NAMES = {"base": "Base 7B", "a": "Tuned", "b": "Tuned"}


def write_benchmark(name, n_items, title="Rooms"):
    for model, n_right in {"base": 10, "a": 20, "b": 30}.items():
        records = [{"model": model, "item": item, "score": int(item < n_right)} for item in range(n_items[model])]
        write_table(f"in/{name}/{model}.csv", records)
    Path(f"in/{name}/benchmark.toml").write_text(f'name = "{name}"\ntitle = "{title}"')
    settings = (f'["{model}.csv"]\ndisplay_name = "{shown}"\n' for model, shown in DISPLAY_NAMES.items())
    Path(f"in/{name}/runs.toml").write_text("".join(settings))


def test_a_manuscript_has_display_names_and_a_terminal_has_ids():
    write_benchmark("rooms", dict.fromkeys(DISPLAY_NAMES, 40))
    cli("ingest", "in")
    latex, markdown, table = (
        said("matrix", "--baseline", "base", "--format", f) for f in ("latex", "markdown", "table")
    )
    assert [part in latex for part in ("Base 7B & 25.0", "Tuned (a) & ", "Tuned (b) & ")] == [True] * 3
    assert [part in markdown for part in ("| Base 7B | 25.0", "against Base 7B", "above Base 7B")] == [True] * 3
    assert ("base 25.0" in table, "Base 7B" in table) == (True, False)


def test_a_report_writes_the_table_in_other_formats_or_says_how_to_get_it():
    write_benchmark("rooms", dict.fromkeys(DISPLAY_NAMES, 40))
    cli("ingest", "in")
    report = ("report", "--stage", "analysis")
    assert "wrote no table of rooms" in said(*report, "--table-format", "latex")
    assert "wrote no table" not in said(*report, "--table-format", "latex,markdown", "--baseline", "base")
    cli(*report, "--baseline", "a")
    for form, suffix in {"latex": "tex", "markdown": "md"}.items():
        expected = cli("matrix", "--baseline", "a", "--format", form).stdout
        assert Path(f"analyses_results/benchmarks/results.{suffix}").read_text(encoding="utf-8") == expected
    cli(*report)
    assert [name for name in files_in("analyses_results") if "results" in name] == []


def test_benchmarks_with_one_title_keep_their_own_notes():
    write_benchmark("near", {"base": 40, "a": 30, "b": 40})
    write_benchmark("far", {"base": 40, "a": 40, "b": 20})
    cli("ingest", "in")
    notes = [note for note in spatialiq.connect().matrix().attrs["notes"] if "Partial" in note]
    assert [(note.partition(":")[0], note.rpartition(": ")[2]) for note in notes] == [
        ("On far", "b (50.0% of the items)."),
        ("On near", "a (75.0% of the items)."),
    ]
