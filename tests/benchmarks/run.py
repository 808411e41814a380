"""The benchmark behind docs/performance.md. It prints a table for each part, and is no test: nothing here fails.

python tests/benchmarks/run.py [published] [tricks] [tenfold] [full] [large_files]
"""

import base64
import csv
import json
import os
import random
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

import duckdb
from timing import cost_of, spatialiq, typical, yardstick

ROUNDS = {"published": 5, "tricks": 3, "tenfold": 3}
TABLES = "report --stage analysis"
# Structures, models and checkpoints. The first gives 37 runs of 3,000 scenes, like the paper's.
STUDIES = {
    "37 runs × 3,000 scenes": (563, 8, 7),
    "370 runs × 3,000 scenes": (563, 82, 81),
    "37 runs × 30,000 scenes": (5625, 8, 7),
}
FULL_STUDY = (15_000, 0, 100)
SIMULATE = """
import sys, pathlib
from spatialiq.demo.study import Size, write_study
write_study(pathlib.Path("inference_results"), Size(*map(int, sys.argv[1:])))
"""


def published(folder):
    files = report_published_runs(folder)
    costs, yardsticks = defaultdict(list), []

    def measure(name, *commands, target=None):
        """The machine's speed drifts, so each is measured by the yardstick taken just before it."""
        yardsticks.append(yardstick(files))
        costs[name, target].append((spatialiq(folder, *commands), yardsticks[-1]))

    for _ in range(ROUNDS["published"]):
        start_cold(folder)
        measure("cold `ingest` + `report --stage analysis`", "ingest", TABLES, target=8)
        start_cold(folder)
        measure("cold `ingest` + full `report`", "ingest", "report", target=24)
        measure("nothing changed: `ingest` + `report`", "ingest", "report")
        measure("`query` of one paper view", ["query", "from paper.table_01_text_summary"])
        measure("`compare`", "compare qwen gemini")
        measure("`leaderboard`", "leaderboard")
        measure("`--help`", "--help")
        added = add_checkpoint(folder, "eval_raw_dapo-7b-tight_text.csv")
        measure("one new checkpoint: `ingest` + `report`", "ingest", "report")
        added.unlink()
    print(f"A yardstick was {median(yardsticks):.2f} s (from {min(yardsticks):.2f} to {max(yardsticks):.2f}).\n")
    rows = []
    for (name, target), found in costs.items():
        cost, ratio = typical([each for each, _ in found]), median(each.seconds / unit for each, unit in found)
        rows.append([name, f"{cost.seconds:.2f}", against(ratio, target), f"{cost.megabytes:.0f}"])
    show(["the published runs", "seconds", "yardsticks (target)", "MB"], rows)


def tricks(folder):
    """Time a wait with and without each trick for speed, since one stays only if it saves over 15% of some wait."""
    report_published_runs(folder)

    def forget_installation():
        with duckdb.connect(folder / "warehouse/spatialiq.duckdb") as connection:
            connection.execute("update meta.installation set sql_hash = ''")

    def delete_report():
        shutil.rmtree(folder / "analyses_results")

    # Each has the wait, its command, what sets it up, and the code that turns the trick off.
    trials = {
        "statements side by side": (
            *("the first command after an upgrade", "runs", forget_installation),
            "from spatialiq.warehouse import side_by_side; side_by_side.count_at_once = lambda connection: 1",
        ),
        "figures drawn by worker processes": (
            *("a first `report`", "report", delete_report),
            "from spatialiq.report import figures; figures.count_workers = lambda n_figures: 1",
        ),
        "the figure cache": (
            *("a `report` with nothing changed", "report", None),
            "from spatialiq.report.figure_cache import FigureCache; FigureCache.is_fresh = lambda *given: False",
        ),
    }
    rows = []
    for trick, (wait, command, set_up, turn_off) in trials.items():
        costs = {"pass": [], turn_off: []}
        for code in list(costs) * ROUNDS["tricks"]:
            if set_up:
                set_up()
            script = f"from spatialiq.__main__ import run; {code}; run()"
            costs[code].append(cost_of([sys.executable, "-c", script, command], folder))
        with_it, without = (typical(each).seconds for each in costs.values())
        rows.append([trick, wait, f"{without:.2f}", f"{with_it:.2f}", f"{1 - with_it / without:.0%}"])
    show(["trick", "wait", "seconds without it", "with it", "saved"], rows)


def tenfold(folder):
    steps = {
        "cold `ingest` + tables": ["ingest", TABLES],
        "one new checkpoint: `ingest` + tables": ["ingest", TABLES],
        "one new checkpoint: `ingest` + full `report`": ["ingest", "report"],
    }
    costs = defaultdict(list)
    for study, size in STUDIES.items():
        place = simulated(folder / study, size)
        for _ in range(ROUNDS["tenfold"]):
            start_cold(place)
            costs[next(iter(steps)), study].append(spatialiq(place, "ingest", TABLES))
        for step, commands in list(steps.items())[1:] if "30,000" not in study else ():
            spatialiq(place, *commands)
            for _ in range(ROUNDS["tenfold"]):
                add_checkpoint(place, "eval_raw_sim-tuned-step500_text.csv")
                costs[step, study].append(spatialiq(place, *commands))
        shutil.rmtree(place)
    rows = []
    for step in steps:
        base, *larger = [(study, typical(costs[step, study])) for study in STUDIES if costs[step, study]]
        for study, cost in [base, *larger]:
            ratio = "" if study == base[0] else f"{cost.seconds / base[1].seconds:.1f}"
            rows.append([step, study, f"{cost.seconds:.1f}", ratio, f"{cost.megabytes:,.0f}"])
    show(["simulated", "size", "seconds", "times the smallest", "MB"], rows)


