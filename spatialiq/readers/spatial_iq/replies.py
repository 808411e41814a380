"""The trees of `.txt` replies that Spatial-IQ's inference scripts save. A run is one model's files in one modality."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.files import limits
from spatialiq.files.content import ANY_FOLDER, File, read_bytes
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import TABLE_EXTENSIONS, FileProbe
from spatialiq.files.text_table import TextTable
from spatialiq.files.walking import walk_files
from spatialiq.phrases import listed, short_path
from spatialiq.readers.interface import CompanionFileError, Context, Reader, RunSource, UnscoredError
from spatialiq.readers.rows import RunRows
from spatialiq.readers.runs import RunSpec, Settings
from spatialiq.readers.spatial_iq import answers, columns, names, scoring, views
from spatialiq.readers.spatial_iq.truths import FILE_NAME, Truths

_REPLY = re.compile(r"task_?(?P<task>main|[1-9]|1[01])(?P<ending>_pred_(?P<modality>text|mcq)(?:_(?P<model>.+))?\.txt)")
_SCENE_FOLDER = re.compile(r"offset-?[0-9.]+_fov[0-9.].*")
# A scorer's output differs from ours on odd replies, and another run of the model differs on many more.
_LEAST_AGREEMENT = 0.75

# These are a run's files, by scene and then by task.
_Replies = dict[str, dict[str, Path]]


@dataclass(frozen=True, kw_only=True)
class _Source(RunSource):
    table: TextTable | BadFileError


class RepliesReader(Reader):
    name = "spatial_iq_replies"
    benchmark = columns.BENCHMARK

    def passes_over(self, path: Path) -> bool:
        """A scene's folder also holds its truth, caches and dozens of pictures."""
        is_in_a_scene = _SCENE_FOLDER.fullmatch(path.parent.name)
        return bool(is_in_a_scene) and not path.name.lower().endswith((".txt", *TABLE_EXTENSIONS))

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        if not (name := _REPLY.fullmatch(probe.path.name)):
            return []
        if not (tree := views.find_tree(probe.path.parent, context.surroundings.folders)):
            raise BadFileError("a reply's scene is named by its folders. Give the folder that holds the whole tree.")
        if tree not in (kept := context.surroundings.kept):
            kept[tree] = _list_runs(tree, context)
        if not (replies := kept[tree].get(name["ending"])):
            raise CompanionFileError
        pattern = tree.top / ANY_FOLDER / f"*{name['ending']}"
        paths = [path for by_task in replies.values() for path in by_task.values()]
        table: TextTable | BadFileError
        try:
            is_chain = context.surroundings.list_settings(pattern).get("chain_of_thought")
            table, n_bytes = _score_run(tree, replies, name["modality"], Truths.of_ingest(context), is_chain=is_chain)
        except BadFileError as error:  # It is raised at `read`, so that the run is refused once and not for each file.
            table, n_bytes = error, 0
        file = File(pattern, scoring.hash_table(table) if isinstance(table, TextTable) else "", n_bytes)
        defaults = names.describe_model(name["model"], name["modality"])
        return [_Source(self.locate(file), defaults, small_files=paths, table=table)]

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        assert isinstance(source, _Source)
        if isinstance(source.table, BadFileError):
            raise source.table
        if run.modality != source.defaults["modality"]:
            raise BadFileError(f"these are {source.defaults['modality']} replies, and cannot be a {run.modality} run.")
        return columns.unpivot_tasks(source.table)

    def describe(self, source: RunSource, settings: Settings) -> RunSpec:
        return names.describe_run(source.origin.path, source.defaults, settings)

    def is_scored_as(self, source: RunSource, other: RunSource) -> bool:
        """A scorer's output has mostly the same answers, although the tree may have grown since it was written."""
        assert isinstance(source, _Source)
        try:
            theirs = _list_answers(columns.read_scenes(other.origin.path, may_be_unscored=True))
        except SpatialIQError:
            return False
        ours = _list_answers(source.table) if isinstance(source.table, TextTable) else set()
        return len(ours & theirs) >= _LEAST_AGREEMENT * len(theirs) > 0


