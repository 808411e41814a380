"""Building small runs, and looking at what became of them."""

import csv
import json
import subprocess
import sys
import tarfile
from pathlib import Path

from click.testing import CliRunner
from pytest import approx

from spatialiq.cli import main
from spatialiq.files.errors import BadFileError
from spatialiq.ingest import pipeline
from spatialiq.ingest.definitions import Definitions
from spatialiq.ingest.discover import discover
from spatialiq.ingest.identify import identify_runs
from spatialiq.ingest.load import read_rows
from spatialiq.ingest.options import IngestOptions
from spatialiq.ingest.rejections import Rejections
from spatialiq.ingest.shards import join_shards
from spatialiq.output.data import to_csv
from spatialiq.readers.interface import NotARunError
from spatialiq.report import last_report
from spatialiq.warehouse import engine, store
from spatialiq.warehouse.sql_objects import all_objects

ROOT = Path(__file__).parent.parent
OLDEST_CLIENT = "1.4.2"
HOSTILE = "=<script>alert(1)</script> & 5%_$x$|[bold]'\"\x1b[31m"
# A released migration is never edited, so the keys of the tables that the migrations make are stated here.
STORED_KEYS = {
    "raw.runs": ["run_id"],
    "raw.run_files": ["run_id", "path"],
    "raw.items": ["item_id"],
    "raw.run_items": ["run_id", "item_id"],
    "raw.responses": ["run_id", "item_id", "task"],
    "raw.samples": ["run_id", "item_id", "task", "repeat"],
    "raw.requests": ["run_id", "item_id", "repeat"],
    "raw.evaluations": ["run_id"],
    "raw.measures": ["run_id", "cluster", "field", "position"],
    "raw.purged_runs": ["run_id"],
    "raw.definitions": ["benchmark"],
    "meta.benchmarks": ["benchmark"],
}
CAMERAS = ["offset3_fov1_dist1", "offset3_fov3_dist0.3", "offset12.5_fov1_dist1", "offset12.5_fov3_dist0.3"]


def view(index):
    """Scenes come four to a pose, in the order of CAMERAS."""
    return f"set/level_1/sample_{index // 4:02}/view_00/{CAMERAS[index % 4]}"


def write_run(path, **columns):
    """A result file. A column is a list, or a string with a character per scene and a dot for a blank."""
    columns = {
        name: [cell.replace(".", "") for cell in cells] if isinstance(cells, str) else cells
        for name, cells in columns.items()
    }
    columns = {"view": [view(index) for index in range(len(next(iter(columns.values()))))]} | columns
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([columns, *zip(*columns.values(), strict=True)])
    return path


def write_table(path, records):
    """A long table of a user's own, from a dict for each row."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, records[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(records)
    return path


def repeated_keys(warehouse):
    """Return the relations in which two rows have the same key."""
    keys = {name: each.key for name, each in all_objects().items() if each.schema != "macros"} | STORED_KEYS
    with store.reading(warehouse) as connection:
        return [
            name
            for name, key in keys.items()
            if connection.execute(f"select {quoted(key)} from {name} group by all having count(*) > 1").fetchone()
        ]


def quoted(columns):
    return ", ".join(f'"{name}"' for name in columns)


def ingest(warehouse, *paths, **options):
    return pipeline.ingest(warehouse, IngestOptions([Path(path) for path in paths], **options))


def read_runs(*paths, **flags):
    """Return what each run in some files would be stored as, and the files' rejections. No warehouse is needed."""
    inputs = discover([Path(path) for path in paths])
    candidates, rejections = identify_runs(inputs, flags, [], Definitions(inputs.files, [], may_replace=False))
    candidates, rejections = join_shards(candidates, rejections, [], IngestOptions(paths))
    runs = []
    for each in candidates:
        try:
            runs.append((each.spec, read_rows(each, None)[0]))
        except (BadFileError, NotARunError) as error:
            rejections |= Rejections.from_error(each.path, error, is_named=each.is_named)
    return runs, rejections


def read_run(*paths, **flags):
    runs, rejections = read_runs(*paths, **flags)
    assert not rejections, rejections
    ((spec, run),) = runs
    return spec, run


def statuses(outcomes):
    return {outcome.path.name: outcome.status for outcome in outcomes}


def rows(warehouse, sql):
    with store.reading(warehouse) as connection:
        return connection.execute(sql).fetchall()


def table(warehouse, sql):
    """Rows that compare equal to within rounding."""
    return [approx(row) for row in rows(warehouse, sql)]


def views_as_csv(warehouse, names, columns="*"):
    with store.reading(warehouse) as connection:
        return {name: to_csv(engine.fetch(connection, f"select {columns} from {name}")) for name in names}


def views_in(schema):
    return [name for name, each in all_objects().items() if each.schema == schema]


def paper_tables(warehouse):
    return {name.removeprefix("paper."): text for name, text in views_as_csv(warehouse, views_in("paper")).items()}


def analysis_tables(warehouse):
    """Leaves out `run_id`, which depends on the order of loading."""
    return views_as_csv(warehouse, [*views_in("analysis"), "checks.findings"], "columns(lambda c: c != 'run_id')")


def answer(*arguments):
    """A command's table, as a list of dicts."""
    return json.loads(cli(*arguments, "--format", "json").stdout)


def said(*arguments, code=0):
    """All that a command prints, with its line breaks and padding as single spaces."""
    return " ".join(cli(*arguments, code=code).output.split())


def files_in(folder):
    """Return a folder's files, but for the record of the last report, which depends on where the warehouse is."""
    paths = [path for path in Path(folder).rglob("*") if path.is_file() and path.name != last_report.FILE_NAME]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def outputs_in(folder):
    """Return a report's files, without the hidden record of its figure cache."""
    return {name: content for name, content in files_in(folder).items() if not name.startswith(".")}


def unpack(path, folder=".", *names):
    with tarfile.open(path) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Python has it from 3.11.4 on.
        archive.extractall(folder, [archive.getmember(name) for name in names] or None)


def read_csv(path):
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def cli(*arguments, code=0, stdin=None):
    result = CliRunner().invoke(main, [str(each) for each in arguments], input=stdin, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def python(*arguments, **options):
    """Run a real second process to its end."""
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **options)


def load_hostile_names(warehouse):
    """Two multiple-choice runs. One has a name, and a label, that would do harm in every kind of output."""
    label = f"@{HOSTILE}"
    path = write_run("hostile.csv", main="10" * 20, main_choice_type=["correct", label] * 20)
    ingest(warehouse, path, flags={"model": HOSTILE, "modality": "mcq"})
    ingest(warehouse, write_run("eval_raw_b_mcq.csv", main="1000" * 10))
