"""Reading the answer out of a reply: a count, a letter, or the numbered lines of a chain of thought."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

# A hyphen after a letter or a digit, as in 3-4, is no sign.
_NUMBER = re.compile(r"((?<![^\W_])-)?(\d++)(?:\.(\d++))?")
_WORDS = """zero one two three four five six seven eight nine ten
eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"""
_WORD_COUNTS = {word: str(value) for value, word in enumerate(_WORDS.split())} | {"none": "0"}
_LINE_STARTS = {
    "task3": r"2\)\s*The number of columns",
    "task4": r"3\)\s*The number of layers",
    "task2": r"4\)\s*The number of objects in the top-most",
    "task9": r"5\)\s*The number of distinct clusters",
    "task5": r"6\)",
    "task7": r"7\)",
    "task6": r"8\)",
    "task8": r"9\)",
}
_STEPS = {task: re.compile(rf"\s*{start}", re.IGNORECASE) for task, start in _LINE_STARTS.items()}
_TAGGED_TOTAL = re.compile(r"<answer>\s*(-?\d+)\s*</answer>", re.IGNORECASE)
_SUMMED_TOTAL = re.compile(r"the\s*total\s*is\s*-?\d+\s*\+\s*-?\d+\s*=\s*(-?\d+)", re.IGNORECASE)


class Answer(NamedTuple):
    value: str  # This is empty if the reply cannot be read, which scores 0.
    reply: str
    had_several: bool = False  # The reply held different numbers or letters, and the last was taken.


def read_answer(reply: str, modality: str) -> Answer:
    text = _clean(reply)
    found = _list_letters(text) if modality == "mcq" else _list_counts(text)
    return Answer(found[-1] if found else "", reply, len(set(found)) > 1)


def is_chain_of_thought(replies: Iterable[str]) -> bool:
    """Say whether most of a run's replies to the main task have the line on columns."""
    has_line = [any(map(_STEPS["task3"].match, reply.splitlines())) for reply in replies]
    return 2 * sum(has_line) > len(has_line)


def read_chain_of_thought(reply: str) -> dict[str, Answer]:
    """Return the answer to each task that a reply to the main task gives. Its lines lie inside the thinking."""
    steps = [(task, line) for line in reply.splitlines() for task, start in _STEPS.items() if start.match(line)]
    answers: dict[str, Answer] = {}
    for task, line in steps:
        # A line that was cut off before its colon would otherwise give its own number.
        if ":" in line and (numbers := _list_numbers(line.rpartition(":")[2])) and numbers[-1]:
            answers.setdefault(task, Answer(numbers[-1], line.strip()))
    if total := _TAGGED_TOTAL.search(reply) or _SUMMED_TOTAL.search(reply):
        return answers | {"main": Answer(_list_numbers(total[1])[0], reply)}
    return answers | {"main": Answer("", reply) if steps else read_answer(reply, "text")}


def _clean(reply: str) -> str:
    """Leave out the thinking, also where only one of its tags is there. Keep only the first <answer>, if any."""
    thoughts, closing, rest = reply.rpartition("</think>")
    text = re.sub(r"<think>.*?</think>", "", thoughts + closing, flags=re.DOTALL) + rest
    text = text.rpartition("</think>")[2].partition("<think>")[0]
    text = text.replace("<|begin_of_box|>", "").replace("<|end_of_box|>", "")
    after_tag = re.split("(?i)<answer>", text, maxsplit=1)[1:]
    inside = re.split("(?i)</answer>", after_tag[0], maxsplit=1) if after_tag else []
    return (inside[0] if len(inside) == 2 else text).strip()


def _list_counts(text: str) -> list[str]:
    word = _WORD_COUNTS.get(text.lower().removesuffix("."))
    return [word] if word else _list_numbers(text)


def _list_numbers(text: str) -> list[str]:
    """Return each number in plain digits, or as empty if it is not whole. A looping model's may be too long for int."""
    numbers = []
    for sign, whole, fraction in _NUMBER.findall(text):
        digits = "".join(str(unicodedata.decimal(digit)) for digit in whole).lstrip("0")
        is_whole = not any(map(unicodedata.decimal, fraction))
        numbers.append("" if not is_whole else sign + digits if digits else "0")
    return numbers


def _list_letters(text: str) -> list[str]:
    text = re.sub(r"(?i)\bN/A\b", "", text)
    # A small letter counts only at the end, since `a` is also a word.
    return re.findall(r"\b[A-E]\b", text) or [letter.upper() for letter in re.findall(r"\b([a-e])\W*+$", text)]
