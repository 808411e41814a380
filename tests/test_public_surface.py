"""What a released program may rely on. `public_surface.txt` lists it, and only ever gains lines and words."""

import inspect
from pathlib import Path

import spatialiq
from spatialiq import plots
from spatialiq.cli import main
from spatialiq.report.paper.outputs import outputs
from spatialiq.warehouse import sql_objects

from support import answer, rows

QUESTIONS = [
    "leaderboard",
    "compare sim-vlm-1 sim-vlm-2",
    "diagnose sim-vlm-1",
    "trend",
    "check",
    "runs",
    "views",
    "matrix",
    "items",
]
COLUMNS = """
select schema_name || '.' || table_name, list(column_name order by column_index) from duckdb_columns()
where not internal group by all order by all
"""


def surface(warehouse):
    found = {"python spatialiq": spatialiq.__all__}
    methods = {name: each for name, each in vars(spatialiq.Warehouse).items() if not name.startswith("_")}
    for name, function in ({"connect": spatialiq.connect} | methods).items():
        found[f"python {name}"] = [each for each in inspect.signature(function).parameters if each != "self"]
    for name in plots.__all__:
        found[f"python plots.{name}"] = list(inspect.signature(getattr(plots, name)).parameters)
    for name, command in sorted(main.commands.items()):
        found[f"command {name}"] = [flag for each in command.params for flag in each.opts if flag.startswith("-")]
    for question in QUESTIONS:
        found[f"columns of {question.split()[0]}"] = list(answer(*question.split(), "--warehouse", warehouse)[0])
    found["report files"] = sorted({name for each in outputs() for name in (each.table_file, each.figure_file) if name})
    return found | {
        f"view {name}": columns for name, columns in rows(warehouse, COLUMNS) if sql_objects.is_public(name)
    }


def test_nothing_public_goes_and_nothing_becomes_public_unlisted(study_warehouse):
    lines = Path(__file__).with_name("public_surface.txt").read_text(encoding="utf-8").splitlines()
    assert {
        name: [*filter(None, words.strip().split(", "))] for name, _, words in (line.partition(":") for line in lines)
    } == surface(study_warehouse)