def full(folder):
    simulated(folder, FULL_STUDY)
    commands = {"`ingest`": "ingest", "tables": TABLES, "`leaderboard`": "leaderboard --group trained_text"}
    costs = {name: spatialiq(folder, command) for name, command in commands.items()}
    rows = [[name, f"{cost.seconds:.1f}", f"{cost.megabytes:,.0f}"] for name, cost in costs.items()]
    show(["100 simulated checkpoints × 80,000 scenes", "seconds", "MB"], rows)
    given, stored = (sum(path.stat().st_size for path in folder.glob(f"*/*.{kind}")) for kind in ("csv", "duckdb"))
    print(f"The CSV files take {given / 1e6:,.0f} MB, and the warehouse {stored / 1e6:,.0f} MB.\n")


def report_published_runs(folder):
    """Copy the paper's runs and report on them, which fills Python's and matplotlib's own caches. Return the files."""
    files, inputs = published_files(), folder / "inference_results"
    inputs.mkdir()
    for path in files:
        shutil.copyfile(path, inputs / path.name)
    spatialiq(folder, "ingest", "report")
    return files


def published_files():
    from spatialiq.fetch.download import paper_runs

    reference = os.environ.get("SPATIALIQ_REFERENCE")
    folder = Path(reference, "data/spatial-iq/inference_results") if reference else Path("inference_results")
    files = [(folder / name).resolve() for name in paper_runs().sha256]
    if not all(path.exists() for path in files):
        sys.exit(f"The paper's runs are not in {folder}. Run `spatialiq fetch` first.")
    return files


def simulated(folder, size):
    folder.mkdir(exist_ok=True)
    cost_of([sys.executable, "-c", SIMULATE, *map(str, size)], folder)
    return folder


def start_cold(folder):
    for name in ("warehouse", "analyses_results"):
        shutil.rmtree(folder / name, ignore_errors=True)


def large_files(folder):
    """Load simulated files of 2 GB, whose bulk is in images, in replies or in the number of rows."""
    rng = random.Random(0)
    words = ["the", "left", "cube", "is", "behind,", '"so"', "three\n", "sphere", "count", "then"]
    image, reply = base64.b64encode(rng.randbytes(75_000)).decode(), " ".join(rng.choices(words, k=1_800))

    def table_row(at, **cells):
        return {"model": "m", "task": f"task{at % 5}", "item": f"q{at}", "score": at % 3 // 2, **cells}

    files = {
        ("a table with images", "t.csv"): lambda at: table_row(at, image=f"{at}{image}"),
        ("a table with long replies", "t.csv"): lambda at: table_row(at, reply=f"{at} {reply}"),
        ("lmms-eval's samples with long replies", "sim__m/20260101_120000_samples_b.jsonl"): lambda at: (
            {"doc_id": at, "target": "A", "filtered_resps": f"{at} {reply}", "acc": at % 3 // 2}
        ),
        ("a table with short replies", "t.csv"): lambda at: table_row(at, reply=f"{at} {reply[:400]}"),
    }
    rows = []
    for (name, file_name), make_record in files.items():
        (path := folder / "in" / file_name).parent.mkdir(parents=True)
        n_rows = write_two_gigabytes(path, make_record)
        cost = spatialiq(folder, "ingest in --benchmark b")
        rows.append([name, f"{n_rows:,}", f"{cost.seconds:.0f}", f"{cost.megabytes:,.0f}"])
        for made in ("in", "warehouse"):
            shutil.rmtree(folder / made)
    show(["`ingest` of a simulated file of 2 GB", "rows", "seconds", "MB"], rows)


def write_two_gigabytes(path, make_record):
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        size = table.writerow(make_record(0)) if path.suffix == ".csv" else 0
        n_rows = 0
        while size < 2e9:
            record, n_rows = make_record(n_rows), n_rows + 1
            size += table.writerow(record.values()) if path.suffix == ".csv" else file.write(json.dumps(record) + "\n")
    return n_rows


def add_checkpoint(folder, like):
    inputs = folder / "inference_results"
    return Path(shutil.copyfile(inputs / like, inputs / f"eval_raw_sft-new-{len([*inputs.iterdir()])}_text.csv"))


def against(value, target):
    if target is None:
        return f"{value:.1f}"
    return f"{value:.1f} ({target}, missed)" if value > target else f"{value:.1f} ({target})"


def show(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(row)} |")
    print(flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (published, tricks, tenfold, full, large_files)}
    if unknown := set(sys.argv[1:]) - parts.keys():
        sys.exit(f"There is no part {unknown.pop()}: choose from {', '.join(parts)}.")
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory(prefix="spatialiq-bench-") as place:
            parts[name](Path(place))
