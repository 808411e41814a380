"""Runs that lie in several tables, such as one from each GPU or one for each task."""

from collections import defaultdict
from dataclasses import replace

from spatialiq.files.errors import BadFileError
from spatialiq.ingest.candidates import Candidate
from spatialiq.ingest.discover import Inputs
from spatialiq.ingest.options import IngestOptions
from spatialiq.ingest.rejections import Rejections
from spatialiq.ingest.revisions import Revision, is_same_place
from spatialiq.phrases import short_path
from spatialiq.readers.interface import NotShardsError, Origin, UnscoredError
from spatialiq.readers.runs import Identity


def add_stored_shards(inputs: Inputs, revisions: list[Revision]) -> Inputs:
    """Return the inputs with the other shards of any stored run that they have a part of.

    One shard alone would otherwise replace the whole run.
    """

    def has_a_part(run: Revision) -> bool:
        is_in_a_folder = any(shard.path.is_relative_to(folder) for shard in run.parts for folder in inputs.folders)
        return is_in_a_folder or any(map(run.is_at, inputs.files))

    sharded = [run for run in revisions if run.is_current and run.origin.shards and has_a_part(run)]
    paths = [shard.path for run in sharded for shard in run.origin.shards if shard.path.is_file()]
    added = {path for path in paths if not any(is_same_place(path, each) for each in inputs.files)}
    return replace(inputs, files=sorted({*inputs.files, *added}))


def join_shards(
    candidates: list[Candidate], rejections: Rejections, revisions: list[Revision], options: IngestOptions
) -> tuple[list[Candidate], Rejections]:
    """Make one candidate of the files that hold different items of one run. Any others are left to conflict."""
    by_run: dict[Identity, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        by_run[candidate.spec.identity].append(candidate)
    history: dict[Identity, list[Revision]] = defaultdict(list)
    for revision in revisions:
        history[revision.spec.identity].append(revision)
    joined: list[Candidate] = []
    for identity, files in by_run.items():
        current = next((run for run in history[identity] if run.is_current), None)
        if current is None or options.replace or not (lost := _find_lost_shard(current, files, rejections, options)):
            joined += _join(files, current, history[identity])
        elif {each.origin.sha256 for each in files} <= {shard.sha256 for shard in current.parts}:
            # As with any other deleted file, the run stays as it is.
            joined.append(replace(files[0], source=replace(files[0].source, origin=current.origin)))
        else:
            problem = (
                f"it is a part of {current.spec.name}, whose other part {short_path(lost.path)} is gone or refused. "
                "Restore that, or use --prune once it is deleted to load the run without it."
            )
            rejections |= Rejections.from_error(files[0].path, BadFileError(problem))
    return _drop_unscored(joined, rejections)


def _find_lost_shard(
    current: Revision, files: list[Candidate], rejections: Rejections, options: IngestOptions
) -> Origin | None:
    """Return a shard of the stored run that these files would leave out by accident."""
    hashes = {each.origin.sha256 for each in files}
    absent = [shard for shard in current.origin.shards if shard.sha256 not in hashes]
    if len(absent) == len(current.origin.shards) and not any(current.is_at(each.path) for each in files):
        return None
    is_lost = (shard for shard in absent if (shard.path in rejections if shard.path.exists() else not options.prune))
    return next(is_lost, None)


def _join(files: list[Candidate], current: Revision | None, history: list[Revision]) -> list[Candidate]:
    def was_replaced(file: Candidate) -> bool:
        """The user has put another file in its place, and that choice holds until they name it again."""
        was_loaded = any(run.was_made_of(file.origin) for run in history)
        return (
            was_loaded
            and not file.is_named
            and current is not None
            and not current.is_at(file.path)
            and not current.is_gone()
        )

    kept = [each for each in files if not was_replaced(each)]
    # A copy of a shard adds nothing.
    parts = sorted({each.origin.sha256: each for each in reversed(kept)}.values(), key=lambda each: each.path)
    if len(parts) < 2 or len({each.origin.reader for each in kept}) > 1:
        return files
    try:
        source = parts[0].reader.join([each.source for each in parts], current.origin if current else None)
    except NotShardsError as error:
        return [replace(each, why_not_joined=str(error)) for each in files]
    return [replace(parts[0], source=source), *(each for each in files if was_replaced(each))]


def _drop_unscored(candidates: list[Candidate], rejections: Rejections) -> tuple[list[Candidate], Rejections]:
    """Leave out a table's runs that have no score in any shard. The file's other runs still load."""
    unscored = [each for each in candidates if each.origin.scan and not each.origin.scan.is_scored]
    scored = [each for each in candidates if not each.origin.scan or each.origin.scan.is_scored]
    for candidate in unscored:
        if (at := next((at for at, each in enumerate(scored) if each.path == candidate.path), None)) is None:
            rejections |= Rejections.from_error(candidate.path, UnscoredError(), is_named=candidate.is_named)
        else:
            note = f"{candidate.spec.model} has no scored item, and is left out"
            scored[at] = replace(scored[at], notes=[*scored[at].notes, note])
    return scored, rejections
