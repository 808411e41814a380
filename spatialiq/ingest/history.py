"""What the stored revisions say about an incoming file."""

from collections import defaultdict
from pathlib import Path

from spatialiq.ingest.claims import Claim
from spatialiq.ingest.ledger import Revision
from spatialiq.ingest.naming import Identity
from spatialiq.ingest.options import IngestOptions


class History:
    def __init__(self, request: IngestOptions, folders: list[Path], revisions: list[Revision]) -> None:
        self._request = request
        self._folders = folders
        self.revisions: dict[Identity, list[Revision]] = defaultdict(list)
        for revision in revisions:
            self.revisions[revision.spec.identity].append(revision)
        self.current = {each.spec.identity: each for each in revisions if each.is_current}

    def replaced_revision(self, claim: Claim) -> int | None:
        earlier = (each for each in self.revisions[claim.spec.identity] if not each.is_current)
        return next((each.number for each in earlier if each.is_at(claim.path) and each.sha256 == claim.sha256), None)

    def holds(self, revision: Revision, claim: Claim) -> bool:
        """Whether reading the file again would give this revision's rows."""
        same_rows_kept = None in (revision.duplicates, self._request.duplicates) or (
            revision.duplicates == self._request.duplicates
        )
        return (revision.sha256, revision.reader_version) == (claim.sha256, claim.source.version) and same_rows_kept

    def renamed(self, claim: Claim, claims: list[Claim]) -> Revision | None:
        """The run that --condition or an edit to runs.toml has renamed. Other flags may load one path as many runs."""
        if self._request.flags.keys() - {"condition"}:
            return None
        from_file = [
            run
            for run in self.current.values()
            if self.holds(run, claim)
            and run.spec.benchmark == claim.spec.benchmark
            and run.path.name == claim.path.name
            and (run.is_at(claim.path) or run.is_gone())
        ]
        if not from_file or any(run.spec.identity == claim.spec.identity for run in from_file):
            return None
        is_name_taken_over = any(other.spec.identity == from_file[0].spec.identity for other in claims)
        return None if is_name_taken_over else from_file[0]

    def prunes(self, run: Revision) -> bool:
        if not self._request.prune or not run.is_gone():
            return False
        return any(
            run.path.is_relative_to(folder) or run.path.parent.resolve().is_relative_to(folder.resolve())
            for folder in self._folders
        )
