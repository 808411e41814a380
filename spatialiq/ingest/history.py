"""What the stored revisions say about an incoming file."""

from collections import defaultdict
from pathlib import Path

from spatialiq.ingest.candidates import Candidate
from spatialiq.ingest.options import IngestOptions
from spatialiq.ingest.revisions import Revision
from spatialiq.readers.runs import Identity


class RevisionIndex:
    def __init__(self, options: IngestOptions, folders: list[Path], revisions: list[Revision]) -> None:
        self._options = options
        self._folders = folders
        self.revisions: dict[Identity, list[Revision]] = defaultdict(list)
        for revision in revisions:
            self.revisions[revision.spec.identity].append(revision)
        self.current = {each.spec.identity: each for each in revisions if each.is_current}

    def find_replaced_revision(self, candidate: Candidate) -> Revision | None:
        """Return the past revision that this very file was, if there is one."""
        past = (each for each in self.revisions[candidate.spec.identity] if not each.is_current)
        return next((each for each in past if each.was_made_of(candidate.origin)), None)

    def has_same_rows(self, revision: Revision, candidate: Candidate) -> bool:
        """Return whether reading the candidate would give this revision's rows."""
        choices = {revision.duplicates, self._options.duplicates} - {None}
        old, new = revision.origin, candidate.origin
        return (old.sha256, old.reader_version) == (new.sha256, new.reader_version) and len(choices) <= 1

    def find_former_run(self, candidate: Candidate, candidates: list[Candidate]) -> Revision | None:
        """Return the run that this file was until --condition, or an edit to runs.toml, renamed it."""
        # Other flags may load one path as many runs.
        if self._options.flags.keys() - {"condition"} or self._options.is_dataframe:
            return None
        from_file = [
            run
            for run in self.current.values()
            if self.has_same_rows(run, candidate)
            and run.spec.benchmark == candidate.spec.benchmark
            and run.path.name == candidate.path.name
            and (run.is_at(candidate.path) or (run.is_gone() and not candidate.origin.folder_name))
        ]
        if not from_file or any(run.spec.identity == candidate.spec.identity for run in from_file):
            return None
        is_name_taken_over = any(other.spec.identity == from_file[0].spec.identity for other in candidates)
        return None if is_name_taken_over else from_file[0]

    def is_to_be_pruned(self, run: Revision) -> bool:
        if not self._options.prune or not run.is_gone():
            return False
        return any(
            run.path.is_relative_to(folder) or run.path.parent.resolve().is_relative_to(folder.resolve())
            for folder in self._folders
        )
