"""A scene's name, its `view`, which is the path of its folder from a point that everyone's copy of the data shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

EVAL_SET = "eval_set"
_DATASET = "dataset"


@dataclass(frozen=True)
class Tree:
    top: Path  # A run's files are all below this folder.
    start: Path  # A view is a path from this folder.

    def name_view(self, folder: Path) -> str:
        return folder.relative_to(self.start).as_posix()

    @property
    def mirrored_start(self) -> Path | None:
        """The data set's own folder, if this tree mirrors it inside a folder such as `inference_results`."""
        return self.start.parent.parent / _DATASET if self.start.name == _DATASET else None


def find_tree(folder: Path, given: Sequence[Path]) -> Tree | None:
    """Return the tree that a scene's folder is in. `given` are the folders that the user named."""
    by_name = {each.name: each for each in reversed(folder.parents)}
    if EVAL_SET in by_name:
        return Tree(by_name[EVAL_SET], by_name[EVAL_SET].parent)
    above = min((each for each in given if folder.is_relative_to(each)), key=_count_parts, default=None)
    if _DATASET in by_name:
        # A folder of this common name may hold much besides, so nothing outside the user's own is taken.
        return Tree(max(by_name[_DATASET], above or by_name[_DATASET], key=_count_parts), by_name[_DATASET])
    return Tree(above, above) if above else None


def cut_at_eval_set(view: str) -> str:
    """Drop the folders of one machine, which upstream's scorer leaves in when the data set has no `dataset`."""
    _, found, rest = view.rpartition(f"/{EVAL_SET}/")
    return f"{EVAL_SET}/{rest}" if found else view


def _count_parts(path: Path) -> int:
    return len(path.parts)
