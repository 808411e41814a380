"""Checking the arguments of the Python interface, so that a careless call is refused with its cause."""

import inspect
import re
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from os import PathLike, fspath
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed, suggest

_WORDS: dict[Any, str] = {
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "text",
    PathLike: "a path",
    Mapping: "a dict with texts as its keys",
    Sequence: "a list",
    Iterable: "a list of those",
}


def check_arguments(function: Callable[..., Any], *arguments: Any, **options: Any) -> inspect.BoundArguments:
    """Return a call's arguments as plain Python values of the types that the function declares."""
    signature = inspect.signature(function)
    known = [name for name, each in signature.parameters.items() if each.kind != each.VAR_POSITIONAL]
    if unknown := [name for name in options if name not in known]:
        raise SpatialIQError(f"{function.__name__} has no argument {unknown[0]}.{suggest(unknown[0], known)}")
    try:
        bound = signature.bind(*arguments, **options)
    except TypeError as error:
        raise SpatialIQError(f"{function.__name__} was called wrongly: {error}.") from None
    for name, value in bound.arguments.items():
        parameter = signature.parameters[name]
        if parameter.kind == parameter.VAR_POSITIONAL:
            bound.arguments[name] = tuple(_check(function, parameter, each) for each in value)
        elif parameter.annotation is not parameter.empty:
            bound.arguments[name] = _check(function, parameter, value)
    return bound


def as_plain(value: Any) -> Any:
    """Turn NumPy's and pandas' values into Python's, and any other collection into a list. A DataFrame stays one."""
    import pandas as pd

    if isinstance(value, PathLike):
        return fspath(value)
    if value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, Mapping):
        return {as_plain(key): as_plain(each) for key, each in value.items()}
    if hasattr(value, "tolist"):
        return as_plain(value.tolist())
    is_collection = isinstance(value, Iterable) and not isinstance(value, str | bytes | pd.DataFrame)
    return [as_plain(each) for each in value] if is_collection else value


def as_list(names: str | Sequence[str] | None) -> Sequence[str]:
    return [names] if isinstance(names, str) else names or ()


def list_run_names(runs: Sequence[str | Iterable[str]]) -> list[str]:
    names = [name for given in runs for name in ([given] if isinstance(given, str) else given)]
    if runs and not names:
        raise SpatialIQError("The list of runs is empty.")
    return names


def _check(function: Callable[..., Any], parameter: inspect.Parameter, given: Any) -> Any:
    from pydantic import ValidationError

    value = as_plain(given)
    if isinstance(value, str) and parameter.annotation is not Any and re.search("[\ud800-\udfff]", value):
        raise SpatialIQError(f"{function.__name__}: {parameter.name} holds half a surrogate pair, which is no text.")
    # A blank cell of a DataFrame is NaN, and means that nothing is given.
    is_blank = value is None or (
        isinstance(value, float) and value != value and "float" not in str(parameter.annotation)
    )
    if is_blank and parameter.default is not parameter.empty:
        return parameter.default
    try:
        return as_plain(_make_validator(parameter.annotation).validate_python(value))
    except ValidationError:
        expected = _describe(parameter.annotation)
        raise SpatialIQError(
            f"{function.__name__}: {parameter.name} must be {expected}, not {reprlib.repr(given)}."
        ) from None


@cache
def _make_validator(annotation: Any) -> Any:
    from pydantic import ConfigDict, TypeAdapter

    return TypeAdapter(annotation, config=ConfigDict(arbitrary_types_allowed=True))


def _describe(annotation: Any) -> str:
    kinds = [
        get_origin(each) or each
        for each in (get_args(annotation) if isinstance(annotation, UnionType) else [annotation])
    ]
    words = [_WORDS[kind] for kind in kinds if kind in _WORDS and not (kind is str and PathLike in kinds)]
    return listed(words or [f"one {kind.__name__}" for kind in kinds if kind is not NoneType], "or")
