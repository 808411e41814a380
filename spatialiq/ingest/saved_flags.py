"""The flags of an earlier ingest, which a file keeps so that they need not be repeated."""

from pathlib import Path

from spatialiq.files.errors import BadFileError
from spatialiq.ingest.revisions import Revision
from spatialiq.readers.runs import Settings

# Among the saved flags, this key holds the runs.toml settings that they overrode.
OVERRIDDEN_SETTINGS = "overrode"
# This key holds the folder that --column was given for.
MAPPED_FOLDER = "mapped_folder"
_NAMING_FLAGS = {"model", "modality", "choices", "condition", "benchmark", "seed"}


class SavedFlags:
    def __init__(self, revisions: list[Revision], flags_now: Settings) -> None:
        self._revisions = revisions
        self._current = [revision for revision in revisions if revision.is_current]
        self._mapped = [revision for revision in self._current if "columns" in revision.flags]
        self._flags_now = flags_now

    def may_have_some(self, path: Path) -> bool:
        return any(revision.flags and revision.has_file_name(path) for revision in self._current)

    def find(self, path: Path, sha256: str, listed: Settings) -> tuple[Settings, list[str]]:
        """Return the flags saved by an earlier ingest that runs.toml has not since changed, and notes on them."""
        earlier = self._find_earlier_load(path, sha256, listed)
        if earlier is None:
            return {}, []
        overridden = earlier.flags.get(OVERRIDDEN_SETTINGS, {})
        flags = {
            name: value
            for name, value in earlier.flags.items()
            if name != OVERRIDDEN_SETTINGS and (name not in listed or listed[name] == overridden.get(name))
        }
        is_model_assumed = earlier.origin.sha256 != sha256 and "model" in flags and "model" not in self._flags_now
        note = f"taken for {earlier.spec.name} by an earlier --model; if it is another run, name it with --model"
        return flags, [note] if is_model_assumed else []

    def find_columns(self, path: Path) -> tuple[Settings, list[str]]:
        """Return the columns that were mapped for a file's earlier run, or for its folder, and a note on them.

        A table read without them could be scored by another column than its neighbours are.
        """
        for run in reversed(self._mapped):
            folder = run.flags.get(MAPPED_FOLDER)
            if (folder and path.is_relative_to(folder)) or run.is_at(path):
                flags = {name: run.flags[name] for name in ("columns", "benchmark", MAPPED_FOLDER) if name in run.flags}
                return flags, [f"read with the --column flags of {run.spec.name}"]
        return {}, []

    def _find_earlier_load(self, path: Path, sha256: str, listed: Settings) -> Revision | None:
        """Return the run that this file was: by its content and path, or else by its path, or else by its content."""
        runs = self._list_eligible_runs()
        same_content = [run for run in runs if run.has_file_name(path) and _has_hash(run, sha256)]
        if same_path := [run for run in runs if run.is_at(path)]:
            untouched = (run for run in same_content if run in same_path)
            return next(untouched, None) or self._choose_for_new_content(same_path, listed)
        return same_content[0] if same_content else self._find_removed_run(path)

    def _list_eligible_runs(self) -> list[Revision]:
        runs = self._current[::-1] if self._flags_now.keys() & {"condition", "benchmark"} else self._current
        if "model" in self._flags_now:
            runs = [run for run in runs if run.flags.get("model") == self._flags_now["model"]]
        if "seed" in self._flags_now:  # A new seed keeps the file's other flags.
            runs = sorted(runs, key=lambda run: run.flags.get("seed") != self._flags_now["seed"])
        return runs

    def _choose_for_new_content(self, same_path: list[Revision], listed: Settings) -> Revision | None:
        for flag in ("benchmark", "condition", "seed"):
            if flag not in self._flags_now and len({str(run.flags.get(flag)) for run in same_path}) > 1:
                raise _ambiguity_error(same_path, flag)
        if "model" in self._flags_now:
            return same_path[0]
        # New content is the run that the file's name or runs.toml says, if the file has been that run too.
        unflagged = [run for run in same_path if "model" not in run.flags]
        if unflagged or "model" in listed:
            return next(iter(unflagged), None)
        if len({run.flags["model"] for run in same_path}) > 1 or len({run.origin.files for run in same_path}) > 1:
            raise _ambiguity_error(same_path, "model")
        return same_path[0]

    def _find_removed_run(self, path: Path) -> Revision | None:
        """Removing a run forgets a name that flags gave it, which may have been the mistake, but not its role."""
        if "model" in self._flags_now:
            return None
        removed = (run for run in reversed(self._revisions) if run.is_at(path))
        return next((run for run in removed if not run.flags.keys() & _NAMING_FLAGS), None)


def _has_hash(run: Revision, sha256: str) -> bool:
    """Until a table has been parsed, only its file's hash is known, and not those of its runs."""
    return sha256 in {each for origin in run.parts for each in (origin.sha256, origin.files[0].sha256)}


def _ambiguity_error(runs: list[Revision], flag: str) -> BadFileError:
    names = " and ".join(run.spec.name for run in runs[-3:])
    return BadFileError(f"it has changed, and has held several runs ({names}). Say which with --{flag}.")
