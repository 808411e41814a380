"""Fetching listed files, each checked against its SHA-256 before it is saved."""

import hashlib
import tomllib
import urllib.request
from dataclasses import dataclass, field
from http.client import HTTPException
from importlib import resources
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import quote

from spatialiq.errors import SpatialIQError
from spatialiq.paths import user_path, write_atomically
from spatialiq.progress import Track, untracked

_TIMEOUT_SECONDS = 30
_MOST_BYTES = 20_000_000  # The largest published run is 1.3 MB. Anything longer fails its checksum.


@dataclass(frozen=True)
class Catalogue:
    source: str
    credit: str
    sha256: dict[str, str]


@dataclass
class Fetched:
    downloaded: list[str] = field(default_factory=list)
    present: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


class _FileError(Exception):
    """Trouble with one file, after which the others are still worth trying."""


def paper_runs() -> Catalogue:
    return Catalogue(**tomllib.loads(resources.files(__package__).joinpath("paper_runs.toml").read_text("utf-8")))


def fetch(catalogue: Catalogue, folder: Path, mirror: str | None = None, track: Track = untracked) -> Fetched:
    """Get the files that the folder lacks. One that is there with other content is reported, and left alone."""
    source = mirror or catalogue.source
    if not _is_url(source) and not user_path(source).is_dir():
        raise SpatialIQError(f"{source} is neither a folder nor an http, https or file URL.")
    fetched = Fetched()
    for name, sha256 in track("Fetching runs", list(catalogue.sha256.items())):
        target = folder / name
        try:
            if not target.exists():
                write_atomically(target, _checked(source, name, sha256))
                fetched.downloaded.append(name)
            elif hashlib.sha256(target.read_bytes()).hexdigest() == sha256:
                fetched.present.append(name)
            else:
                raise _FileError(
                    f"{target} differs from the published file, and was left alone. Move it to fetch that."
                )
        except _FileError as problem:
            fetched.problems.append(str(problem))
    return fetched


def _checked(source: str, name: str, sha256: str) -> bytes:
    url = source if _is_url(source) else user_path(source).resolve().as_uri()
    content = _download(f"{url.rstrip('/')}/{quote(name)}", source, name)
    if hashlib.sha256(content).hexdigest() != sha256:
        raise _FileError(f"{name} from {source} does not have the published SHA-256, and was not saved.")
    return content


def _download(url: str, source: str, name: str) -> bytes:
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            content: bytes = response.read(_MOST_BYTES)
            return content
    except HTTPError as error:
        error.close()
        raise _FileError(f"{name} could not be fetched from {source}: HTTP {error.code} {error.reason}.") from error
    except (OSError, HTTPException, ValueError) as error:
        reason = error.reason if isinstance(error, URLError) else error
        if url.startswith("file:"):
            raise _FileError(f"{name} could not be read from {source}: {reason}.") from error
        raise SpatialIQError(
            f"{source} could not be reached for {name}: {reason}. What was fetched is kept. "
            "Try again, or name a mirror with --from."
        ) from error


def _is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://", "file://"))
