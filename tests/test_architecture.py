"""The rules of docs/architecture.md: imports and SQL read only downwards, and the core knows no benchmark."""

import ast
import os
import re
import subprocess

import pytest
import sqlglot

from spatialiq.benchmarks import builtin_definitions
from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.warehouse import sql_objects

from support import ROOT

# Each may import those after it.
PYTHON_LAYERS = [
    "__main__",
    "cli",
    "plots",
    "api",
    "arguments",
    "demo",
    "fetch",
    "report",
    "figures",
    "output",
    "queries",
    "ingest",
    "readers",
    "warehouse",
    "benchmarks",
    "files",
    "stats",
    "table",
    "resources",
    "progress",
    "paths",
    "escapes",
    "phrases",
    "errors",
]
# Each may read those after it.
SQL_LAYERS = ["main", "checks", *builtin_definitions(), "analysis", "paper", "layouts", "stats", "metrics", "derived"]
SQL_LAYERS += ["core", "definitions", "macros"]

MODULES = sorted((ROOT / "spatialiq").rglob("*.py"))
INSTALLED = sql_objects.all_objects()


def imports_of(path):
    """Yield each import in a module, and the package's modules that it names."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield node, [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            yield node, [f"{node.module}.{alias.name}" for alias in node.names]


def layer_of(path):
    return path.relative_to(ROOT / "spatialiq").parts[0].removesuffix(".py")


def test_imports_run_downwards():
    upward = {
        (path.relative_to(ROOT).as_posix(), name)
        for path in MODULES
        if layer_of(path) != "__init__"
        for _, names in imports_of(path)
        for name in names
        if name.startswith("spatialiq.")
        and name != "spatialiq.__version__"
        and PYTHON_LAYERS.index(name.split(".")[1]) < PYTHON_LAYERS.index(layer_of(path))
    }
    assert upward == set()


def test_figures_never_query():
    imported = {
        name for path in MODULES if layer_of(path) == "figures" for _, names in imports_of(path) for name in names
    }
    assert "matplotlib.axes.Axes" in imported
    assert [name for name in imported if re.match(r"duckdb|spatialiq\.(warehouse|queries|ingest)", name)] == []


def test_sql_reads_downwards():
    upward = {
        (name, other)
        for name, reads in sql_objects.dependencies().items()
        for other in reads
        if SQL_LAYERS.index(INSTALLED[other].schema) < SQL_LAYERS.index(INSTALLED[name].schema)
    }
    # These public views present what has been derived, and nothing derived reads them.
    assert upward == {
        ("core.item_attributes", "derived.item_attributes"),
        ("core.scenes", "derived.scenes"),
        ("core.tasks", "derived.task_sizes"),
    }


def test_general_sql_reads_nothing_of_one_benchmark():
    def is_general(name):
        return INSTALLED[name].benchmark is None and INSTALLED[name].schema not in ("paper", "main")

    reads = {
        (name, other)
        for name, others in sql_objects.dependencies().items()
        for other in others
        if is_general(name) and not is_general(other)
    }
    # These two only gather the rows that the benchmarks' folders add.
    assert {name for name, _ in reads} == {"checks.found", "derived.computed_attributes"}


def test_the_installer_finds_the_tables_that_a_parser_finds():
    def parsed(sql):
        tables = sqlglot.parse_one(sql, dialect="duckdb").find_all(sqlglot.exp.Table)
        return {f"{table.db}.{table.name}" for table in tables} & INSTALLED.keys()

    relations = {name: each for name, each in INSTALLED.items() if each.schema != "macros"}
    assert {name: parsed(each.sql) for name, each in relations.items()} == {
        name: set(sql_objects.dependencies()[name]) & relations.keys() for name in relations
    }


def names_of_benchmarks():
    """Return a pattern for any built-in benchmark or task. A task that is an everyday word counts only in quotes."""
    benchmarks = [builtin_benchmark(name) for name in builtin_definitions()]
    tasks = [task for benchmark in benchmarks for task in benchmark.tasks.values() if task.task != "overall"]
    anywhere = {name for each in benchmarks for name in (each.name, each.title)} | {"eval_raw"}
    anywhere |= {task.task for task in tasks if re.search(r"[0-9]$|[a-z][A-Z]", task.task) and len(task.task) > 2}
    anywhere |= {task.name for task in tasks if task.paper_id}
    anywhere |= {factor.factor for each in benchmarks for factor in each.factors}
    # These tasks' names are also words of the core: a schema, a column, a type, and the measures of a plot.
    quoted = {task.task for task in tasks} - {"main", "position", "attribute", "other", "object", "layout", "rotation"}
    alternatives = [rf"\b{re.escape(name)}\b" for name in anywhere] + [
        f"['\"]{re.escape(name)}['\"]" for name in quoted
    ]
    return re.compile("|".join([*alternatives, r"(?i:task|headline|dependent)\w*[\"'\]]* *[=!]=? *['\"]main['\"]"]))


def core_files():
    """Return every file of the package but those that belong to one benchmark or to the examples."""
    own = "|".join([*builtin_definitions(), "paper", "builtin", "demo", "fetch", "migrations"])
    files = [path for folder in ("spatialiq", "sql") for path in (ROOT / folder).rglob("*") if path.is_file()]
    return [
        path
        for path in files
        if "__pycache__" not in path.parts and not re.search(rf"/({own})[/.]", "/" + path.relative_to(ROOT).as_posix())
    ]


def without_help_examples(text):
    return re.sub(r"(?m)^ +spatialiq [a-z]+ .*$", "", text)


def test_the_core_names_no_benchmark_or_task():
    pattern = names_of_benchmarks()
    found = {
        path.relative_to(ROOT).as_posix(): names
        for path in core_files()
        if (names := set(pattern.findall(without_help_examples(path.read_text(encoding="utf-8")))))
    }
    assert found.pop("spatialiq/benchmarks/__init__.py") == {"spatial_iq"}  # The one constant.
    assert found.pop("spatialiq/readers/__init__.py") <= builtin_definitions().keys()  # The list of readers.
    assert found == {}


@pytest.mark.parametrize(
    "line",
    [
        "where benchmark = 'spatial_iq'",
        "where task = 'main'",
        'if box.task == "main":',
        'COMPONENTS = ["task5", "task8"]',
        "-- MindCube leaves this out.",
        "filter (task = 'among')",
        'heading = "Object Counting"',
    ],
)
def test_a_benchmarks_name_in_the_core_would_be_noticed(line):
    assert names_of_benchmarks().search(line)


def test_ci_fails_without_the_reference_material(tmp_path):
    environment = os.environ | {"SPATIALIQ_REFERENCE": str(tmp_path)}
    result = subprocess.run(["bash", ROOT / ".ci/run"], env=environment, capture_output=True, text=True)
    assert result.returncode == 1
    assert "The reference material lacks" in result.stderr
