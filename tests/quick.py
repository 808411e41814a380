"""A pytest plugin that keeps the suite quick, without changing what any test checks."""

import io
from collections import defaultdict
from contextlib import ExitStack, contextmanager

import pytest
from PIL import Image

from spatialiq import resources
from spatialiq.report import figures
from spatialiq.warehouse import engine

# These take longest. Started last, one would keep a worker busy long after the others had finished.
SLOW_FILES = ["test_paper.py", "test_incremental.py", "test_page.py", "test_safety.py", "test_docs.py", "test_views.py"]
SLOW_FILES += ["test_report.py", "test_commands.py", "test_packaging.py", "test_extending.py", "test_loading.py"]
SLOW_FILES += ["test_upgrades.py", "test_figure_cache.py", "test_accidents.py", "test_release_0_1_0.py"]
IS_LOCKED = "select current_setting('lock_configuration') or not current_setting('enable_external_access')"


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: SLOW_FILES.index(item.path.name) if item.path.name in SLOW_FILES else len(SLOW_FILES))


@pytest.fixture(scope="session", autouse=True)
def _reusing_duckdb_to_read():
    """Starting DuckDB takes longer than most queries, so a read borrows an idle instance with the same limits.

    The file is still attached afresh each time. Writes, and the commands of a second process, start their own.
    """
    idle, attach = defaultdict(list), engine.attached

    @contextmanager
    def read(path):
        limits = repr(resources.current())
        if idle[limits]:
            stack, instance = idle[limits].pop()
        else:
            instance = (stack := ExitStack()).enter_context(engine.in_memory())
        with ExitStack() as unless_reusable:
            unless_reusable.callback(stack.close)
            instance.execute(f"attach {engine.literal(str(path))} as warehouse (type duckdb, read_only)")
            with engine.cursor(instance) as connection:
                yield connection
            if not engine.fetch_value(instance, IS_LOCKED):
                instance.execute("detach warehouse")
                idle[limits].append((stack, instance))
                unless_reusable.pop_all()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            engine, "attached", lambda path, read_only: read(path) if read_only else attach(path, read_only=False)
        )
        yield
    for stack, _ in (each for instances in idle.values() for each in instances):
        stack.close()


@pytest.fixture
def blank_figures(monkeypatch):
    """A report's figures are left blank, for a test of something else whose figures other tests draw."""
    leave_figures_blank(monkeypatch)


def leave_figures_blank(monkeypatch):
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, "png")
    monkeypatch.setattr(figures, "_draw", lambda job: (dict.fromkeys(job.formats, file.getvalue()), []))
