"""The graph of tasks and their prerequisites."""

from spatialiq.benchmarks.benchmark import Edge, Prerequisite
from spatialiq.benchmarks.faults import BadKeyError, refuse_cycles
from spatialiq.benchmarks.schema import BenchmarkKeys


def check_hierarchy(keys: BenchmarkKeys) -> None:
    refuse_cycles({name: task.needs for name, task in keys.tasks.items()}, "tasks", "needs")
    for name, task in keys.tasks.items():
        if composites := [each for each in task.needs if each in keys.composites]:
            raise BadKeyError(["tasks", name, "needs"], f"{composites[0]} is a composite. A prerequisite is a task.")
        for reserved in {"none", "unscored"} & set(task.needs):
            raise BadKeyError(
                ["tasks", name, "needs"], f"a prerequisite cannot be called {reserved}, which `diagnose` uses itself."
            )
        if task.needs and keys.ids_per_task and (task.pair_on or keys.pair_on) == "item":
            raise BadKeyError(
                ["tasks", name, "needs"], 'with ids_per_task no two tasks share an item, so add pair_on = "cluster".'
            )
    placed: set[str] = set()
    for relation, dependents in keys.relations.items():
        for name in dependents:
            if name in placed or name not in keys.tasks or not keys.tasks[name].needs:
                raise BadKeyError(["relations", relation], f"{name} must be a task with needs, in one relation only.")
            placed.add(name)


def list_edges(keys: BenchmarkKeys) -> list[Edge]:
    """Return the single edges, and then the joint ones. The named relations come first within each."""
    relations = {name: relation for relation, dependents in keys.relations.items() for name in dependents}
    relations |= {name: task.name or name for name, task in keys.tasks.items() if task.needs and name not in relations}
    single = [([prerequisite], name) for name in relations for prerequisite in keys.tasks[name].needs]
    joint = [(task.needs, name) for name in relations if len((task := keys.tasks[name]).needs) > 1 and task.joint_edge]
    return [Edge(f"{'&'.join(needs)}->{name}", relations[name], needs, name) for needs, name in [*single, *joint]]


def list_prerequisites(keys: BenchmarkKeys) -> list[Prerequisite]:
    """Return all that each task builds on. A path is paired on the cluster if any of its edges is."""
    reached: dict[str, dict[str, str]] = {}  # For each task, how it is paired with each of its prerequisites.

    def visit(name: str) -> dict[str, str]:
        if name not in reached:
            task = keys.tasks.get(name)
            needs, pair_on = (task.needs, task.pair_on or keys.pair_on) if task else ([], "item")
            indirect = {
                earlier: "cluster" if pair_on == "cluster" else paired
                for prerequisite in needs
                for earlier, paired in visit(prerequisite).items()
            }
            reached[name] = indirect | dict.fromkeys(needs, pair_on)
        return reached[name]

    for name in keys.tasks:
        visit(name)
    positions = {name: position for position, name in enumerate(reached, 1)}
    return [
        Prerequisite(name, prerequisite, prerequisite in keys.tasks[name].needs, pair_on, positions[prerequisite])
        for name, paired in reached.items()
        for prerequisite, pair_on in paired.items()
    ]


def find_traced_task(keys: BenchmarkKeys) -> str | None:
    """Return the headline if it has prerequisites, or else the last task that has some and is no task's own."""
    dependents = [name for name, task in keys.tasks.items() if task.needs]
    if keys.headline in dependents:
        return keys.headline
    needed = {prerequisite for task in keys.tasks.values() for prerequisite in task.needs}
    return next((name for name in reversed(dependents) if name not in needed), None)
