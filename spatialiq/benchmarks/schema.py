"""The keys of a `benchmark.toml`, and the values that each may have. `docs/definitions.md` explains them."""

import re
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from spatialiq.files.raw_rows import column_name


class _Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


def _expecting(expected: str) -> WrapValidator:
    """Give one message for a value that may take several forms, instead of one message for each form."""

    def validate(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        try:
            return handler(value)
        except ValidationError:
            raise ValueError(f"it must be {expected}, not {value!r}") from None

    return WrapValidator(validate)


def _without_repeats(names: list[str]) -> list[str]:
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"it lists {repeated[0]} twice")
    return names


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Names = Annotated[list[Text], AfterValidator(_without_repeats)]
# A column's name is spelled as the readers of tables spell it, so a definition may copy it from the header.
Column = Annotated[Text, AfterValidator(column_name)]
Answer = Literal["number", "choice", "text", "image"]
Role = Literal[
    "model",
    "benchmark",
    "task",
    "item",
    "score",
    "cluster",
    "repeat",
    "seed",
    "step",
    "prediction",
    "truth",
    "label",
    "reply",
    "records",
]
Count = Annotated[int, Field(gt=0, lt=2**31)]


class OneOver(_Keys):
    one_over: Column


Chance = Annotated[
    Annotated[float, Field(ge=0, lt=1)] | OneOver,
    _expecting('a fraction under 1, such as 0.25, or like { one_over = "n_options" }'),
]


class NamedBin(_Keys):
    name: Text
    above: float | None = None
    up_to: float | None = None

    @property
    def span(self) -> tuple[float, float]:
        return -float("inf") if self.above is None else self.above, float("inf") if self.up_to is None else self.up_to


def _without_overlap(bins: list[float] | list[NamedBin]) -> list[float] | list[NamedBin]:
    named = [each for each in bins if isinstance(each, NamedBin)]
    bounds = [each for each in bins if not isinstance(each, NamedBin)]
    if not bins or any(low >= high for low, high in pairwise(bounds)):
        raise ValueError("it must list upper bounds from the lowest to the highest")
    spans = sorted(each.span for each in named)
    if any(low >= high for low, high in spans) or any(a[1] > b[0] for a, b in pairwise(spans)):
        raise ValueError("its bins must not be empty or overlap")
    _without_repeats([each.name for each in named])
    return bins


Bins = Annotated[
    list[float] | list[NamedBin],
    _expecting('upper bounds, such as [2, 4, 6], or bins like { name = "low", above = 0, up_to = 2 }'),
    AfterValidator(_without_overlap),
]


class TaskKeys(_Keys):
    name: Text | None = None
    needs: Names = []
    pair_on: Literal["item", "cluster"] | None = None
    answer: Answer | None = None
    chance: Chance | None = None
    paper_id: Text | None = None
    question: Text | None = None
    short_name: Text | None = None
    joint_edge: bool = True
    counted: bool = True
    optional: bool = False
    drawn: bool = True


class CompositeKeys(_Keys):
    name: Text | None = None
    weights: Annotated[dict[str, Annotated[float, Field(gt=0)]], Field(min_length=1)] | None = None
    mean: Literal["rows", "tasks"] | None = None
    tasks: Annotated[Names, Field(min_length=1)] | None = None
    all_or_nothing: Annotated[bool | Column, _expecting("true, or the name of an attribute")] = False
    stratified: bool = False
    chance_adjusted: bool = False
    chance: Annotated[float, Field(ge=0, lt=1)] | None = None
    drawn: bool = True

    @model_validator(mode="after")
    def _check_one_kind_of_mean(self) -> Self:
        if self.weights and (self.mean or self.tasks):
            raise ValueError("it has weights, and so cannot also have mean or tasks")
        if self.stratified and not self.weights:
            raise ValueError("it is stratified, and so needs weights")
        if self.chance_adjusted and (self.weights or self.mean == "tasks" or self.all_or_nothing):
            raise ValueError("it is chance-adjusted, and so must pool its rows")
        return self


class GroupKeys(_Keys):
    title: Text | None = None
    description: Text | None = None
    modality: Text | None = None
    roles: list[Literal["model", "checkpoint", "human"]] | None = None
    choices: Count | None = None
    models_with_choices: list[Count] | None = None
    with_human: bool = False
    listed: bool = True
    pooled: bool = False


class SizeKeys(_Keys):
    items: Annotated[Count | dict[str, Count], _expecting("a number of items, or one for each split")] | None = None
    clusters: Count | None = None

    @model_validator(mode="after")
    def _check_one_kind_of_size(self) -> Self:
        if self.items and self.clusters:
            raise ValueError("it takes items or clusters, not both")
        return self


class CautionKeys(_Keys):
    text: Text
    tasks: Names = []
    modalities: Names = []
    condition: dict[str, Text] = {}


def _compile(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"it is not a regular expression ({error})") from None
    return pattern


Pattern = Annotated[Text, AfterValidator(_compile)]


class DerivedAttribute(_Keys):
    field: Column
    pattern: Pattern


class HarnessKeys(_Keys):
    harness: Literal["lmms-eval", "vlmevalkit", "inspect", "lm-eval"]
    names: Pattern
    metrics: Names = []
    total: Text | None = None
    average: Text | None = None
    subtask: list[Column] | None = None
    cluster: list[Column] | None = None
    attributes: dict[Column, DerivedAttribute] = {}
    one_minus_chance: Text | None = None


class BenchmarkKeys(_Keys):
    # The name is also that of a folder in a report and in an export.
    name: Annotated[str, Field(pattern=r"^[^\W_][\w-]{0,60}$"), _expecting("letters, digits, - and _")]
    title: Text | None = None
    headline: Text = "overall"
    chance: Chance | None = None
    factors: Annotated[list[Column], AfterValidator(_without_repeats)] = []
    factor_names: dict[Column, Text] = {}
    bins: dict[Column, Bins] = {}
    columns: dict[Role, Column] = {}
    tasks: dict[str, TaskKeys] = {}
    composites: dict[str, CompositeKeys] = {}
    relations: dict[str, Names] = {}
    task_lists: dict[str, Annotated[Names, Field(min_length=1)]] = {}
    groups: dict[str, GroupKeys] = {}
    size: SizeKeys = SizeKeys()
    pair_on: Literal["item", "cluster"] = "item"
    unscored: Literal["left_out", "wrong"] = "left_out"
    ids_per_task: bool = False
    shuffled_options: bool = False
    item_noun: Text = "item"
    cluster_noun: Text = "cluster"
    unit: Text | None = None
    exact_match: bool = True
    answer_by_modality: dict[str, Answer] = {}
    filler_mark: Text | None = None
    items_differ_by: Names = []
    scores_differ_by: Names = []
    cautions: list[CautionKeys] = []
    harnesses: list[HarnessKeys] = []


# The model of each table whose keys are fixed, by the first key of its path.
KEYS_UNDER: dict[str, type[BaseModel]] = {
    "tasks": TaskKeys,
    "composites": CompositeKeys,
    "groups": GroupKeys,
    "size": SizeKeys,
    "cautions": CautionKeys,
    "harnesses": HarnessKeys,
}
