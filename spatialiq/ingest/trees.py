"""Choosing between the id that a file gives its run and the id that its folders give.

The folders decide only where a file names no model, or where files would otherwise claim one run.
A stored run keeps its id.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace

from spatialiq.files.errors import BadFileError
from spatialiq.ingest.candidates import Alternatives, Candidate
from spatialiq.ingest.revisions import Revision
from spatialiq.readers.folders import find_place, is_only_seed_or_step
from spatialiq.readers.interface import FolderName, Origin, RunSource
from spatialiq.readers.runs import Identity, RunSpec


class TreeNames:
    def __init__(self, revisions: list[Revision]) -> None:
        self._current = {run.spec.identity: run for run in revisions if run.is_current}
        self._named = [(run, name) for run in self._current.values() if (name := run.origin.folder_name)]

    def propose(self, source: RunSource, describe: Callable[[RunSource], Candidate]) -> Candidate | None:
        """Name a run as far as its own file decides. Return None if neither the file nor its folders name it."""
        own = describe(source) if "model" in source.defaults else None
        # A reader gives a hint on a model that is only its guess.
        own_model = own.spec.model if own and "model" not in source.hints else None
        if kept := self._recall(source.origin, own_model):
            return describe(_rename(source, kept))
        if (place := find_place(source.origin.path)) is None:
            return own

        def name_by_place(*, keeps_model: bool) -> Candidate:
            name = FolderName(place.name_run(own_model, keeps_model=keeps_model), own_model, keeps_model)
            return describe(_rename(source, name))

        if own is None or not (own_model or self._is_stored(own)):
            return name_by_place(keeps_model=False)
        with suppress(BadFileError):  # A file that contradicts its folders keeps its own id.
            alternatives = Alternatives(name_by_place(keeps_model=False), name_by_place(keeps_model=True))
            return replace(own, alternatives=alternatives)
        return own

    def _recall(self, origin: Origin, own_model: str | None) -> FolderName | None:
        """A stored run keeps the id that its folders gave it, also after they have been moved or renamed."""
        known = [(run, name) for run, name in self._named if name.own_model == own_model and run.came_from(origin)]
        if in_place := [name for run, name in known if run.is_at(origin.path)]:
            return in_place[0]
        # The same results at another step are another checkpoint's, since trainers delete old folders.
        place = find_place(origin.path)
        moved = (name for run, name in known if not place or place.fits(run.spec.seed, run.spec.step))
        return next(moved, None)

    def _is_stored(self, candidate: Candidate) -> bool:
        stored = self._current.get(candidate.spec.identity)
        return stored is not None and stored.came_from(candidate.origin)


def name_by_folders(candidates: list[Candidate], revisions: list[Revision]) -> list[Candidate]:
    """Give their folders' ids to the files that would claim one run."""
    if not any(each.alternatives for each in candidates):
        return candidates
    current = {run.spec.identity: run for run in revisions if run.is_current}
    contested = _find_contested_names(candidates, current)
    side_by_side = _find_models_side_by_side(candidates, current)

    def choose(candidate: Candidate) -> Candidate:
        if not candidate.alternatives or _describe_claim(candidate.spec) not in contested:
            return candidate
        stored = current.get(candidate.spec.identity)
        if stored and stored.came_from(candidate.origin):
            return candidate
        keeps_model = candidate.spec.model in side_by_side
        chosen = candidate.alternatives.with_model if keeps_model else candidate.alternatives.by_folders
        if stored is None or stored.origin.folder_name or not (place := find_place(stored.path)):
            return chosen
        model = place.name_run(stored.spec.model, keeps_model=keeps_model)
        note = (
            f"{stored.spec.name} was loaded from this tree earlier and keeps that id, so it is not in its recipe; "
            f'to add it, give its file model = "{model}" in a runs.toml'
        )
        return replace(chosen, notes=[*chosen.notes, note])

    return [choose(each) for each in candidates]


def _rename(source: RunSource, name: FolderName) -> RunSource:
    """Return the source under its folders' id, without what was read from the file's own name for its model."""
    implied = ("family", "step", "display_name") if "family" in source.defaults else ()
    defaults = {key: value for key, value in source.defaults.items() if key not in implied}
    return replace(
        source,
        origin=replace(source.origin, folder_name=name),
        defaults={"role": "checkpoint"} | defaults | {"model": name.model},
        hints={key: hint for key, hint in source.hints.items() if key != "model"},
    )


def _find_contested_names(candidates: list[Candidate], current: dict[Identity, Revision]) -> set[Hashable]:
    """Return the names that files with different results claim from different places, now or at an earlier ingest."""
    claims: dict[Identity, list[Candidate | Revision]] = defaultdict(list)
    for candidate in candidates:
        claims[candidate.spec.identity].append(candidate)
    contested = {
        _describe_claim(replace(run.spec, model=name.own_model))
        for run in current.values()
        if (name := run.origin.folder_name) and name.own_model
    }
    for identity, files in claims.items():
        everyone = [*files, current[identity]] if identity in current else files
        places = {find_place(each.path) for each in everyone}
        if len(places) > 1 and len({each.origin.sha256 for each in everyone}) > 1:
            contested.add(_describe_claim(files[0].spec))
    return contested


def _find_models_side_by_side(candidates: list[Candidate], current: dict[Identity, Revision]) -> set[str]:
    """Return the models that share a place with another, as in `seed1/a/` and `seed1/b/`. Their ids must differ."""
    models: dict[Identity, set[str]] = defaultdict(set)
    for candidate in candidates:
        if candidate.alternatives:
            models[candidate.alternatives.by_folders.spec.identity].add(candidate.spec.model)
    found = set()
    for identity, run in current.items():
        if (name := run.origin.folder_name) and name.own_model:
            models[identity].add(name.own_model)
            if name.keeps_model:
                found.add(name.own_model)
    return found.union(*(names for names in models.values() if len(names) > 1))


def _describe_claim(spec: RunSpec) -> Hashable:
    """Names such as `checkpoint-400` count as one, so that a step which only one seed has is named like the rest."""
    benchmark, model, modality, condition = spec.identity
    return (benchmark, modality) if is_only_seed_or_step(model) else (benchmark, model, modality, condition)
