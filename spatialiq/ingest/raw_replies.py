"""Choosing between a run's raw replies and a file of scores that claims the same run."""

from collections import defaultdict

from spatialiq.ingest.candidates import Candidate
from spatialiq.ingest.rejections import Rejections
from spatialiq.ingest.revisions import Revision
from spatialiq.phrases import short_path
from spatialiq.readers.runs import Identity


def choose_replies_or_scores(
    candidates: list[Candidate], revisions: list[Revision], *, may_replace: bool
) -> tuple[list[Candidate], Rejections]:
    """Replies are taken over a scorer's output for them, since they are newer and keep their text.

    A run that is already stored keeps its source, unless the user asks to replace it.
    """
    current = {run.spec.identity: run for run in revisions if run.is_current}
    by_run: dict[Identity, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        by_run[candidate.spec.identity].append(candidate)
    skipped = {}
    for replies in (each for each in candidates if each.source.is_many):
        stored = None if may_replace else current.get(replies.spec.identity)
        for scores in (each for each in by_run[replies.spec.identity] if not each.source.is_many):
            name, place = replies.spec.name, short_path(scores.path)
            if not replies.reader.is_scored_as(replies.source, scores.source):
                if stored and stored.came_from(replies.origin):
                    skipped[scores.path] = f"{name} is loaded from replies, and this file has other answers"
                else:
                    skipped[replies.path] = (
                        f"{place} is also {name}, and has other answers. To load these replies too, give them "
                        f'a model of their own under ["{replies.path.name}"] in a runs.toml above them'
                    )
            elif stored and stored.came_from(scores.origin):
                skipped[replies.path] = f"{name} is loaded from {place}; --replace would score these replies instead"
            else:
                skipped[scores.path] = f"it is a scorer's output for the replies of {name}, which are scored here"
    return [each for each in candidates if each.path not in skipped], Rejections(skipped=skipped)
