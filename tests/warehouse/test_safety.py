"""Kills, full disks and other programs, with real second processes."""

import contextlib
import random
import signal
import subprocess
import sys

import duckdb
import pytest

from spatialiq import SpatialIQError

from support import cli, ingest, python, rows, write_run

pytestmark = [
    pytest.mark.usefixtures("all_threads"),
    pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and locks"),
]

MODELS = "select list(model order by model) from paper.table_01_text_summary"


@pytest.fixture
def with_a(load):
    """A warehouse that has the run a, while the run b waits in the input folder."""
    warehouse = load(a_text={"main": "10"})
    write_run("inference_results/eval_raw_b_text.csv", main="11")
    return warehouse


@contextlib.contextmanager
def held_by_another_process(warehouse, *, read_only, sql="select 1"):
    script = f"import duckdb; held = duckdb.connect({str(warehouse)!r}, read_only={read_only}); held.execute({sql!r})"
    script += "; print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"\n"
        try:
            yield
        finally:
            holder.kill()


KILLED_AFTER = """
import os, pkgutil, signal, sys
from spatialiq.cli import main
owner, name = sys.argv[1].rsplit(".", 1)
owner = pkgutil.resolve_name(owner)
original = getattr(owner, name)
def and_then_die(*arguments):
    original(*arguments)
    os.kill(os.getpid(), signal.SIGKILL)
setattr(owner, name, and_then_die)
main(["ingest"])
"""


@pytest.mark.parametrize(
    ("moment", "models"),
    [
        ("shutil.copyfileobj", ["a"]),
        ("spatialiq.ingest.revision_store.RevisionStore.save", ["a"]),
        ("spatialiq.warehouse.statistics.insert_results", ["a"]),
        ("os.fsync", ["a"]),
        ("spatialiq.warehouse.store.move_into_place", ["a", "b"]),
    ],
)
def test_a_kill_leaves_the_old_state_or_the_new(with_a, moment, models):
    assert python("-c", KILLED_AFTER, moment).returncode == -signal.SIGKILL
    assert rows(with_a, MODELS) == [(models,)]
    write_run("inference_results/eval_raw_c_text.csv", main="00")
    cli("ingest")
    assert rows(with_a, MODELS) == [(["a", "b", "c"],)]
    assert [path.name for path in with_a.parent.iterdir() if path.suffix != ".lock"] == [with_a.name]


def test_ctrl_c_during_a_query_ends_without_a_traceback(with_a):
    script = """
import os, signal, sys, threading
from spatialiq.cli import main
from spatialiq.warehouse import refresh
def slow(connection, *_):
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    connection.execute("select sum(hash(range)) from range(100_000_000_000)").fetchall()
signal.signal(signal.SIGINT, signal.default_int_handler)
refresh.refresh = slow
main(["ingest"])
"""
    assert python("-c", script, timeout=120).stderr.strip() == "Aborted!"
    assert rows(with_a, MODELS) == [(["a"],)]


@pytest.mark.parametrize("spare_bytes", [-100_000, 0])
def test_a_full_disk_leaves_the_old_state(with_a, spare_bytes):
    """The room runs out while the file is copied, or else while DuckDB writes to the copy."""
    import resource

    write_run(
        "inference_results/eval_raw_b_text.csv",
        main="1" * 20_000,
        note=[random.Random(n).random() for n in range(20_000)],
    )
    before = with_a.read_bytes()
    limit = (len(before) + spare_bytes,) * 2
    result = python("-m", "spatialiq", "ingest", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
    assert result.returncode == 1
    assert result.stderr.startswith("Error: warehouse/spatialiq.duckdb could not be used, and was left as it was.")
    assert "File too large" in result.stderr
    assert with_a.read_bytes() == before
    cli("ingest")
    assert rows(with_a, MODELS) == [(["a", "b"],)]


def test_two_ingests_at_once_both_land(tmp_path):
    paths = [write_run(f"eval_raw_{model}_text.csv", main="10") for model in "ab"]
    processes = [subprocess.Popen([sys.executable, "-m", "spatialiq", "ingest", path]) for path in paths]
    assert [process.wait() for process in processes] == [0, 0]
    assert rows(tmp_path / "warehouse/spatialiq.duckdb", MODELS) == [(["a", "b"],)]


def test_ingest_succeeds_under_a_reader(with_a):
    with held_by_another_process(with_a, read_only=True):
        cli("ingest")
        assert rows(with_a, MODELS) == [(["a", "b"],)]


def test_ingest_succeeds_under_a_reader_in_the_same_process(with_a):
    with duckdb.connect(with_a, read_only=True) as notebook:
        cli("ingest")
        assert rows(with_a, MODELS) == [(["a", "b"],)]
        assert notebook.execute(MODELS).fetchall() == [(["a"],)]


def test_ingest_refuses_under_a_writer_and_keeps_what_a_killed_one_committed(with_a):
    with held_by_another_process(with_a, read_only=False, sql="create table scratch.mine as select 42"):
        assert cli("ingest", code=1).stderr == (
            "Error: warehouse/spatialiq.duckdb is open for writing in another program or connection. "
            "Close it there, or open it read-only, and try again.\n"
        )
    assert with_a.with_suffix(".duckdb.wal").exists()
    cli("ingest")
    assert rows(with_a, f"select ({MODELS}), * from scratch.mine") == [(["a", "b"], 42)]


def test_ingest_refuses_under_a_writer_in_the_same_process(with_a):
    with duckdb.connect(with_a) as notebook:
        with pytest.raises(SpatialIQError, match="open for writing"):
            ingest(with_a, "inference_results")
        notebook.execute("create table scratch.mine as select 42")
    assert rows(with_a, "from scratch.mine") == [(42,)]


def test_no_writer_can_start_during_an_ingest(with_a):
    from spatialiq.warehouse import store

    with store.writing(with_a):
        result = python("-c", f"import duckdb; duckdb.connect({str(with_a)!r})")
    assert "lock" in result.stderr


def test_a_link_to_the_warehouse_and_its_permissions_survive(with_a, tmp_path):
    with_a.chmod(0o640)
    (tmp_path / "link.duckdb").symlink_to(with_a)
    cli("ingest", "--warehouse", "link.duckdb")
    assert rows(with_a, MODELS) == [(["a", "b"],)]
    assert (tmp_path / "link.duckdb").is_symlink()
    assert with_a.stat().st_mode & 0o777 == 0o640