def _list_runs(tree: views.Tree, context: Context) -> dict[str, _Replies]:
    """Return a tree's runs by the ending of their files' names."""
    by_folder: dict[Path, list[tuple[re.Match[str], Path]]] = defaultdict(list)
    for path in walk_files(tree.top):
        if name := _REPLY.fullmatch(path.name):
            by_folder[path.parent].append((name, path))
    runs: dict[str, _Replies] = defaultdict(lambda: defaultdict(dict))
    for folder in sorted(by_folder):
        if views.find_tree(folder, context.surroundings.folders) == tree:
            view = tree.name_view(folder)
            for name, path in by_folder[folder]:
                task = "main" if name["task"] == "main" else f"task{name['task']}"
                runs[name["ending"]][view][task] = path
    return runs


def _score_run(
    tree: views.Tree, replies: _Replies, modality: str, truths: Truths, *, is_chain: bool | None
) -> tuple[TextTable, int]:
    """Return the run as upstream's scorers would lay it out, and the size of its files."""
    texts, n_bytes = _read_texts(replies, scoring.list_scored_tasks(modality))
    if not texts:
        raise UnscoredError("there are replies only to task1, which is not scored in text.")
    totals = {view: by_task["main"] for view, by_task in texts.items() if "main" in by_task}
    notes = []
    if modality == "text" and (answers.is_chain_of_thought(totals.values()) if is_chain is None else is_chain):
        found = {view: answers.read_chain_of_thought(reply) for view, reply in totals.items()}
        notes.append("read as chains of thought, so every answer is from the reply to the main task")
    else:
        found = {
            view: {task: answers.read_answer(reply, modality) for task, reply in by_task.items()}
            for view, by_task in texts.items()
        }
    if not found:
        raise BadFileError("chain_of_thought is set, but there is no reply to the main task. Take the setting out.")
    by_task = {task: [each.get(task) for each in found.values()] for task in scoring.list_scored_tasks(modality)}
    table = TextTable({columns.KEY: list(found)}, range(1, len(found) + 1), notes, has_decimal_commas=False)
    starts = list(filter(None, [tree.start, tree.mirrored_start]))
    given = {task: each for task, each in by_task.items() if any(each)}
    scoring.score_answers(table, given, modality, truths, lambda view: [start / view for start in starts])
    if not columns.has_scores(table):
        if damage := next((note for note in table.notes if note.startswith(scoring.DAMAGED_TRUTH)), None):
            raise BadFileError(f"no truth was found for any of these replies. {damage}.")
        places = [short_path(start / next(iter(found)) / FILE_NAME) for start in starts]
        raise BadFileError(
            f"no truth was found for any of these replies. It was sought at {listed(places)} and their like, in the "
            "other folders given, and in the runs already loaded. Give the data set's folder too, or load the "
            "paper's runs first."
        )
    columns.note_odd_views(table)
    return table, n_bytes


def _read_texts(replies: _Replies, tasks: list[str]) -> tuple[dict[str, dict[str, str]], int]:
    texts: dict[str, dict[str, str]] = defaultdict(dict)
    n_bytes = 0
    for view, by_task in replies.items():
        for task in (task for task in tasks if task in by_task):
            with BadFileError.in_file(by_task[task]):
                content = read_bytes(by_task[task], limits.CELL_CHARACTERS)
                if content.startswith((b"\xff\xfe", b"\xfe\xff")) and b"\0" in content:
                    raise BadFileError("it has been saved as UTF-16, and a reply is UTF-8. Save it again as that.")
            limits.check(n_bytes := n_bytes + len(content), limits.WHOLE_BYTES, "bytes of replies in one run")
            texts[view][task] = content.decode("utf-8-sig", errors="replace")
    return texts, n_bytes


def _list_answers(table: TextTable) -> set[tuple[str, str, str]]:
    return {
        (view, task, answer.removesuffix(".0"))
        for task in columns.list_tasks()
        for view, answer in zip(table.columns[columns.KEY], table.get_column(f"{task}_pred"), strict=True)
        if answer
    }
