"""A pytest plugin that keeps the suite quick, without changing what any test checks."""

import io
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest
from PIL import Image

from spatialiq import resources
from spatialiq.report import figures
from spatialiq.warehouse import engine, update

# These take longest. Started last, one would keep a worker busy long after the others had finished.
SLOW_FILES = ["test_paper.py", "test_incremental.py", "test_page.py", "test_safety.py", "test_docs.py", "test_views.py"]
SLOW_FILES += ["test_report.py", "test_commands.py", "test_packaging.py", "test_extending.py", "test_loading.py"]
SLOW_FILES += ["test_upgrades.py", "test_figure_cache.py", "test_accidents.py", "test_release_0_1_0.py"]
IS_LOCKED = "select current_setting('lock_configuration') or not current_setting('enable_external_access')"
# On a handful of rows DuckDB's other optimisers take longer than the query. Larger warehouses are tested with them all.
FEW_ITEMS, FEW_BYTES = 500, 4_000_000
NEEDED_OPTIMISERS = ["cte_inlining", "deliminator", "empty_result_pullup", "expression_rewriter", "filter_pushdown"]
NEEDED_OPTIMISERS += ["statistics_propagation", "unused_columns"]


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
            choose_optimisers(instance, is_tiny=path.stat().st_size < FEW_BYTES)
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


@pytest.fixture(scope="session", autouse=True)
def _planning_less_for_tiny_writes():
    finish = update.finish

    def finish_quickly(connection, *arguments):
        n_items = engine.fetch_value(connection, "select coalesce(sum(n_items), 0) from raw.runs")
        choose_optimisers(connection, is_tiny=n_items < FEW_ITEMS)
        finish(connection, *arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(update, "finish", finish_quickly)
        yield


def choose_optimisers(connection, *, is_tiny):
    connection.execute(f"set global disabled_optimizers = '{list_spare_optimisers() if is_tiny else ''}'")


@cache
def list_spare_optimisers():
    with engine.in_memory() as connection:
        names = connection.execute("select name from duckdb_optimizers()").fetchall()
    return ",".join(name for (name,) in names if name not in NEEDED_OPTIMISERS)


@pytest.fixture
def blank_figures(monkeypatch):
    """A report's figures are left blank, for a test of something else whose figures other tests draw."""
    leave_figures_blank(monkeypatch)


def leave_figures_blank(monkeypatch):
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, "png")
    monkeypatch.setattr(figures, "_draw", lambda job: (dict.fromkeys(job.formats, file.getvalue()), []))
