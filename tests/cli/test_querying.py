"""`query`, `views` and `export`."""

import json
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import spatialiq
from spatialiq.benchmarks import builtin_definitions
from spatialiq.output import writing
from spatialiq.table import Table
from spatialiq.warehouse import sql_folders

from support import answer, cli, files_in, rows, said


def test_query_reads_the_argument_a_file_or_standard_input(warehouse):
    sql = "select 'é' as a, 0.1::double + 0.2 as b, null as c, true as d"
    Path("q.sql").write_text(sql, encoding="utf-8-sig")
    for arguments, stdin in (([sql], None), (["--file", "q.sql"], None), ([], sql)):
        assert (
            cli("query", *arguments, "--format", "csv", stdin=stdin).stdout == "a,b,c,d\né,0.30000000000000004,,True\n"
        )
    assert cli("query", sql).stdout == "a         b  c  d\n-  --------  -  ----\né  0.300000     True\n"
    cli(
        "query",
        "select 1.5 as a, 'nan'::double as b, [date '2020-01-02'] as c, now() is null as d",
        "--output",
        "o.json",
    )
    assert json.loads(Path("o.json").read_text()) == [{"a": 1.5, "b": None, "c": ["2020-01-02"], "d": False}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["from respones"], 'Did you mean "responses"'),
        (["delete from raw.runs"], "read-only"),
        (["copy (select 1) to 'out.csv'"], "disabled by configuration"),
        (["from read_csv('/etc/hosts')"], "only with --allow-files"),
        (["copy (select 1) to 'out.csv'; select 1", "--output", "a.parquet"], "only with --allow-files"),
        (["use memory; detach warehouse"], "only with --allow-files"),
        (["use memory; attach or replace 'warehouse/spatialiq.duckdb' as warehouse"], "only with --allow-files"),
        (["delete from raw.runs", "--allow-files"], "cannot change the warehouse"),
        (["select $a"], "Give each with --param"),
        (["select case when range = 900000 then error('late') end from range(1000000)", "--output", "a.csv"], "late"),
        (["create temp table t (a int)", "--output", "a.parquet"], "gives no rows"),
        (["set enable_external_access = true"], "locked"),
        (["-- nothing"], "The query is empty"),
        (["select '\udcff'"], "not UTF-8"),
        (["select 1", "--output", "."], "Is a directory"),
        (["select 1", "--warehouse", "~no-such-user/w.duckdb"], "There is no warehouse"),
        (["--file", "gone.sql"], "gone.sql: No such file"),
        (["select 1", "--output", "warehouse/spatialiq.duckdb"], "is the warehouse itself"),
        (["select 1 as a, 2 as a", "--format", "json"], "same name"),
    ],
)
def test_query_refusals_change_nothing(warehouse, tmp_path, arguments, message):
    before = files_in(tmp_path)
    assert message in cli("query", *arguments, code=1).stderr
    assert files_in(tmp_path) == before


def test_output_goes_through_a_link_and_needs_a_known_format(warehouse):
    Path("link.csv").symlink_to("real.csv")
    cli("query", "-- a = 1\nselect 1 as a", "--output", "link.csv")
    assert (
        Path("real.csv").read_text()
        == cli("query", "select 1 as a", "--output", "-", "--format", "csv").stdout
        == "a\n1\n"
    )
    assert "no format for .xlsx" in cli("query", "select 1", "--output", "a.xlsx", code=2).stderr
    assert "No such option" in cli("query", "--fromat", code=2).stderr


