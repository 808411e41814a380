"""Scoring answers against the truth, which fills in the columns that upstream's scorers would have written."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from spatialiq.files.text_table import TextTable
from spatialiq.phrases import count
from spatialiq.readers.spatial_iq import columns
from spatialiq.readers.spatial_iq.answers import Answer, read_answer
from spatialiq.readers.spatial_iq.truths import FILE_NAME, Truth, Truths, read_count, read_letter

DAMAGED_TRUTH = f"{FILE_NAME} cannot be read"

# Each task has an answer for each row of a table, or None where there is no reply.
Answers = Mapping[str, Sequence[Answer | None]]


def list_scored_tasks(modality: str) -> list[str]:
    """In text the first task asks for a name, and is never scored."""
    return [task for task in columns.list_tasks() if modality == "mcq" or task != "task1"]


def read_answer_columns(table: TextTable, modality: str) -> Answers:
    """Return the answers of a table that has no scores. A cell is read by the same rules as a whole reply."""
    answers = {}
    for task in list_scored_tasks(modality):
        typed = zip(table.get_column(f"{task}_pred"), table.get_column(f"{task}_pred_raw"), strict=True)
        found = [
            read_answer(answer or reply, modality)._replace(reply=reply or answer) if answer or reply else None
            for answer, reply in typed
        ]
        if any(found):
            answers[task] = found
    return answers


def score_answers(
    table: TextTable,
    answers: Answers,
    modality: str,
    truths: Truths,
    list_places: Callable[[str], Sequence[Path]] = lambda _: (),
) -> None:
    """Put the scores in the table, with notes. `list_places` gives the folders that may have a scene's gt.json."""
    known = _gather_truths(table, answers, modality, truths, list_places)
    for fact in columns.FACTS:
        stated = table.get_column(fact)
        table.set_column(fact, [cell or truth.get((fact,), "") for cell, truth in zip(stated, known, strict=True)])
    for task, given in answers.items():
        right = [truth.get((modality, task), "") for truth in known]
        scores = [str(int(a.value == truth)) if a and truth else "" for a, truth in zip(given, right, strict=True)]
        table.set_column(task, scores)
        table.set_column(f"{task}_gt", right)
        table.set_column(f"{task}_pred", [answer.value if answer else "" for answer in given])
        table.set_column(f"{task}_pred_raw", [answer.reply if answer else "" for answer in given])
        if modality == "mcq":
            picked = zip(table.get_column(f"{task}_choice_type"), table.columns[f"{task}_pred"], known, strict=True)
            kinds = [kind or truth.get((modality, task, letter), "") for kind, letter, truth in picked]
            table.set_column(f"{task}_choice_type", kinds)
    table.notes += _note_answers(table, answers, modality)


def hash_table(table: TextTable) -> str:
    """A run that is scored here changes with its truth as well as its replies, so its hash is of all its cells."""
    return hashlib.sha256(json.dumps(table.columns, sort_keys=True).encode()).hexdigest()


def _gather_truths(
    table: TextTable, answers: Answers, modality: str, truths: Truths, list_places: Callable[[str], Sequence[Path]]
) -> list[Truth]:
    """Return each row's truth. The table's own comes first, then that of gt.json, and then that of other runs."""
    scenes, read = table.columns[columns.KEY], read_letter if modality == "mcq" else read_count
    stated = {task: table.get_column(f"{task}_gt") for task in answers}
    files = {view: truths.read_file(view, list_places(view)) for view in scenes}
    from_files = {view: each for view, each in files.items() if not isinstance(each, str)}
    known = [
        from_files.get(view, {}) | {(modality, task): each for task in answers if (each := read(stated[task][row]))}
        for row, view in enumerate(scenes)
    ]
    lacking = {
        view
        for view, truth in zip(scenes, known, strict=True)
        if any((modality, task) not in truth for task in answers)
    }
    borrowed, n_borrowed = truths.borrow(lacking), 0
    for row, view in enumerate(scenes):
        others = borrowed.get(view, {})
        # Other letters mean that the options were shuffled otherwise, so nothing about them can be borrowed.
        if all(others.get(key, value) == value for key, value in known[row].items() if key[0] == "mcq"):
            n_borrowed += any((modality, task) in others.keys() - known[row].keys() for task in answers)
            known[row] = others | known[row]
    if faults := [each for each in files.values() if isinstance(each, str)]:
        table.notes.append(f"{DAMAGED_TRUTH} in {count(len(faults), 'scene')}, such as {faults[0].rstrip('.')}")
    if n_borrowed:
        table.notes.append(f"the truth of {count(n_borrowed, 'scene')} is taken from other runs")
    return known


def _note_answers(table: TextTable, answers: Answers, modality: str) -> list[str]:
    tally: Counter[str] = Counter()
    for task, given in answers.items():
        cells = zip(given, table.columns[task], table.get_column(f"{task}_choice_type"), strict=True)
        for answer, score, kind in cells:
            if answer:
                tally["no truth"] += not score
                tally["unreadable"] += not answer.value and bool(score)
                tally["several"] += answer.had_several
                tally["no kind"] += modality == "mcq" and score == "0" and bool(answer.value) and not kind
    sentences = {
        "no truth": "no truth, and so no score, for {}",
        "unreadable": "nothing could be read from {}, scored 0",
        "several": f"the last of several {'letters' if modality == 'mcq' else 'numbers'} was taken in {{}}",
        "no kind": "the kind of wrong option is unknown for {}, so the tables of wrong answers are incomplete",
    }
    return [text.format(count(tally[cause], "answer")) for cause, text in sentences.items() if tally[cause]]
