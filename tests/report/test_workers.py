"""Drawing in other processes."""

import os
import signal
import subprocess
import sys
from functools import partial

import loky
import pytest

from spatialiq import SpatialIQError
from spatialiq.report import figures
from spatialiq.resources import Resources

from support import cli, files_in, python

pytestmark = pytest.mark.usefixtures("all_threads")

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
TWO_WORKERS = """
import functools, signal
from spatialiq.report import figures
figures.count_workers = lambda n_figures: 2
"""


@pytest.fixture
def two_workers(monkeypatch):
    monkeypatch.setattr(figures, "count_workers", lambda n_figures: 2)


@pytest.mark.parametrize(
    ("limits", "n_figures", "expected"),
    [
        (Resources(), 20, 2),
        (Resources(), 3, 1),
        (Resources(threads=1), 20, 1),
        (Resources(memory_bytes=600_000_000), 20, 1),
    ],
)
def test_cores_threads_memory_and_work_limit_the_processes(monkeypatch, limits, n_figures, expected):
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)
    with limits.applied():
        assert figures.count_workers(n_figures) == expected


def test_workers_draw_the_same_bytes(study_warehouse, request):
    report = partial(cli, "report", "--groups", "image", "--warehouse", study_warehouse, "--output-dir")
    report("alone", "--threads", 1)
    request.getfixturevalue("two_workers")
    report("shared")
    assert files_in("alone") == files_in("shared")


def test_a_worker_that_dies_is_named_as_the_cause(two_workers):
    with pytest.raises(SpatialIQError, match="A worker process died"), figures._mapping(os._exit, [1]) as results:
        list(results)


@needs_signals
def test_a_worker_starts_with_ctrl_c_blocked():
    script = """
list_blocked = functools.partial(signal.pthread_sigmask, signal.SIG_BLOCK)
with figures._mapping(list_blocked, [[]]) as results:
    print(list(results) == [{signal.SIGINT}], list_blocked([]))
"""
    assert python("-c", TWO_WORKERS + script).stdout == "True set()\n"


@needs_signals
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_the_command(ending):
    """A worker that lived on would hold the pipe open."""
    script = """
signal.signal(signal.SIGINT, signal.default_int_handler)
with figures._mapping(exec, ["import time; print(flush=True); time.sleep(600)"]) as results:
    list(results)
"""
    arguments = [sys.executable, "-c", TWO_WORKERS + script]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as command:
        assert command.stdout.readline() == b"\n"
        command.send_signal(getattr(signal, ending))
        assert command.communicate(timeout=60)[0] == b""
