"""Which column of a table fills each role: the one that the user names, one of the role's own name, or a usual one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from spatialiq.benchmarks import FILE_NAME
from spatialiq.files.errors import BadFileError
from spatialiq.files.json_tables import KEY_COLUMN
from spatialiq.phrases import listed, suggest
from spatialiq.readers.rows import ANSWER_COLUMNS
from spatialiq.readers.scans import Layout

FILE, FOLDER, ROW, COLUMN, MATCH = "@file", "@folder", "@row", "@column", "@match"
_SPECIAL = (FILE, FOLDER, ROW, COLUMN, MATCH)
_CLASSIC_ROLES = ("task", "item", "score")
USUAL_NAMES = {
    "item": ("id", "question_id", "index", "idx", "item_id", "sample_id", "example_id", "doc_id", "qid", "uid", "pid"),
    "score": ("correct", "is_correct", "hit"),
    "task": ("category", "subset", "subtask", "sub_task", "question_type"),
    "model": ("model_name", "model_id"),
    "prediction": ("pred", "model_answer", "extracted_answer", "predicted_answer", "pred_answer"),
    "truth": ("gt", "ground_truth", "gt_answer", "gold", "correct_answer"),
    "reply": ("response", "completion", "model_output", "model_response"),
}


class UnfitError(BadFileError):
    """A table's columns leave a role open. `choices` are the columns that could equally fill it."""

    def __init__(self, problem: str, role: str, choices: Sequence[str] = ()) -> None:
        super().__init__(problem)
        self.role, self.choices = role, choices


@dataclass(frozen=True)
class Roles:
    columns: dict[str, str]  # A role's value is a column, or a name that begins with @.
    scores: list[str]  # A wide table has several columns of scores.
    notes: list[str]
    joined: dict[str, list[str]]  # A name such as `split,id` stands for these columns' cells, with slashes between.

    @property
    def key(self) -> str:
        """A column by which the header is found."""
        names = (self.columns["item"], *self.scores, *self.columns.values())
        return next(part for name in names for part in self.joined.get(name, [name]) if part not in _SPECIAL)

    @property
    def in_use(self) -> set[str]:
        return {*self.columns.values(), *self.scores}


def is_named_as_ours(header: Collection[str], layout: Layout) -> bool:
    """Return whether a table has our own names or the user's, so that nothing need be guessed.

    A table that lacks just one renamed column counts, so that a misspelled name is refused and not passed over.
    """
    if all(role in header for role in _CLASSIC_ROLES):
        return True
    mapped = layout.mapped
    needed = [role for role in _CLASSIC_ROLES if role != "task" or role in mapped]
    missing = [role for role in needed if not _has_all(header, role, layout)]
    is_totals = missing == ["item"] and "item" not in header  # A table of tasks and scores alone holds totals.
    has_a_sign = "task" in header or any(name in header for name in mapped.values())
    is_near = len(missing) == 1 and missing[0] in mapped and has_a_sign and not is_totals
    return bool(mapped) and (not missing or is_near)


def has_usual_names(header: Collection[str], layout: Layout) -> bool:
    def has(role: str) -> bool:
        usual = (*USUAL_NAMES[role], *([KEY_COLUMN] if role == "item" else []))
        return _has_all(header, role, layout) or any(name in header for name in usual)

    return has("item") and has("score")


def _has_all(header: Collection[str], role: str, layout: Layout) -> bool:
    name = layout.column_for(role)
    if name == MATCH:
        return all(
            any(each in header for each in (layout.column_for(part), *USUAL_NAMES[part]))
            for part in ("prediction", "truth")
        )
    return all(each in header or each in _SPECIAL for each in _split(name, header))


def _split(name: str, header: Collection[str]) -> list[str]:
    return [name] if name in header else [part.strip("_") for part in name.split(",")]


def assign_roles(header: Sequence[str], layout: Layout) -> Roles:
    notes: list[str] = []
    columns = _take_mapped(header, layout, notes)
    scores = [] if columns.get("score") in (None, MATCH) else _split(columns["score"], header)
    own = ["model", *_CLASSIC_ROLES, "cluster", *ANSWER_COLUMNS, *(["benchmark"] if layout.reads_benchmark else [])]
    columns = {role: role for role in own if role in header and role not in {*columns.values(), *scores}} | columns
    if columns.get("score") == MATCH or not all(role in columns for role in _CLASSIC_ROLES):
        columns |= _take_usual([name for name in header if name not in {*columns.values(), *scores}], columns, notes)
    for role in ["item", "score", *(["prediction", "truth"] if columns.get("score") == MATCH else [])]:
        if role not in columns:
            raise UnfitError(f"no column is known to hold the {role}.", role)
    wide = [role for role, name in columns.items() if name == COLUMN]
    if wide not in ([], ["task"], ["model"]) or (wide and not scores):
        raise BadFileError(f"{COLUMN} is for either the task or the model, and needs score=a,b,c to list the columns.")
    if len(scores) > 1 and not wide:
        raise UnfitError("several columns hold scores, so each must be a task or a model.", "task", [COLUMN])
    joined = {name: _split(name, header) for role, name in columns.items() if role != "score"}
    joined = {name: parts for name, parts in joined.items() if len(parts) > 1}
    return Roles(columns, scores or [columns["score"]], notes, joined)


def _take_mapped(header: Sequence[str], layout: Layout, notes: list[str]) -> dict[str, str]:
    """A definition's cluster column stays an attribute, from which the loader takes the clusters.

    So it is not among these, and naming another one does not change a run's rows.
    """
    columns, given = {}, dict(layout.given)
    for role, name in layout.mapped.items():
        if role == "records":
            continue
        parts = _split(name, header)
        missing = [part for part in parts if part not in header and part not in _SPECIAL]
        if name == MATCH and role != "score":
            raise BadFileError(f"{MATCH} is only for the score, and not for the {role}.")
        if not missing:
            if role != "cluster" or role in given:
                columns[role] = name
            if role not in parts and role in header:
                notes.append(f"the {role} is taken from {_describe(name)}, and not from the column {role}")
        elif role in header or role in given or role in (*_CLASSIC_ROLES, "cluster"):
            source = f"--column {role}" if role in given else f"columns.{role} in {FILE_NAME}"
            raise BadFileError(
                f"there is no column {missing[0]}, which {source} names. "
                f"The table has {listed(header, most=12)}.{suggest(missing[0], header)}"
            )
        else:
            notes.append(f"there is no column {name}, so the rows have no {role}")
    return columns


def _describe(name: str) -> str:
    return name if name in _SPECIAL else f"the column {name}"


def _take_usual(free: list[str], taken: dict[str, str], notes: list[str]) -> dict[str, str]:
    columns = {}
    for role in (role for role in USUAL_NAMES if role not in taken):
        fitting = [name for name in USUAL_NAMES[role] if name in free]
        if role == "item" and not fitting and KEY_COLUMN in free:
            fitting = [KEY_COLUMN]
        if len(fitting) == 1:
            columns[role] = fitting[0]
        elif fitting and role not in ANSWER_COLUMNS:
            raise UnfitError(f"the {role} could be {listed(fitting, 'or')}.", role, fitting)
    if columns:
        notes.append(f"took {listed([f'{name} as the {role}' for role, name in columns.items()])}")
    return columns
