"""A benchmark is data. `schema` has the keys of a `benchmark.toml`, and `definition` turns one into a `Benchmark`."""

from functools import cache
from importlib import resources

# Commands use this benchmark when none is named, and its runs' names leave it out.
DEFAULT_BENCHMARK = "spatial_iq"
FILE_NAME = "benchmark.toml"


@cache
def builtin_definitions() -> dict[str, str]:
    """Return the TOML of each benchmark that comes with the package, by name."""
    files = sorted(resources.files(__name__).joinpath("builtin").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".toml"): file.read_text(encoding="utf-8") for file in files}
