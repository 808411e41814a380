"""Which run each file claims to be."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from spatialiq.ingest import limits, naming
from spatialiq.ingest.discover import Inputs
from spatialiq.ingest.ledger import Revision
from spatialiq.ingest.naming import RunSpec
from spatialiq.ingest.readers import spatial_iq
from spatialiq.ingest.refusal import BadFileError, NotARunError
from spatialiq.ingest.settings import FILE_NAME, Settings, SettingsFiles
from spatialiq.ingest.shape import EXTENSIONS

_IDENTITY = {"model", "modality", "choices"}
# Among remembered flags, the key for the runs.toml entry that they overrode.
_OVERRODE = "overrode"
_NAME_IT = "Name it eval_raw_<model>_<text|mcq|image>.csv, list it in runs.toml, or load it with --model."


@dataclass(frozen=True)
class Claim:
    path: Path
    sha256: str
    spec: RunSpec
    flags: Settings  # Given now, or remembered from when the file was loaded.
    is_described: bool = False  # By flags given now or by a runs.toml, and not by defaults alone.
    notes: list[str] = field(default_factory=list)


class Claims:
    """Flags given now come first, and the name last. Of `runs.toml` and earlier flags, the later word wins."""

    def __init__(self, inputs: Inputs, flags: Settings, revisions: list[Revision]) -> None:
        self._named_files = set(inputs.named_files)
        self._flags = flags
        self._revisions = revisions
        self._current = [revision for revision in revisions if revision.is_current]
        self.settings_files = SettingsFiles()

    def of(self, path: Path) -> Claim | None:
        """None for a file that is plainly something else, such as a README."""
        listed = self.settings_files.for_file(path)
        if not (self._flags or listed or naming.from_file_name(path) or self._has_flags(path)):
            self._explain_unnamed(path)
            return None
        sha256 = hashlib.sha256(read_file(path)).hexdigest()
        remembered, notes = self._remembered(path, sha256, listed)
        flags = remembered | self._flags
        settings = listed | flags
        stated = naming.from_file_name(path) | settings
        if "model" not in stated:
            self._explain_unnamed(path)
            raise NotARunError(f"its name gives no model. {_NAME_IT}")
        if "modality" not in stated and "choices" in stated:
            settings["modality"] = "mcq"
        elif "modality" not in stated:
            settings["modality"] = spatial_iq.apparent_modality(spatial_iq.read(read_file(path)))
            notes.append(f"taken as {settings['modality']} from its columns; set the modality if that is wrong")
        if overridden := {name: value for name, value in listed.items() if name in flags}:
            flags[_OVERRODE] = overridden
        return Claim(path, sha256, naming.describe(path, settings), flags, bool(self._flags or listed), notes)

    def _has_flags(self, path: Path) -> bool:
        return any(revision.flags and revision.path.name == path.name for revision in self._current)

    def _remembered(self, path: Path, sha256: str, listed: Settings) -> tuple[Settings, list[str]]:
        """The flags of an earlier ingest that still apply, and notes on them."""
        earlier = self._earlier_load(path, sha256, listed)
        if earlier is None:
            return {}, []
        overrode = earlier.flags.get(_OVERRODE, {})
        flags = {
            name: value
            for name, value in earlier.flags.items()
            if name != _OVERRODE and (name not in listed or listed[name] == overrode.get(name))
        }
        is_assumed = earlier.sha256 != sha256 and "model" in flags.keys() - self._flags.keys()
        note = f"taken for {earlier.spec.name} by an earlier --model; if it is another run, name it with --model"
        return flags, [note] if is_assumed else []

    def _earlier_load(self, path: Path, sha256: str, listed: Settings) -> Revision | None:
        """The run that this file was: the same content under the same name, or else the same path."""
        candidates = self._current
        if "model" in self._flags:
            candidates = [each for each in candidates if each.flags.get("model") == self._flags["model"]]
        same_content = [each for each in candidates if (each.sha256, each.path.name) == (sha256, path.name)]
        same_path = [each for each in candidates if each.is_at(path)]
        if untouched := [each for each in same_content if each in same_path]:
            return untouched[0]
        if "model" not in self._flags:
            # New content is the run that the file's name or runs.toml says, if it has been that run too.
            unflagged = [each for each in same_path if "model" not in each.flags]
            if unflagged or ("model" in listed and same_path):
                return next(iter(unflagged), None)
            if len(same_path) > 1:
                names = " and ".join(each.spec.name for each in same_path[-3:])
                raise BadFileError(f"it has changed, and has held several runs ({names}). Say which with --model.")
        # Removing a run forgets the name that flags gave it, which may have been the mistake, but not its role.
        removed = [each for each in reversed(self._revisions) if each.is_at(path) and not each.flags.keys() & _IDENTITY]
        return next(iter(same_path or same_content or ([] if "model" in self._flags else removed)), None)

    def _explain_unnamed(self, path: Path) -> None:
        name = path.name.lower()
        if name.startswith("eval_main_ocr_"):
            raise NotARunError(spatial_iq.OCR_FILE)
        if path in self._named_files:
            raise BadFileError(f"its name gives no model. {_NAME_IT}")
        if name.startswith(("runs.toml", "run.toml")) and not path.with_name(FILE_NAME).exists():
            raise NotARunError(f"settings are read only from a file named exactly {FILE_NAME}")
        if name.endswith(EXTENSIONS):
            raise NotARunError(f"its name gives no model and modality. {_NAME_IT}")
        if "eval_raw" in name or name.endswith((".xls", ".ods")):
            raise NotARunError(f"its name does not end in {', '.join(sorted(EXTENSIONS))}")


def read_file(path: Path) -> bytes:
    try:
        str(path).encode()
    except UnicodeEncodeError as error:
        raise BadFileError("its path is not valid UTF-8. Rename it.") from error
    if not path.is_file():
        raise BadFileError("it is a broken link, or not a regular file. Mend or delete it.")
    try:
        limits.check(path.stat().st_size, limits.FILE_BYTES, "bytes")
        return path.read_bytes()
    except OSError as error:
        raise BadFileError(f"it cannot be read: {error.strerror}.") from error
