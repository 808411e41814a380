"""Runs that lie in several tables, such as one from each GPU or one for each task."""

from collections import defaultdict
from dataclasses import replace

from spatialiq.ingest.discover import Inputs
from spatialiq.ingest.identify import Candidate
from spatialiq.ingest.revisions import Revision, is_same_place
from spatialiq.readers.runs import Identity


def add_stored_shards(inputs: Inputs, revisions: list[Revision]) -> Inputs:
    """Return the inputs with the other shards of any stored run that one of them is a shard of.

    One shard alone would otherwise replace the whole run.
    """
    sharded = [run for run in revisions if run.is_current and run.origin.shards and any(map(run.is_at, inputs.files))]
    paths = [shard.path for run in sharded for shard in run.origin.shards if shard.path.is_file()]
    added = {path for path in paths if not any(is_same_place(path, each) for each in inputs.files)}
    return replace(inputs, files=sorted({*inputs.files, *added}))


def join_shards(candidates: list[Candidate], revisions: list[Revision]) -> list[Candidate]:
    """Make one candidate of the files that hold different items of one run. Any others are left to conflict."""
    stored = {run.spec.identity: run.origin for run in revisions if run.is_current}
    by_run: dict[Identity, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        by_run[candidate.spec.identity].append(candidate)
    joined = []
    for identity, files in by_run.items():
        # A copy of a shard adds nothing.
        parts = sorted({each.origin.sha256: each for each in reversed(files)}.values(), key=lambda each: each.path)
        may_join = len(parts) > 1 and len({each.origin.reader for each in files}) == 1
        source = parts[0].reader.join([each.source for each in parts], stored.get(identity)) if may_join else None
        joined += [replace(parts[0], source=source)] if source else files
    return joined
