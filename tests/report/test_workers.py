"""Drawing in other processes."""

import os
import signal
import subprocess
import sys
import time
from functools import partial

import loky
import pytest

from spatialiq import SpatialIQError
from spatialiq.report import workers
from spatialiq.resources import Resources

from support import cli, files_in, python


@pytest.fixture(autouse=True)
def _two_cores(monkeypatch):
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)
    monkeypatch.setattr(workers, "_MOST_PROCESSES", 2)


def processes_used(limits):
    with limits.applied(), workers.started(int) as pool:
        results = pool.share([os.getpid] * 3)
        time.sleep(0.2)  # The others take the first job meanwhile.
        return {pid for _, pid in results}


def test_threads_and_memory_limit_the_processes():
    assert processes_used(Resources()) - {os.getpid()}
    assert processes_used(Resources(threads=1)) == processes_used(Resources(memory_bytes=600_000_000)) == {os.getpid()}


def test_workers_draw_the_same_bytes(study_warehouse):
    for threads in (1, 2):
        cli(
            "report", "--groups", "image", "--warehouse", study_warehouse, "--threads", threads, "--output-dir", threads
        )
    assert files_in("1") == files_in("2")


def test_a_worker_that_dies_is_named_as_the_cause():
    die_elsewhere = partial(exec, f"import os\nif os.getpid() != {os.getpid()}: os._exit(1)", {})
    with pytest.raises(SpatialIQError, match="A worker process died"), workers.started(int) as pool:
        results = pool.share([die_elsewhere] * 2)
        time.sleep(0.2)
        list(results)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_worker_is_born_deaf_to_ctrl_c():
    script = """
import functools, signal, time, loky
from spatialiq.report import workers
loky.cpu_count = lambda: 2
blocked = functools.partial(signal.pthread_sigmask, signal.SIG_BLOCK, [])
with workers.started(int) as pool:
    results = pool.share([blocked])
    time.sleep(0.2)
    print(list(results) == [(0, {signal.SIGINT})], blocked())
"""
    assert python("-c", script).stdout == "True set()\n"


BUSY = """
import functools, signal, time, loky
from spatialiq.report import workers
signal.signal(signal.SIGINT, signal.default_int_handler)
loky.cpu_count = lambda: 2
with workers.started(functools.partial(exec, "import time; print(flush=True); time.sleep(600)", {})):
    time.sleep(600)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_the_command(ending):
    """A worker that lived on would hold the pipe open."""
    with subprocess.Popen([sys.executable, "-c", BUSY], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as command:
        assert command.stdout.readline() == b"\n"
        command.send_signal(getattr(signal, ending))
        assert command.communicate(timeout=60)[0] == b""
