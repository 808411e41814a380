"""Turning the text of a `benchmark.toml` into a `Benchmark`, or into a refusal that names the key."""

import tomllib
from functools import cache
from itertools import pairwise
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from spatialiq.benchmarks import builtin_definitions, composites, harness_definitions, hierarchy
from spatialiq.benchmarks.benchmark import OVERALL, Benchmark, Bin, Caution, Factor, Group, HarnessFormat, Size, Task
from spatialiq.benchmarks.faults import BadKeyError
from spatialiq.benchmarks.schema import (
    KEYS_UNDER,
    BenchmarkKeys,
    CompositeKeys,
    GroupKeys,
    NamedBin,
    OneOver,
    Role,
    SizeKeys,
    TaskKeys,
)
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import suggest

_TOP_KEYS = list(BenchmarkKeys.model_fields)


def parse_definition(toml: str, source: str) -> Benchmark:
    """Validate a definition. `source` names its file in a refusal."""
    try:
        document = tomllib.loads(toml)
    except (ValueError, RecursionError) as error:
        raise SpatialIQError(f"{source} is not valid TOML: {error}.") from error
    try:
        return _resolve(BenchmarkKeys.model_validate(document), list(document))
    except ValidationError as error:
        raise SpatialIQError("\n".join(str(_explain(each).in_file(source)) for each in error.errors())) from error
    except BadKeyError as error:
        raise error.in_file(source) from error


@cache
def builtin_benchmark(name: str) -> Benchmark:
    return parse_definition((builtin_definitions() | harness_definitions())[name], f"builtin/{name}.toml")


def _explain(error: ErrorDetails) -> BadKeyError:
    path = [part for part in error["loc"] if part != "[key]"]
    if len(path) > 1 and path[-1] in _TOP_KEYS and path[-1] not in _keys_under(path[0]):
        return BadKeyError(path, "there is no such key. It belongs at the top of the file, before any [table].")
    if path[0] == "columns" and error["type"] == "literal_error":
        return BadKeyError(path, f"there is no such role. Choose from {', '.join(get_args(Role))}.")
    if error["type"] == "extra_forbidden":
        known = _keys_under(path[0]) if len(path) > 1 else _TOP_KEYS
        hint = suggest(str(path[-1]).lower(), known) or f" Choose from {', '.join(known)}."
        return BadKeyError(path, f"there is no such key.{hint}")
    if error["type"] == "missing":
        return BadKeyError(path, "this key is required.")
    if error["type"] == "value_error":
        return BadKeyError(path, f"{error['ctx']['error']}.")
    expected = "should be a table" if error["type"] in ("model_type", "dict_type") else error["msg"].partition(" ")[2]
    return BadKeyError(path, f"it {expected}, not {error['input']!r}.")


def _keys_under(table: str | int) -> list[str]:
    return list(KEYS_UNDER[str(table)].model_fields) if table in KEYS_UNDER else []


def _resolve(keys: BenchmarkKeys, key_order: list[str]) -> Benchmark:
    overall = keys.composites.get(OVERALL, CompositeKeys())
    if (keys.headline == OVERALL or keys.harnesses) and OVERALL not in keys.tasks:
        keys.composites.setdefault(OVERALL, CompositeKeys())
    _check_names(keys)
    hierarchy.check_hierarchy(keys)
    composites.check_composites(keys.composites)
    return Benchmark(
        name=keys.name,
        title=keys.title or keys.name,
        headline=keys.headline,
        item_noun=keys.item_noun,
        cluster_noun=keys.cluster_noun,
        unit=keys.unit,
        tasks=_list_tasks(keys, key_order),
        task_lists=keys.task_lists,
        edges=hierarchy.list_edges(keys),
        prerequisites=hierarchy.list_prerequisites(keys),
        traced_task=hierarchy.find_traced_task(keys),
        terms=[term for name in keys.composites for term in composites.list_terms(name, keys.composites)],
        factors=[_factor(name, keys) for name in keys.factors],
        bins=[_factor(name, keys) for name in keys.bins],
        groups=[_group(name, group) for name, group in keys.groups.items()],
        sizes=_list_sizes(keys.size),
        cautions=[Caution(**each.model_dump()) for each in keys.cautions],
        columns={str(role): column for role, column in keys.columns.items()},
        answer_by_modality=dict(keys.answer_by_modality),
        filler_mark=keys.filler_mark,
        items_differ_by=keys.items_differ_by,
        scores_differ_by=keys.scores_differ_by,
        is_exact_match=keys.exact_match,
        declares_exact_match=keys.exact_match and "exact_match" in keys.model_fields_set,
        unscored=keys.unscored,
        ids_per_task=keys.ids_per_task,
        shuffled_options=keys.shuffled_options,
        harnesses=_list_harnesses(keys),
        defines_overall=bool(overall.model_fields_set - {"name", "chance", "drawn"}),
        **_chance(keys.chance),
    )


