"""Theory of Space's result tree. A run is one question log's name across a model's scenes, with their summaries.

Where there are no question logs, the summaries alone are a run. A run's condition is read from the folders.
"""

import glob
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from spatialiq.files.content import File, hash_file
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import FileProbe
from spatialiq.phrases import count
from spatialiq.readers.interface import CompanionFileError, Context, Origin, Reader, RunSource
from spatialiq.readers.rows import Measurement, Row, RunRows, collect_rows
from spatialiq.readers.runs import RunSpec, Settings
from spatialiq.readers.theory_of_space import questions, summaries

_LOG = r"evaluation_turn_logs(?:_(?P<mode>\w+))?(?i:\.json)"
_FOLDER = re.compile(
    r"(?P<root>.*/(?P<model>[^/]+))/[^/]+/(?P<below>(?P<modality>text|vision)/(?P<exploration>active|passive)/"
    r"(?P<reasoning>think|nothink)(?:/(?P<explorer>[^/]+))?)"
)
# The first of these holds the model's API key, as does the config.json in a model's folder.
_NOT_RESULTS = {"history_state.json", "messages.json", "exploration_turn_logs.json", summaries.REVISION_LOG}
_SUMMARIES_ALONE = {"mode": "unknown", "source": "summaries"}
_SCENE_AVERAGE = "SceneAverage"


@dataclass(frozen=True)
class _Tree:
    """The folders of one exploration, of which each scene has one."""

    root: Path
    below: str
    defaults: Settings

    def find_files(self, pattern: str) -> list[Path]:
        paths = sorted(self.root.glob(f"*/{glob.escape(self.below)}/{pattern}"))
        return [path for path in paths if not self.name_scene(path).startswith(".")]

    def name_scene(self, path: Path) -> str:
        return path.relative_to(self.root).parts[0]

    def name_all(self, file_name: str) -> Path:
        return self.root / "*" / self.below / file_name

    def with_condition(self, condition: dict[str, str]) -> Settings:
        return self.defaults | {"condition": self.defaults["condition"] | condition}


@dataclass(frozen=True, kw_only=True)
class _Source(RunSource):
    logs: dict[str, File]  # These are keyed by scene, as are the summaries.
    summaries: dict[str, summaries.Summary]
    notes: Sequence[str] = ()


class TheoryOfSpaceReader(Reader):
    name = benchmark = "theory_of_space"

    def passes_over(self, path: Path) -> bool:
        if path.name == "config.json":
            return any(map(_find_tree, path.parent.glob("*/*/*/*think")))
        return path.name in _NOT_RESULTS and _find_tree(path.parent) is not None

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        log = re.fullmatch(_LOG, probe.path.name)
        tree = _find_tree(probe.path.parent) if log or probe.path.name == summaries.FILE_NAME else None
        if log and not tree:
            raise BadFileError(
                "a question log is described by its folders. Put it in "
                "<model>/<scene>/<text|vision>/<active|passive>/<think|nothink>/, as Theory of Space does."
            )
        if not tree:
            return []
        if log:
            return [self._gather_logs(tree, probe.path.name, log["mode"])]
        if logs := [path for path in tree.find_files("evaluation_turn_logs*") if re.fullmatch(_LOG, path.name)]:
            raise CompanionFileError(logs)
        return [self._gather_summaries(tree)]

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        assert isinstance(source, _Source)
        measures = _list_measures(source.summaries, with_scores=not source.logs)
        if not source.logs:
            averages = (
                Row(1, f"{scene}/summary", scene, _SCENE_AVERAGE, summary.average)
                for scene, summary in source.summaries.items()
            )
            return replace(collect_rows(averages), measures=measures)
        logs = {file: questions.read_log(file.path, scene) for scene, file in source.logs.items()}
        filled = [file for file, rows in logs.items() if rows]
        n_copies, n_empty = len(filled) - len({file.sha256 for file in filled}), len(logs) - len(filled)
        notes = [f"{count(n_copies, 'scene')} with the same log as another, and counted again"] if n_copies else []
        notes += [f"{count(n_empty, 'scene')} with no questions"] if n_empty else []
        all_rows = [row for rows in logs.values() for row in rows]
        rows = collect_rows(all_rows, ("item", "task"), [*notes, *source.notes])
        return replace(rows, measures=measures if all_rows else ())

    def _gather_logs(self, tree: _Tree, file_name: str, mode: str | None) -> RunSource:
        logs = {tree.name_scene(path): _hash(path) for path in tree.find_files(glob.escape(file_name))}
        found, faults = {}, []
        for path in tree.find_files(summaries.FILE_NAME):
            try:
                found[tree.name_scene(path)] = summaries.read_summary(path)
            except BadFileError as error:  # The scores do not depend on the summaries, and so still load.
                faults.append(f"the measures leave out a scene: {error.about(path)}")
        found = {scene: summary for scene, summary in found.items() if summary.measures}
        # A summary is written again with each mode's scores, so its measures are hashed and not its bytes.
        content = [(scene, file.sha256) for scene, file in logs.items()], _list_measures(found, with_scores=False)
        return _Source(
            self._locate_tree(tree.name_all(file_name), list(logs.values()), found, *content),
            tree.with_condition({"mode": mode} if mode else {}),
            supersedes=(tree.name_all(summaries.FILE_NAME).resolve(),),
            logs=logs,
            summaries=found,
            notes=faults,
        )

    def _gather_summaries(self, tree: _Tree) -> RunSource:
        found = {tree.name_scene(path): summaries.read_summary(path) for path in tree.find_files(summaries.FILE_NAME)}
        content = [(scene, each.average) for scene, each in found.items()], _list_measures(found, with_scores=True)
        origin = self._locate_tree(tree.name_all(summaries.FILE_NAME), [], found, *content)
        hint = "it has no question logs, so its scores are its scenes' averages, in an unknown evaluation mode"
        return _Source(origin, tree.with_condition(_SUMMARIES_ALONE), hints={"mode": hint}, logs={}, summaries=found)

    def _locate_tree(
        self,
        pattern: Path,
        logs: list[File],
        found: dict[str, summaries.Summary],
        scenes: Sequence[tuple[str, object]],
        measures: Sequence[Measurement],
    ) -> Origin:
        files = tuple(sorted([*logs, *(_hash(path) for summary in found.values() for path in summary.paths)]))
        content = repr([*scenes, *map(tuple, measures)])
        return Origin(self.name, self.version, pattern, files, hashlib.sha256(content.encode()).hexdigest())


def _find_tree(folder: Path) -> _Tree | None:
    if not (place := _FOLDER.fullmatch(folder.as_posix())):
        return None
    condition = {name: place[name] for name in ("exploration", "reasoning", "explorer") if place[name]}
    defaults = {"model": place["model"], "modality": place["modality"], "condition": condition}
    return _Tree(Path(place["root"]), place["below"], defaults)


def _list_measures(found: dict[str, summaries.Summary], *, with_scores: bool) -> list[Measurement]:
    return [
        Measurement(scene, field, position, value)
        for scene, summary in found.items()
        for (field, position), value in (summary.measures | (summary.task_scores if with_scores else {})).items()
    ]


def _hash(path: Path) -> File:
    with BadFileError.in_file(path):
        return hash_file(path)
