"""Damage a healthy simulated study as accidents do. Each verdict must stay as it was, or come with a warning.

Every case is a benchmark of its own, so that all share one ingest. `make accidents` tries more seeds.
"""

import logging
import os
import random
import shutil
from itertools import product
from pathlib import Path
from statistics import fmean

import pytest

import spatialiq

from harness_outputs import write_lmms_eval
from support import ingest, write_table

SEEDS = range(int(os.environ.get("SPATIALIQ_ACCIDENT_SEEDS", "1")))
ABILITIES = {"rl-step100": 0.35, "rl-step200": 0.75, "rl-step300": 0.6}
TASKS = ["depth", "size", "route"]
ITEMS_PER_TASK = 60


def simulate(seed):
    """Return each run's rows. Every question has one right letter of four."""
    draw = random.Random(seed)
    questions = [(task, draw.choice("ABCD")) for task in TASKS for _ in range(ITEMS_PER_TASK)]
    study = {}
    for model, ability in ABILITIES.items():
        study[model] = []
        for number, (task, truth) in enumerate(questions):
            answer = truth if draw.random() < ability else draw.choice("ABCD".replace(truth, ""))
            row = {"model": model, "task": task, "item": f"q{number}", "score": int(answer == truth), "truth": truth}
            study[model].append(row | {"prediction": answer, "reply": f"<think>Hm.</think> {answer}"})
    return study


def some(rows, draw):
    """Return from one row to half of them. Small accidents are as likely as large ones."""
    return draw.sample(rows, round((len(rows) / 2) ** draw.random()))


def changing(choose, change):
    def damage(rows, draw):
        for row in choose(rows, draw):
            row.update(change(row))
        return rows

    return damage


def one_task(rows, draw):
    task = draw.choice(TASKS)
    return [row for row in rows if row["task"] == task]


def every(rows, draw):
    return rows


def dropping(choose):
    def damage(rows, draw):
        lost = choose(rows, draw)
        return [row for row in rows if row not in lost]

    return damage


def shard(rows, draw):
    n_shards = draw.choice([2, 4, 8, 32])
    return rows[draw.randrange(n_shards) :: n_shards]


def shuffle_ids(rows, draw):
    rows = one_task(rows, draw) if draw.random() < 0.5 else rows
    for row, item in zip(rows, draw.sample([row["item"] for row in rows], len(rows)), strict=True):
        row["item"] = item


def shift_ids(rows, draw):
    return changing(every, lambda row: {"item": f"q{int(row['item'][1:]) + 1}"})(rows, draw)


DAMAGES = {
    "rename_task": changing(one_task, lambda row: {"task": f"{row['task']}_v2"}),
    "rename_ids": changing(every, lambda row: {"item": f"val_{row['item']}"}),
    "case_of_task": changing(one_task, lambda row: {"task": row["task"].title()}),
    "case_of_ids": changing(one_task, lambda row: {"item": row["item"].upper()}),
    "case_of_model": changing(every, lambda row: {"model": row["model"].replace("rl", "RL")}),
    "drop_task": dropping(one_task),
    "drop_shard": dropping(shard),
    "drop_wrong_answers": dropping(lambda rows, draw: some([row for row in rows if not row["score"]], draw)),
    "shuffle_ids": lambda rows, draw: shuffle_ids(rows, draw) or rows,
    "shift_ids": shift_ids,
    "repeat_rows": lambda rows, draw: rows + some(rows, draw),
    "repeat_rows_anew": lambda rows, draw: rows + [row | {"score": 1 - row["score"]} for row in some(rows, draw)],
    "blank_scores": changing(some, lambda row: {"score": None}),
    "flip_scores": changing(some, lambda row: {"score": 1 - row["score"]}),
    "cut_replies": changing(
        lambda rows, draw: draw.sample(rows, draw.randint(2, 90)),
        lambda row: {"reply": "<think>Is it A or D", "prediction": "D", "score": int(row["truth"] == "D")},
    ),
    "fail_requests": changing(some, lambda row: {"reply": "Error code: 429", "prediction": "", "score": 0}),
}
# These lose nothing, so their verdicts must be the healthy ones.
HARMLESS = {"case_of_task", "repeat_rows"}