def _list_harnesses(keys: BenchmarkKeys) -> list[HarnessFormat]:
    averages = ["micro", "macro", *keys.composites]
    for each in keys.harnesses:
        if each.average not in (None, *averages):
            raise BadKeyError(["harnesses", "average"], f"it must be one of {', '.join(averages)}.")
    return [
        HarnessFormat(
            **each.model_dump(exclude={"attributes"}),
            attributes={name: [made.field, made.pattern] for name, made in each.attributes.items()},
        )
        for each in keys.harnesses
    ]


def _check_names(keys: BenchmarkKeys) -> None:
    for name in keys.composites.keys() & keys.tasks.keys():
        raise BadKeyError(["composites", name], "a task has this name too. Rename the composite.")
    if "all" in keys.groups:
        raise BadKeyError(["groups", "all"], "this name already stands for every run. Choose another.")


def _list_tasks(keys: BenchmarkKeys, key_order: list[str]) -> dict[str, Task]:
    """Return the tasks and composites in the order of the file, except that a composite headline comes first."""
    tables: dict[str, list[str]] = {"tasks": list(keys.tasks), "composites": list(keys.composites)}
    first = [keys.headline] if keys.headline in keys.composites else []
    names = dict.fromkeys([*first, *(name for key in key_order for name in tables.get(key, []))])
    return {
        name: _task(name, position, keys.tasks[name])
        if name in keys.tasks
        else _composite(name, position, keys.composites[name])
        for position, name in enumerate(names, 1)
    }


def _task(name: str, position: int, keys: TaskKeys) -> Task:
    return Task(
        task=name,
        name=keys.name or name,
        position=position,
        is_drawn=keys.drawn,
        is_counted=keys.counted,
        is_optional=keys.optional,
        paper_id=keys.paper_id,
        question=keys.question,
        short_name=keys.short_name,
        answer=keys.answer,
        needs=keys.needs,
        **_chance(keys.chance),
    )


def _composite(name: str, position: int, keys: CompositeKeys) -> Task:
    weights = composites.scale_weights(keys)
    return Task(
        name, keys.name or name, position, is_composite=True, is_drawn=keys.drawn, chance=keys.chance, weights=weights
    )


def _chance(chance: float | OneOver | None) -> dict[str, Any]:
    return {"chance_attribute": chance.one_over} if isinstance(chance, OneOver) else {"chance": chance}


def _factor(name: str, keys: BenchmarkKeys) -> Factor:
    given = keys.bins.get(name, [])
    bins = [Bin(each.name, each.above, each.up_to) for each in given if isinstance(each, NamedBin)]
    if bounds := [each for each in given if not isinstance(each, NamedBin)]:
        bins = [
            Bin(f"<={bounds[0]:.12g}", None, bounds[0]),
            *(Bin(f"({low:.12g}, {high:.12g}]", low, high) for low, high in pairwise(bounds)),
            Bin(f">{bounds[-1]:.12g}", bounds[-1], None),
        ]
    return Factor(name, keys.factor_names.get(name, name), bins)


def _group(name: str, keys: GroupKeys) -> Group:
    return Group(
        group=name,
        title=keys.title or name,
        description=keys.description or f"runs in {name}",
        is_listed=keys.listed,
        is_pooled=keys.pooled,
        modality=keys.modality,
        roles=None if keys.roles is None else list(keys.roles),
        choices=keys.choices,
        models_with_choices=keys.models_with_choices,
        with_human=keys.with_human,
    )


def _list_sizes(keys: SizeKeys) -> list[Size]:
    if isinstance(keys.items, dict):
        return [Size(None if split == "all" else split, n_items, None) for split, n_items in keys.items.items()]
    return [Size(None, keys.items, keys.clusters)] if keys.items or keys.clusters else []
