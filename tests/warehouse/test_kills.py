"""A migration, a merge and a purge leave the old warehouse or the new one, whenever they are killed."""

import gzip
import os
import random
import shutil
import signal
import sys
from pathlib import Path

import pytest

from spatialiq.warehouse import migrate, store

from moments import at_every_moment
from support import ROOT, cli, ingest, python, write_run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

N_KILLS = int(os.environ.get("SPATIALIQ_KILLS", "1"))
COMMANDS = {"migration": ["runs"], "merge": ["ingest", "theirs.duckdb"], "purge": ["remove", "a", "--purge", "--yes"]}


@pytest.fixture(scope="module")
def with_a(empty_warehouse, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kills")
    ingest(path := Path(shutil.copy(empty_warehouse, folder)), write_run(folder / "eval_raw_a_text.csv", main="10"))
    return path


def describe(warehouse):
    with store.reading_as_stored(warehouse) as connection:
        summary = connection.execute("from paper.table_01_text_summary").fetchall()
        return migrate.stored_format(connection), summary, connection.execute("from raw.responses").fetchall()


def watch(warehouse, command):
    """Run a command, and return its number of moments and each content that the file had at any of them."""
    moments, contents = [], {}

    def look():
        stat = warehouse.stat()
        moments.append(warehouse.with_suffix(".duckdb.wal").exists())
        if (key := (stat.st_ino, stat.st_size, stat.st_mtime_ns)) not in contents:
            contents[key] = warehouse.read_bytes()

    with at_every_moment(look):
        cli(*command)
    assert not any(moments)
    return len(moments), list(contents.values())


@pytest.mark.parametrize("work", COMMANDS)
def test_the_warehouse_is_the_old_one_or_the_new_one_at_every_moment(warehouse, with_a, work):
    if work == "migration":
        warehouse.write_bytes(gzip.decompress((ROOT / "tests/warehouse/formats/001.duckdb.gz").read_bytes()))
    else:
        shutil.copy(with_a, warehouse if work == "purge" else "theirs.duckdb")
    old, described_old = warehouse.read_bytes(), describe(warehouse)
    n_moments, contents = watch(warehouse, COMMANDS[work])
    assert (n_moments > 500, contents) == (True, [old, warehouse.read_bytes()])
    new = describe(warehouse)
    assert new != described_old

    # The last moments are few and the most delicate, so every other kill is among them.
    rng = random.Random(work)
    for kill in range(N_KILLS):
        warehouse.write_bytes(old)
        moment = rng.randrange(int(0.9 * n_moments) if kill % 2 else 0, n_moments)
        result = python(ROOT / "tests/moments.py", moment, *COMMANDS[work])
        assert result.returncode == -signal.SIGKILL, result.stderr
        assert warehouse.read_bytes() == old or describe(warehouse) == new