def write_as_table(folder, benchmark, name, rows, healthy_rows):
    write_table(folder / f"{name}.csv", [row | {"benchmark": benchmark} for row in rows])


def write_as_lmms_eval(folder, benchmark, name, rows, healthy_rows):
    """The harness's total is from before the accident. It keeps the reply, and its ids are in the metric's object."""
    rows_seen = {}
    records = [
        {"doc_id": rows_seen.setdefault(row["item"], len(rows_seen)), "target": row["truth"]}
        | {"filtered_resps": [row["reply"]], "acc": {"id": row["item"], "category": row["task"], "score": row["score"]}}
        for row in rows
    ]
    totals = {"acc": fmean(row["score"] for row in healthy_rows)}
    write_lmms_eval(benchmark, records, totals, folder=folder / name, model_name=rows[0]["model"])


WRITERS = {"table": write_as_table, "lmms_eval": write_as_lmms_eval}


def name_benchmark(layout, damage, seed):
    return f"{layout}_{damage}_{seed}"


@pytest.fixture(scope="module")
def studies(empty_warehouse, tmp_path_factory):
    """The warehouse, and the folders in which the ingest refused a file."""
    root = tmp_path_factory.mktemp("accidents")
    for layout, damage, seed in product(WRITERS, ["healthy", *DAMAGES], SEEDS):
        benchmark = name_benchmark(layout, damage, seed)
        draw, study = random.Random(benchmark), simulate(seed)
        victim = draw.choice(["rl-step200", "rl-step300"])
        for model, healthy_rows in study.items():
            rows = [dict(row) for row in healthy_rows]
            if model == victim and damage in DAMAGES:
                rows = DAMAGES[damage](rows, draw)
            WRITERS[layout](root / "in" / benchmark, benchmark, model, rows, healthy_rows)
    warehouse = Path(shutil.copy(empty_warehouse, root))
    outcomes = ingest(warehouse, root / "in", keep_going=True)
    refused = {each.path.relative_to(root / "in").parts[0] for each in outcomes if each.status == "refused"}
    return spatialiq.connect(warehouse), refused


def ask(warehouse, benchmark):
    """Return each command's verdict and notes. A refusal has no verdict."""
    questions = {
        "leaderboard": lambda: warehouse.leaderboard(benchmark=benchmark),
        "compare": lambda: warehouse.compare("rl-step200", "rl-step300", benchmark=benchmark),
        "trend": lambda: warehouse.trend(benchmark=benchmark),
    }
    answers = {}
    for command, question in questions.items():
        try:
            answers[command] = question().attrs
        except spatialiq.SpatialIQError as error:
            answers[command] = {"verdict": None, "notes": [str(error)]}
    return answers


@pytest.fixture(scope="module")
def healthy(studies):
    logging.disable(logging.WARNING)
    yield {case: ask(studies[0], name_benchmark(case[0], "healthy", case[1])) for case in product(WRITERS, SEEDS)}
    logging.disable(logging.NOTSET)


@pytest.mark.parametrize(("layout", "seed"), list(product(WRITERS, SEEDS)))
def test_a_healthy_study_raises_no_warning_and_no_note(studies, healthy, layout, seed):
    studies[0].check(benchmark=name_benchmark(layout, "healthy", seed), strict=True)
    assert [answer["notes"] for answer in healthy[layout, seed].values() if answer["verdict"]] == [[], [], []]


@pytest.mark.parametrize(("layout", "damage", "seed"), list(product(WRITERS, DAMAGES, SEEDS)))
def test_a_verdict_stays_or_comes_with_a_warning(studies, healthy, layout, damage, seed):
    (warehouse, refused), benchmark = studies, name_benchmark(layout, damage, seed)
    assert (benchmark in refused) == (damage == "repeat_rows_anew")
    if benchmark not in refused:
        answers = ask(warehouse, benchmark)
        if damage in HARMLESS:
            assert answers == healthy[layout, seed]
        else:
            # A healthy study has no notes at all, so any note is about the accident, whether or not the verdict moved.
            assert [command for command, answer in answers.items() if not answer["notes"]] == []
