"""A hash of the code behind an output, by which the two caches know that it would come out the same."""

import hashlib
from functools import cache
from importlib import metadata
from pathlib import Path

import spatialiq


@cache
def hash_code(libraries: tuple[str, ...], patterns: tuple[str, ...]) -> str:
    """Hash the versions of the libraries, and the package's own files that match the patterns."""
    package = Path(spatialiq.__file__).parent
    digest = hashlib.sha256(" ".join(map(metadata.version, libraries)).encode())
    for path in sorted(path for pattern in patterns for path in package.glob(pattern)):
        digest.update(path.read_bytes())
    return digest.hexdigest()
