"""Holding a definition against the runs that are loaded, which alone can show that a name in it is misspelled."""

from collections.abc import Collection, Iterator

from spatialiq.benchmarks.benchmark import OVERALL, Benchmark, Term
from spatialiq.benchmarks.faults import BadKeyError
from spatialiq.phrases import listed, suggest

_Path = list[str]


def check_agreement(
    benchmark: Benchmark, source: str, tasks: Collection[str], attributes: Collection[str]
) -> list[str]:
    """Refuse an unknown name that would change a score. Return notes on the names that only leave something out."""
    try:
        _refuse_unknown_names(benchmark, tasks, attributes)
    except BadKeyError as error:
        raise error.in_file(source) from error
    unused = [
        (["tasks", name], f"no run has this task.{suggest(name.lower(), tasks)}")
        for name, task in benchmark.tasks.items()
        if not task.is_composite and name not in tasks
    ]
    unused += [
        ([key], _no_attribute(factor.factor, attributes))
        for key, factors in (("factors", benchmark.factors), ("bins", benchmark.bins))
        for factor in factors
        if factor.factor not in attributes
    ]
    return [str(BadKeyError(path, problem).in_file(source)) for path, problem in unused]


def _refuse_unknown_names(benchmark: Benchmark, tasks: Collection[str], attributes: Collection[str]) -> None:
    known, spellings = {*benchmark.tasks, *tasks}, {name.casefold(): name for name in tasks}
    for name, task in benchmark.tasks.items():
        if not task.is_composite and name not in tasks and name.casefold() in spellings:
            raise BadKeyError(["tasks", name], f"the runs spell this task {spellings[name.casefold()]}. Do the same.")
    for path, name in _tasks_named(benchmark):
        if name not in known:
            raise BadKeyError(
                path,
                f"there is no task {name}. The runs have {listed(sorted(tasks), most=12)}.{suggest(name, known)} "
                f"If its results are still to come, declare it with [tasks.{name}].",
            )
    for path, name in _attributes_named(benchmark):
        if name not in attributes:
            raise BadKeyError(path, _no_attribute(name, attributes))
    for name in tasks:
        # A table whose only task is called `overall` is its own default composite.
        is_default = name == OVERALL and len(tasks) == 1 and Term(OVERALL) in benchmark.terms
        if name in benchmark.tasks and benchmark.tasks[name].is_composite and not is_default:
            raise BadKeyError(["composites", name], "the runs have a task of this name. Rename the composite.")


def _tasks_named(benchmark: Benchmark) -> Iterator[tuple[_Path, str]]:
    yield ["headline"], benchmark.headline
    for name, task in benchmark.tasks.items():
        yield from ((["tasks", name, "needs"], each) for each in task.needs)
        yield from ((["composites", name, "weights"], each) for each in task.weights)
    yield from ((["cautions", "tasks"], each) for caution in benchmark.cautions for each in caution.tasks)
    for term in benchmark.terms:
        if not benchmark.tasks[term.composite].weights:
            yield from ((["composites", term.composite, "tasks"], each) for each in term.tasks or ())


def _attributes_named(benchmark: Benchmark) -> Iterator[tuple[_Path, str]]:
    if benchmark.chance_attribute:
        yield ["chance", "one_over"], benchmark.chance_attribute
    for name, task in benchmark.tasks.items():
        if task.chance_attribute:
            yield ["tasks", name, "chance", "one_over"], task.chance_attribute
    for term in benchmark.terms:
        if term.grouped_by and term.grouped_by != "cluster":
            yield ["composites", term.composite, "all_or_nothing"], term.grouped_by


def _no_attribute(name: str, attributes: Collection[str]) -> str:
    stored = listed(sorted(attributes), most=12) or "none"
    return f"no item has the attribute {name}. They have {stored}.{suggest(name, attributes)}"
