"""The flags of an earlier ingest, which a file keeps so that they need not be repeated."""

from pathlib import Path

from spatialiq.ingest.ledger import Revision
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.settings import Settings

# Among remembered flags, the key for the runs.toml entry that they overrode.
OVERRODE = "overrode"
_IDENTITY = {"model", "modality", "choices", "condition", "benchmark"}


class RememberedFlags:
    def __init__(self, revisions: list[Revision], flags: Settings) -> None:
        self._revisions = revisions
        self._current = [revision for revision in revisions if revision.is_current]
        self._flags = flags

    def has_any(self, path: Path) -> bool:
        return any(revision.flags and revision.path.name == path.name for revision in self._current)

    def of(self, path: Path, sha256: str, listed: Settings) -> tuple[Settings, list[str]]:
        """Those that still apply, and notes on them."""
        earlier = self._earlier_load(path, sha256, listed)
        if earlier is None:
            return {}, []
        overrode = earlier.flags.get(OVERRODE, {})
        flags = {
            name: value
            for name, value in earlier.flags.items()
            if name != OVERRODE and (name not in listed or listed[name] == overrode.get(name))
        }
        is_assumed = earlier.sha256 != sha256 and "model" in flags.keys() - self._flags.keys()
        note = f"taken for {earlier.spec.name} by an earlier --model; if it is another run, name it with --model"
        return flags, [note] if is_assumed else []

    def _earlier_load(self, path: Path, sha256: str, listed: Settings) -> Revision | None:
        """The run that this file was: the same content under the same name, or else the same path."""
        candidates = self._current[::-1] if self._flags.keys() & {"condition", "benchmark"} else self._current
        if "model" in self._flags:
            candidates = [each for each in candidates if each.flags.get("model") == self._flags["model"]]
        same_content = [each for each in candidates if (each.sha256, each.path.name) == (sha256, path.name)]
        same_path = [each for each in candidates if each.is_at(path)]
        if untouched := [each for each in same_content if each in same_path]:
            return untouched[0]
        for name in {"condition", "benchmark"} - self._flags.keys():
            if len({str(each.flags.get(name)) for each in same_path}) > 1:
                raise _held_several(same_path, name)
        if "model" not in self._flags:
            # New content is the run that the file's name or runs.toml says, if it has been that run too.
            unflagged = [each for each in same_path if "model" not in each.flags]
            if unflagged or ("model" in listed and same_path):
                return next(iter(unflagged), None)
            if len(same_path) > 1:
                raise _held_several(same_path, "model")
        # Removing a run forgets the name that flags gave it, which may have been the mistake, but not its role.
        removed = [each for each in reversed(self._revisions) if each.is_at(path) and not each.flags.keys() & _IDENTITY]
        return next(iter(same_path or same_content or ([] if "model" in self._flags else removed)), None)


def _held_several(runs: list[Revision], flag: str) -> BadFileError:
    names = " and ".join(each.spec.name for each in runs[-3:])
    return BadFileError(f"it has changed, and has held several runs ({names}). Say which with --{flag}.")
