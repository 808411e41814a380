"""The results file of lmms-eval and lm-evaluation-harness, which has the totals and settings of one evaluation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from spatialiq.files.records import JsonObject
from spatialiq.readers.harnesses.averages import Total
from spatialiq.readers.harnesses.records import as_count, as_number

_NAMING_ARGUMENTS = (
    "peft",
    "delta",
    "pretrained",
    "model",
    "model_version",
    "model_name",
    "model_id",
    "path",
    "engine",
)
NO_FILTER = "none"


def look_up(value: Any, *keys: str) -> Any:
    """Return what lies at a path of keys, or None. Versions and forks leave out almost any of them."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def list_objects(value: Any) -> list[JsonObject]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


@dataclass(frozen=True)
class Summary:
    """It is empty for samples that have lost their results file."""

    document: JsonObject

    @property
    def tasks(self) -> list[str]:
        """The tasks that have samples of their own, which groups do not."""
        results = look_up(self.document, "results")
        return [name for name in results if not self._members.get(name)] if isinstance(results, dict) else []

    def list_groups(self, task: str) -> list[str]:
        """Return the task, and then each group that holds it, from the innermost outwards."""
        chain = [task]
        while parent := next((group for group, members in self._members.items() if chain[-1] in members), None):
            if parent in chain:
                break
            chain.append(parent)
        return chain

    def name_model(self) -> tuple[str | None, bool]:
        """Return the model, and whether that is only the name of the harness's backend."""
        arguments = look_up(self.document, "config", "model_args")
        if isinstance(arguments, str):
            arguments = dict(re.findall(r"(?:^|,)\s*(\w+)=([^,]*)", arguments))
        by_argument = next(filter(None, (look_up(arguments, name) for name in _NAMING_ARGUMENTS)), None)
        stated = str(self.document.get("model_name") or "")
        # Where no argument names the model, lm-evaluation-harness makes up a new name for every run.
        is_made_up = by_argument is None and "pretty_env_info" in self.document and re.fullmatch(r"[a-z0-9]{8}", stated)
        if name := str(("" if is_made_up else stated) or by_argument or "").strip().rstrip("/"):
            return name, False
        backend = look_up(self.document, "config", "model")
        return (backend, True) if isinstance(backend, str) else (None, False)

    def list_filters(self, task: str) -> list[str]:
        declared = [str(each.get("name")) for each in list_objects(self.setting(task, "filter_list"))]
        return declared or list(dict.fromkeys(key.partition(",")[2] for key in self.totals(task))) or [NO_FILTER]

    def list_metrics(self, task: str) -> list[str]:
        declared = [str(each.get("metric")) for each in list_objects(self.setting(task, "metric_list"))]
        return list(dict.fromkeys([*declared, *(key.partition(",")[0] for key in self.totals(task))]))

    def is_lower_better(self, task: str, metric: str) -> bool:
        declared = (each for each in list_objects(self.setting(task, "metric_list")) if each.get("metric") == metric)
        stated = [
            look_up(self.document, "higher_is_better", task, metric),
            *(each.get("higher_is_better") for each in declared),
        ]
        return any(each is False for each in stated)

    def setting(self, task: str, name: str) -> Any:
        return look_up(self.document, "configs", task, name)

    def totals(self, task: str) -> dict[str, float | None]:
        """Return a task's or a group's totals, each under `<metric>,<filter>`."""
        results = look_up(self.document, "results", task)
        return {
            key: as_number(value.get("overall") if isinstance(value, dict) else value)
            for key, value in (results.items() if isinstance(results, dict) else ())
            if "," in key and "_stderr" not in key
        }

    def first_total(self, task: str) -> Total:
        """Return a total to quote, even an infinite one."""
        stated = (
            (key, look_up(self.document, "results", task, key), total) for key, total in self.totals(task).items()
        )
        found = (Total(key, value if isinstance(value, float) else total) for key, value, total in stated)
        return next((total for total in found if total.value is not None), Total(task))

    def count_items(self, tasks: list[str], kind: str) -> int | None:
        """Return how many items the tasks have, which is `original`, or how many were run, which is `effective`."""
        counts = [as_count(look_up(self.document, "n-samples", task, kind)) for task in tasks]
        return None if None in counts or not counts else sum(filter(None, counts))

    def describe_limit(self, tasks: list[str]) -> Iterator[tuple[str, str]]:
        """Yield the condition of a run that was cut short, so that it never displaces a complete one."""
        limit, offset = (as_number(look_up(self.document, "config", name)) for name in ("limit", "offset"))
        n_full, n_run = (self.count_items(tasks, kind) for kind in ("original", "effective"))
        if n_full is not None and n_run is not None:
            if n_run < n_full:
                yield "limit", f"{limit:.12g}" if limit and limit > 0 else str(n_run)
        elif limit and limit > 0:
            yield "limit", f"{limit:.12g}"
        if offset:
            yield "offset", f"from{offset:.12g}"

    @cached_property
    def _members(self) -> dict[str, list[Any]]:
        groups = look_up(self.document, "group_subtasks")
        return {
            group: [each for each in members if each != group]
            for group, members in (groups.items() if isinstance(groups, dict) else ())
            if isinstance(members, list)
        }
