"""A benchmark as the rest of the package sees it: a definition with its defaults filled in.

These are plain dataclasses, so that a quick command need not import the validation library. The warehouse keeps
each `Benchmark` as JSON, which the files in `sql/definitions/` unpack into tables.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Self

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, natural, quote, suggest

OVERALL = "overall"
# A score on a smaller share of the items is partial. The SQL reads this from `definitions.benchmarks`.
FULL_COVERAGE = 0.95


@dataclass(frozen=True)
class Task:
    """A task, or a composite of tasks. `task` is its name in the files, and `name` the one for readers."""

    task: str
    name: str
    position: int | None = None  # It is None for a task that the definition does not list.
    is_composite: bool = False
    is_drawn: bool = True
    is_counted: bool = True  # Whether it goes into the composites that do not list their tasks.
    is_optional: bool = False  # Whether a complete run may lack it.
    paper_id: str | None = None
    question: str | None = None
    short_name: str | None = None
    answer: str | None = None
    chance: float | None = None
    chance_attribute: str | None = None  # Chance is one over this attribute of the item.
    needs: list[str] = field(default_factory=list)
    weights: dict[str, float] = field(default_factory=dict)  # A weighted composite's direct parts. They sum to 1.


@dataclass(frozen=True)
class Edge:
    """A dependent task with one of its prerequisites, or with all of them together."""

    edge: str  # For example, `a&b->c`.
    relation: str
    prerequisites: list[str]
    dependent: str


@dataclass(frozen=True)
class Prerequisite:
    """A task that another builds on, directly or through other tasks."""

    task: str
    prerequisite: str
    is_direct: bool
    pair_on: str
    position: int  # A task always comes after its own prerequisites in this order.


@dataclass(frozen=True)
class Term:
    """One summand of a composite, after composites of composites have been multiplied out."""

    composite: str
    weight: float = 1.0
    mean: str = "rows"  # With `tasks`, the weight is shared equally among the tasks.
    tasks: list[str] | None = None  # None stands for every task that counts.
    grouped_by: str | None = None  # `cluster` or an attribute, for a score that is all or nothing.
    is_stratified: bool = False
    is_chance_adjusted: bool = False


@dataclass(frozen=True)
class Bin:
    """The values over `above` and up to `up_to`. None leaves that side open."""

    name: str
    above: float | None
    up_to: float | None


@dataclass(frozen=True)
class Factor:
    factor: str
    name: str
    bins: list[Bin] = field(default_factory=list)  # Without bins, each value is a level.


@dataclass(frozen=True)
class Group:
    """A set of like runs. `sql/derived/group_runs.sql` finds its members."""

    group: str
    title: str
    description: str
    is_listed: bool
    is_pooled: bool
    modality: str | None
    roles: list[str] | None
    choices: int | None
    models_with_choices: list[int] | None
    with_human: bool


@dataclass(frozen=True)
class Size:
    """How many items or clusters a complete run has."""

    split: str | None
    n_items: int | None
    n_clusters: int | None


@dataclass(frozen=True)
class Caution:
    """What a reader must know of some scores. It holds for all tasks or modalities unless it lists some."""

    text: str
    tasks: list[str]
    modalities: list[str]
    condition: dict[str, str]


@dataclass(frozen=True)
class HarnessFormat:
    """Where one harness's records keep each of a benchmark's fields. `docs/definitions.md` explains the keys."""

    harness: str
    names: str
    metrics: list[str] = field(default_factory=list)
    total: str | None = None
    average: str | None = None
    subtask: list[str] | None = None
    cluster: list[str] | None = None
    attributes: dict[str, list[str]] = field(default_factory=dict)  # Each is a field, and a pattern to take from it.
    one_minus_chance: str | None = None


@dataclass(frozen=True)
class Benchmark:
    name: str
    title: str
    headline: str = OVERALL
    item_noun: str = "item"
    cluster_noun: str = "cluster"
    unit: str | None = None
    tasks: dict[str, Task] = field(default_factory=dict)  # In the order in which they are shown.
    task_lists: dict[str, list[str]] = field(default_factory=dict)  # Each names the columns of a table.
    edges: list[Edge] = field(default_factory=list)
    prerequisites: list[Prerequisite] = field(default_factory=list)
    traced_task: str | None = None  # `diagnose` traces this task's wrong answers back to its prerequisites.
    terms: list[Term] = field(default_factory=list)
    factors: list[Factor] = field(default_factory=list)  # Those that the report shows, in its order.
    bins: list[Factor] = field(default_factory=list)  # Every attribute that has bins, shown or not.
    groups: list[Group] = field(default_factory=list)
    sizes: list[Size] = field(default_factory=list)
    cautions: list[Caution] = field(default_factory=list)
    full_coverage: float = FULL_COVERAGE
    columns: dict[str, str] = field(default_factory=dict)  # A table's name for each of our roles.
    chance: float | None = None
    chance_attribute: str | None = None
    answer_by_modality: dict[str, str] = field(default_factory=dict)
    filler_mark: str | None = None
    items_differ_by: list[str] = field(default_factory=list)
    scores_differ_by: list[str] = field(default_factory=list)
    is_exact_match: bool = True
    declares_exact_match: bool = False  # If it does not, a task may turn out to be scored by closeness.
    unscored: str = "left_out"
    ids_per_task: bool = False
    shuffled_options: bool = False
    harnesses: list[HarnessFormat] = field(default_factory=list)
    defines_overall: bool = False  # If it does not, a harness's run takes its harness's average.
    has_harness_runs: bool = False

    @classmethod
    def with_defaults(cls, name: str) -> Self:
        """Return the benchmark that runs get when nothing defines theirs."""
        return cls(name, name, tasks={OVERALL: Task(OVERALL, OVERALL, is_composite=True)}, terms=[Term(OVERALL)])

    def with_harness_runs(self) -> Self:
        """Return the benchmark as it is once a harness has run it. Each numbers and scores the items its own way."""
        return replace(
            self,
            has_harness_runs=True,
            items_differ_by=list(dict.fromkeys([*self.items_differ_by, "harness", "split"])),
            scores_differ_by=list(
                dict.fromkeys([*self.scores_differ_by, "harness", "split", "judge", "reducer", "args"])
            ),
            is_exact_match=False,
        )

    def to_json(self) -> str:
        return json.dumps(asdict(self) | {"tasks": [asdict(task) for task in self.tasks.values()]})

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        fields["tasks"] = {task["task"]: Task(**task) for task in fields["tasks"]}
        parts = {"edges": Edge, "prerequisites": Prerequisite, "terms": Term, "groups": Group, "sizes": Size}
        for key, part in (parts | {"cautions": Caution, "harnesses": HarnessFormat}).items():
            fields[key] = [part(**each) for each in fields[key]]
        for key in ("factors", "bins"):
            fields[key] = [
                Factor(each["factor"], each["name"], [Bin(**one) for one in each["bins"]]) for each in fields[key]
            ]
        return cls(**fields)

    def with_loaded_tasks(self, loaded: Iterable[str]) -> Self:
        """Return the benchmark with the tasks that its runs have and its definition does not list."""
        # A definition that picks the tasks to draw has not picked these.
        is_drawn = all(task.is_drawn for task in self.tasks.values())
        tasks = dict(self.tasks)
        for name in sorted(loaded):
            tasks[name] = replace(tasks.get(name, Task(name, name, is_drawn=is_drawn)), is_composite=False)
        return replace(self, tasks=tasks)

    @property
    def listed_groups(self) -> list[Group]:
        """The groups that users can name. The first is the default."""
        return [group for group in self.groups if group.is_listed]

    def name_of(self, task: str) -> str:
        """Return the readers' name for a task, or for a joint prerequisite such as `a&b`."""
        if task in self.tasks:
            return self.tasks[task].name
        parts = task.split("&")
        return " & ".join(map(self.name_of, parts)) if all(part in self.tasks for part in parts) else task

    @property
    def breakdown_cases(self) -> dict[str, str]:
        """The cases of `analysis.total_breakdown`, in order, each with its words."""
        needs = self.tasks[self.traced_task].needs if self.traced_task else []
        cases = {self.case_of_only(task): f"{self.name_of(task)} only" for task in needs}
        if len(needs) == 2:
            cases |= {"both": "Both", "neither": "Neither"}
        else:
            cases |= {"several": "Several", "none": "None"} if len(needs) > 2 else {"none": "None"}
        return cases | {"unscored": "Not known"}

    def case_of_only(self, prerequisite: str) -> str:
        """Return the case in which this prerequisite is the only wrong one."""
        short_name = self.tasks[prerequisite].short_name if prerequisite in self.tasks else None
        return f"{short_name or prerequisite}_only"

    def name_first_failure(self, first_failure: str) -> str:
        return {"none": "None", "unscored": "Not known"}.get(first_failure) or self.name_of(first_failure)

    def in_order(self, tasks: Iterable[str]) -> list[str]:
        given = set(tasks)
        return [task for task in self.tasks if task in given] + sorted(given - self.tasks.keys())

    def match_task(self, given: str) -> str | None:
        """Return the task that has this id or this name, if there is one."""
        if given in self.tasks:
            return given
        return next((task.task for task in self.tasks.values() if task.name.casefold() == given.casefold()), None)

    def match_tasks(self, given: str) -> list[str]:
        """Return the task of this name, or else the tasks of the list of this name, or else nothing."""
        names = [given] if self.match_task(given) else self.task_lists.get(given, [])
        return list(filter(None, map(self.match_task, names)))

    def find_task(self, given: str) -> str:
        """Find a task by either of its names. A paper's labels are refused, since they can look like other tasks'."""
        if found := self.match_task(given):
            return found
        for task in self.tasks.values():
            if task.paper_id and task.paper_id.casefold().replace(" ", "") == given.casefold().replace(" ", ""):
                raise SpatialIQError(
                    f"Tasks go by their names in the files. The paper's {task.paper_id}, {task.name}, is {task.task}."
                )
        choices = ", ".join(self.both_names(task) for task in sorted(self.tasks, key=natural))
        names = dict.fromkeys([*self.tasks, *map(self.name_of, self.tasks)])
        raise SpatialIQError(f"There is no task {quote(given)}: choose from {choices}.{suggest(given, names)}")

    def both_names(self, task: str) -> str:
        return task if self.name_of(task).casefold() == task.casefold() else f"{task} ({self.name_of(task)})"

    def find_cautions(self, modality: str, condition: Mapping[str, str], tasks: Collection[str] = ()) -> list[str]:
        """Return the cautions on a run's scores on these tasks. With no tasks, return those on the run as a whole."""
        return [
            each.text
            for each in self.cautions
            if (not each.tasks or any(task in tasks for task in each.tasks))
            and (not each.modalities or modality in each.modalities)
            and each.condition.items() <= condition.items()
        ]

    def count_items(self, n: int) -> str:
        return count(n, self.item_noun)

    def count_clusters(self, n: int) -> str:
        return count(n, self.cluster_noun)
