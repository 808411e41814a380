"""What a reader makes of a file: where a run's results lie, and how to read them."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.results import Read
from spatialiq.ingest.sample import read_file
from spatialiq.ingest.settings import Settings


class File(NamedTuple):
    path: Path
    sha256: str
    n_bytes: int

    @classmethod
    def of(cls, path: Path, content: bytes) -> Self:
        return cls(path, hashlib.sha256(content).hexdigest(), len(content))

    def read(self) -> bytes:
        content = read_file(self.path)
        if File.of(self.path, content) != self:
            raise BadFileError("it changed while it was being read. Try again when it is complete.")
        return content


@dataclass(frozen=True)
class Source:
    reader: str
    version: int  # Raised when the reader would make other rows of the same files.
    path: Path  # The file. For a run of many, a pattern that matches them.
    files: tuple[File, ...]
    sha256: str  # Stands for the run's content, which may be several files, or part of one.
    defaults: Settings
    read: Read = field(compare=False)
    stamp: str = ""  # Orders the files that a harness writes for one run.
    supersedes: tuple[Path, ...] = ()  # Files whose runs this one takes the place of, even under another condition.
    # Notes to give unless the user sets that part of the condition.
    hints: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of_file(cls, reader: str, version: int, file: File, defaults: Settings, read: Read, **more: Any) -> Self:
        return cls(reader, version, file.path, (file,), file.sha256, defaults, read, **more)