def test_a_table_too_wide_for_the_terminal_continues_below(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    writing.show(Table(["model", "accuracy", "p"], [("a", 0.5, 1e-9)]))
    assert capsys.readouterr().out.splitlines() == [
        *("model  accuracy", "-----  --------", "a      0.500000", ""),
        *("model         p", "-----  --------", "a      1.00e-09"),
    ]


def test_query_returns_times_with_a_zone(warehouse):
    assert "2020-01-0" in cli("query", "select timestamptz '2020-01-02 12:00:00+00'").stdout


def test_names_cannot_steer_the_terminal(warehouse):
    assert "\\x1b[31m[bold]" in cli("query", "select chr(27) || '[31m[bold]' as name").stdout


def test_markdown_and_latex(warehouse):
    sql = "select 'a' as name, 0.5::double as rate union all select null, 2"
    assert cli("query", sql, "--format", "markdown").stdout.splitlines() == [
        *("| name | rate |", "| --- | ---: |", "| a | 0.500000 |", "|  | 2.000000 |")
    ]
    cli("query", sql, "--output", "t.tex")
    assert Path("t.tex").read_text().splitlines() == [
        *(r"\begin{tabular}{lr}", r"\toprule", r"name & rate \\", r"\midrule"),
        *(r"a & 0.500000 \\", r" & 2.000000 \\", r"\bottomrule", r"\end{tabular}"),
    ]


@pytest.mark.parametrize("n", [0, 10_000, 25_000])
def test_batches_join_into_one_table(warehouse, n):
    sql = f"select range as i from range({n})"
    assert [row["i"] for row in answer("query", sql)] == list(range(n))
    for form, n_headings in (("csv", 1), ("table", 2), ("markdown", 2)):
        lines = cli("query", sql, "--format", form).stdout.splitlines()
        assert [int(line.strip("| ")) for line in lines[n_headings:]] == list(range(n))


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_an_endless_result_streams_and_ends_quietly_when_the_reader_does(warehouse, form):
    command = [sys.executable, "-m", "spatialiq", "query", "from range(1000000000000)", "--format", form]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_parameters_are_values_and_never_sql(warehouse):
    given = {"a": "x'; drop table t; --", "b": "9.5", "c": "007", "d": "'7'", "e": "-3", "f": "", "g": "p=q"}
    flags = [word for name, value in given.items() for word in ("--param", f"{name}={value}")]
    [row] = answer("query", "select $a as a, 10 > $b as b, $c as c, $d as d, $e as e, $f as f, $g as g", *flags)
    assert row == given | {"b": True, "d": "7", "e": -3}
    assert "not like name=value" in said("query", "select 1", "--param", "a", code=2)
    assert "given twice" in said("query", "select $a", "--param", "a=1", "--param", "a=2", code=2)


def test_parquet_keeps_types_and_needs_a_file(warehouse):
    sql = "create temp macro one() as 1; select one() as i, /* é; */ $x as x, [1.5::double] as l; -- done"
    cli("query", sql, "--param", "x==1", "--output", "out/a.parquet")
    assert [each.name for each in Path("out").iterdir()] == ["a.parquet"]
    assert answer("query", "from 'out/a.parquet'", "--allow-files") == [{"i": 1, "x": "=1", "l": [1.5]}]
    assert len(spatialiq.connect().query("from 'out/a.parquet'", allow_files=True)) == 1
    assert "Parquet needs a file" in said("query", "select 1", "--format", "parquet", code=2)
    assert "no format for .parquet" in said("runs", "--output", "a.parquet", code=2)


def test_views_lists_the_public_ones_and_the_users_own(warehouse):
    with duckdb.connect(warehouse) as connection:
        connection.execute("create view scratch.mine as select 1 as a; comment on view scratch.mine is 'Mine. More.'")
    listed = {row["name"]: row["description"] for row in answer("views")}
    assert listed.pop("scratch.mine") == "Mine."
    assert {name.rpartition(".")[0] for name in listed} == {
        "",
        "analysis",
        "paper",
        *(builtin_definitions().keys() - {"spatial_iq"}),
    }
    assert listed["paper.table_01_text_summary"] == "Table 1: the summary of each text run."
    assert [name for name, line in listed.items() if not (line.endswith(".") and 20 < len(line) < 125)] == []
    assert "metrics.edge_counts" in said("views", "--all")
    assert max(map(len, cli("views").stdout.splitlines())) <= 100


def test_views_shows_columns_and_the_sql_as_written(warehouse):
    shown = cli("views", "Tasks").stdout
    assert sql_folders.sql_files("core")["tasks"] in shown
    assert "paper_id VARCHAR" in " ".join(shown.split())
    assert sql_folders.schema_files("metrics")["composition"] in cli("views", "metrics.composition").stdout
    assert answer("views", "accuracy")[0] == {"column": "run_id", "type": "INTEGER"}
    assert spatialiq.connect().views("items")["column"].tolist() == ["benchmark", "item", "cluster"]
    assert "could be" in said("views", "composition", code=1)
    assert "Did you mean paper.table6_mcnemar" in said("views", "mcnemar", code=1)


def test_an_export_reads_back_as_the_views_and_replaces_the_last_one(load):
    warehouse = load(a_text={"main": "10.", "main_pred": "3.4", "total_blocks": "334"}, b_mcq={"main": "1"})
    assert said("export", "it's") == "Exported 2 runs, 3 items, 3 scenes, 12 tasks and 4 responses to it's."
    Path("it's/responses/benchmark=gone").mkdir()
    Path("it's/responses/benchmark=gone/data_0.parquet").touch()
    cli("remove", "b")
    views = spatialiq.connect().export("it's")["view"].tolist()
    assert sorted(files_in("it's")) == sorted(f"{view}/benchmark=spatial_iq/data_0.parquet" for view in views)
    for view in views:
        columns = ", ".join(f'"{row["column"]}"' for row in answer("views", view))
        exported = duckdb.sql(f"select {columns} from 'it''s/{view}/*/*.parquet' order by all").fetchall()
        assert exported == rows(warehouse, f"from {view} order by all")


def test_an_export_loses_nothing_else(load, tmp_path):
    assert "no runs to export" in said("export", "out", code=1)
    load(a_text={"main": "1"})
    Path("out/runs").mkdir(parents=True)
    Path("out/runs/mine.csv").write_text("kept")
    before = files_in(tmp_path)
    assert "mine.csv is not from an export" in said("export", "out", code=1)
    assert files_in(tmp_path) == before
