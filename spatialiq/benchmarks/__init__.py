"""A benchmark is data. `schema` has the keys of a `benchmark.toml`, and `definition` turns one into a `Benchmark`."""

from functools import cache
from importlib import resources

# Commands use this benchmark when none is named, and its runs' names leave it out.
DEFAULT_BENCHMARK = "spatial_iq"
FILE_NAME = "benchmark.toml"


@cache
def builtin_definitions() -> dict[str, str]:
    """Return the TOML of each benchmark that has readers of its own, by name."""
    return _read_folder("builtin")


@cache
def harness_definitions() -> dict[str, str]:
    """Return the TOML of each well-known benchmark that harnesses run. Users may take these names for their own."""
    return _read_folder("builtin/harness")


def _read_folder(name: str) -> dict[str, str]:
    files = sorted(resources.files(__name__).joinpath(name).iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".toml"): file.read_text(encoding="utf-8") for file in files if file.is_file()}
