"""When several files hold one run, deciding which becomes current and what happens to the others."""

import shlex
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from spatialiq.files.content import ANY_FOLDER
from spatialiq.files.errors import BadFileError
from spatialiq.ingest.candidates import Candidate
from spatialiq.ingest.history import RevisionIndex
from spatialiq.ingest.rejections import Rejections
from spatialiq.ingest.revisions import DATAFRAME, Revision
from spatialiq.phrases import short_path
from spatialiq.readers import long_table
from spatialiq.readers.interface import UNDATED, Recency


@dataclass(frozen=True)
class Evaluations:
    """The files of one run, sorted by the times that a harness gave them."""

    earlier: list[Candidate]  # These become past revisions, in this order.
    latest: list[Candidate]  # One of these becomes the current revision. Files with no time are always among them.
    skipped: dict[Path, str]


def order_evaluations(
    index: RevisionIndex, files: list[Candidate], candidates: list[Candidate], *, may_replace: bool
) -> Evaluations:
    """`files` are the candidates for one run, and `candidates` those of the whole ingest."""
    identity = files[0].spec.identity
    if not index.revisions[identity] and (former := index.find_former_run(max(files, key=_recency), candidates)):
        identity = former.spec.identity
    current = index.current.get(identity)
    loaded = current.origin.recency if current and not may_replace and not index.is_to_be_pruned(current) else UNDATED
    # The user has put an older file in the place of each of these, and that choice holds.
    replaced = [each for each in files if UNDATED < loaded < _recency(each) and index.find_replaced_revision(each)]
    newest = max([loaded, *(_recency(each) for each in files if each not in replaced)])
    older = sorted((each for each in files if UNDATED < _recency(each) < newest or each in replaced), key=_recency)
    latest = [each for each in files if each not in older]

    earlier, skipped = [], {}
    seen = {each.origin.sha256 for each in latest}
    for candidate in older:
        if reason := _find_reason_to_skip(candidate, index.revisions[identity], seen, loaded):
            skipped[candidate.path] = reason
        else:
            earlier.append(candidate)
        seen.add(candidate.origin.sha256)
    return Evaluations(earlier, latest, skipped)


def _recency(candidate: Candidate) -> Recency:
    return candidate.origin.recency


def _find_reason_to_skip(older: Candidate, stored: list[Revision], seen: set[str], loaded: Recency) -> str | None:
    if revision := next((each for each in stored if each.origin.sha256 == older.origin.sha256), None):
        return _describe_replaced(older, revision)
    if older.origin.sha256 in seen:
        return "a later file has the same content"
    if _recency(older) < loaded:
        return f"a later file of {older.spec.name} is loaded; --replace would load this one"
    return None


def choose_file(index: RevisionIndex, files: list[Candidate]) -> tuple[Candidate | None, Rejections]:
    """Choose the one file for a run. Copies of it are skipped, and files that differ from it are refused."""
    if not files:
        return None, Rejections()
    current = index.current.get(files[0].spec.identity)
    in_place = [each for each in files if current and current.is_at(each.path)]
    skipped = {
        each.path: _describe_replaced(each, revision)
        for each in files
        if in_place and each not in in_place and (revision := index.find_replaced_revision(each))
    }
    files = [each for each in files if each.path not in skipped]
    known = in_place + [each for each in files if current and each.origin.sha256 == current.origin.sha256]
    chosen = (known or files)[0]
    differing = [each for each in files if each.origin.sha256 != chosen.origin.sha256]
    if differing and not known:
        return None, _refuse(files, files) | Rejections(skipped=skipped)
    copies = [each for each in files if each is not chosen and each not in differing]
    skipped |= {each.path: f"it is a copy of {short_path(chosen.path)}" for each in copies}
    return chosen, _refuse(differing, [chosen]) | Rejections(skipped=skipped)


def _refuse(files: list[Candidate], others: list[Candidate]) -> Rejections:
    refused = {}
    for candidate in files:
        other = next(each for each in others if each.origin.sha256 != candidate.origin.sha256)
        error = conflict_error(candidate, other.path, "load it alone with --replace")
        refused[candidate.path] = error.about(candidate.path)
    return Rejections(refused)


def _describe_replaced(candidate: Candidate, revision: Revision) -> str:
    return f"it is revision {revision.number} of {candidate.spec.name}, which another file replaced"


def note_other_folder(candidate: Candidate, previous: Path) -> list[str]:
    """A harness keeps one run's evaluations together, so another output folder may hold another experiment."""
    if _recency(candidate) == UNDATED or candidate.path.resolve().parent.parent == previous.resolve().parent.parent:
        return []
    return [f"it follows {short_path(previous)}; if it is another experiment, give it a condition in runs.toml"]


def conflict_error(candidate: Candidate, other: Path, how_to_replace: str) -> BadFileError:
    is_there = other == DATAFRAME or Path(*takewhile(lambda part: part not in ("*", ANY_FOLDER), other.parts)).exists()
    source = f"as does {short_path(other)}" if is_there else f"which came from {short_path(other)} (now gone)"
    claim = f"it claims the run {candidate.spec.name}, {source}, and the two files differ."
    if candidate.is_merged:
        return BadFileError(
            f"{claim} Use --keep-going to merge only the other runs, or --replace to make this one the next revision."
        )
    advice = candidate.why_not_joined
    if not advice and is_there and other != DATAFRAME and candidate.origin.reader == long_table.NAME:
        benchmark = ["--benchmark", candidate.flags["benchmark"]] if "benchmark" in candidate.flags else []
        command = shlex.join(["spatialiq", "ingest", short_path(other), short_path(candidate.path), *benchmark])
        advice = f"If they hold different items of it, this loads both: `{command}`."
    ending = f"it another name with --model or runs.toml, or {how_to_replace} to make it the next revision."
    return BadFileError(f"{claim} {advice} Otherwise give {ending}" if advice else f"{claim} Give {ending}")
