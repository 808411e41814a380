"""The benchmark behind docs/performance.md. It prints a table for each part, and is no test: nothing here fails.

python tests/benchmarks/run.py [published] [tables] [logs] [bulky_tables] [many_runs] [tenfold] [page] [full] [tricks]
"""

import os
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

import duckdb
from simulated import make_image, make_log_record, make_reply, name_models, write_scores, write_until
from timing import SPATIALIQ, cost_of, spatialiq, typical, yardstick

ROUNDS = {"published": 3, "tables": 3, "many_runs": 3, "tenfold": 1, "tricks": 1}
TABLES = "report --stage analysis"
# Structures, models and checkpoints. The first gives 37 runs of 3,000 scenes, like the paper's.
STUDIES = {
    "37 runs × 3,000 scenes": (563, 8, 7),
    "370 runs × 3,000 scenes": (563, 82, 81),
    "37 runs × 30,000 scenes": (5625, 8, 7),
}
FULL_STUDY = (15_000, 0, 100)
PARSE_LINES = "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)"
SIMULATE = """
import sys, pathlib
from spatialiq.demo.study import Size, write_study
write_study(pathlib.Path("inference_results"), Size(*map(int, sys.argv[1:])))
"""


def published(folder):
    files = report_published_runs(folder)
    print(f"{describe_page(folder)}.")
    costs, yardsticks = defaultdict(list), []

    def measure(name, *commands, target=None):
        """The machine's speed drifts, so each is measured by the yardstick taken just before it."""
        yardsticks.append(yardstick(files))
        costs[name, target].append((spatialiq(folder, *commands), yardsticks[-1]))

    for _ in range(ROUNDS["published"]):
        start_cold(folder)
        measure("cold `ingest` + `report --stage analysis`", "ingest", TABLES, target=7)
        start_cold(folder)
        measure("cold `ingest` + full `report`", "ingest", "report", target=22)
        measure("nothing changed: `ingest` + `report`", "ingest", "report", target=2)
        measure("`query` of one paper view", ["query", "from paper.table_01_text_summary"], target=0.5)
        measure("`compare`", "compare qwen gemini", target=1)
        measure("`leaderboard`", "leaderboard")
        added = add_checkpoint(folder, "eval_raw_dapo-7b-tight_text.csv")
        measure("one new checkpoint: `ingest` + `report`", "ingest", "report", target=9)
        added.unlink()
    print(f"A yardstick was {median(yardsticks):.2f} s (from {min(yardsticks):.2f} to {max(yardsticks):.2f}).\n")
    show(["the published runs", "seconds", "yardsticks (target)", "MB"], summarise(costs))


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
        "the record of the last report": (
            *("a `report` with nothing changed", "report", None),
            "from spatialiq.report import last_report; last_report.recall = lambda *given: None",
        ),
        "the figure cache": (
            *("a `report` whose figures are unchanged", "report", (folder / "analyses_results/report.html").unlink),
            "from spatialiq.report.figure_cache import FigureCache; FigureCache.is_fresh = lambda *given: False",
        ),
        "a shorter test for runs with the same items": (
            *("a `report` whose figures are unchanged", "report", (folder / "analyses_results/report.html").unlink),
            "from spatialiq.queries import shortcuts; shortcuts.compare_alike_runs = lambda *given, adjust: []",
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
    cold, one_more = "cold `ingest` + tables", "one new checkpoint: `ingest` + tables"
    costs = defaultdict(list)
    for study, size in STUDIES.items():
        place = simulated(folder / study, size)
        for _ in range(ROUNDS["tenfold"]):
            start_cold(place)
            costs[cold, study].append(spatialiq(place, "ingest", TABLES))
        if "30,000" not in study:
            for _ in range(ROUNDS["tenfold"]):
                add_checkpoint(place, "eval_raw_sim-tuned-step500_text.csv")
                costs[one_more, study].append(spatialiq(place, "ingest", TABLES))
        shutil.rmtree(place)
    rows = []
    for step in (cold, one_more):
        base, *larger = [(study, typical(costs[step, study])) for study in STUDIES if costs[step, study]]
        for study, cost in [base, *larger]:
            ratio = "" if study == base[0] else f"{cost.seconds / base[1].seconds:.1f}"
            rows.append([step, study, f"{cost.seconds:.1f}", ratio, f"{cost.megabytes:,.0f}"])
    show(["simulated", "size", "seconds", "times the smallest", "MB"], rows)


def page(folder):
    spatialiq(simulated(folder, STUDIES["370 runs × 3,000 scenes"]), "ingest", "report")
    print(f"{describe_page(folder)} for 370 simulated runs.\n")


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


def tables(folder):
    """Load tables of 50 models and 10 tasks. The unit is a fresh Python that reads a million rows with pandas."""
    million = write_scores(folder / "million.csv", name_models(50), n_tasks=10, n_items=2_000)
    costs = defaultdict(list)
    for _ in range(ROUNDS["tables"]):
        start_cold(folder)
        for name, target in (("a million rows", 8), ("the same file, unchanged", 1)):
            unit = yardstick([million])
            costs[name, target].append((spatialiq(folder, "ingest million.csv --benchmark b"), unit))
    rows = summarise(costs)
    start_cold(folder)
    write_scores(folder / "ten.csv", name_models(50), n_tasks=10, n_items=20_000)
    cost = cost_of([SPATIALIQ, "ingest", "ten.csv", "--benchmark", "b"], folder, most_bytes=2_000_000_000)
    rows.append(["ten million rows, under a cap of 2 GB", f"{cost.seconds:.1f}", "", f"{cost.megabytes:,.0f}"])
    show(["`ingest` of a simulated CSV", "seconds", "times pandas (target)", "MB"], rows)
    one = typical([each for each, _ in costs["a million rows", 8]])
    print(f"Ten million rows take {against(cost.seconds / one.seconds, 12)} times as long as one million.\n")


def logs(folder):
    """Load lmms-eval's samples. The unit is a fresh Python that calls `json.loads` on every line."""
    path, reply, question = folder / "in/sim__m/20260101_120000_samples_b.jsonl", make_reply(400), make_reply(400)
    rows = []
    for megabytes in (250, 1000):
        start_cold(folder)
        n_rows = write_until(path, megabytes * 1e6, lambda at: make_log_record(at, reply, question))
        unit, cost = cost_of([sys.executable, "-c", PARSE_LINES, str(path)], folder), spatialiq(folder, "ingest in")
        ratio = against(cost.seconds / unit.seconds, 3)
        rows.append([f"{megabytes:,} MB", f"{n_rows:,}", f"{cost.seconds:.1f}", ratio, f"{cost.megabytes:,.0f}"])
    show(["`ingest` of simulated logs", "records", "seconds", "times `json.loads` (target)", "MB"], rows)


def bulky_tables(folder):
    """Load tables of 1 GB, whose bulk is in images or in replies."""
    image, reply = make_image(), make_reply(1_800)

    def make_row(at, **cells):
        return {"model": "m", "task": f"task{at % 5}", "item": f"q{at}", "score": at % 3 // 2, **cells}

    files = {
        "with images": lambda at: make_row(at, image=f"{at}{image}"),
        "with long replies": lambda at: make_row(at, reply=f"{at} {reply}"),
    }
    rows = []
    for name, make_record in files.items():
        start_cold(folder)
        n_rows = write_until(folder / "t.csv", 1e9, make_record)
        cost = spatialiq(folder, "ingest t.csv --benchmark b")
        rows.append([name, f"{n_rows:,}", f"{cost.seconds:.0f}", f"{cost.megabytes:,.0f}"])
    show(["`ingest` of a simulated CSV of 1 GB", "rows", "seconds", "MB"], rows)


def many_runs(folder):
    """Each run has 1,000 items in 250 clusters."""
    recipes = [f"recipe{recipe}-seed{seed}" for recipe in range(20) for seed in (1, 2, 3)]
    studies = {
        ("`leaderboard` of 100 runs", "leaderboard", None): {"b": name_models(100)},
        ("`leaderboard` of 1,000 runs", "leaderboard", None): {"b": name_models(1000)},
        ("`matrix` of 20 recipes × 3 seeds × 10 benchmarks", "matrix", 3): {f"b{n}": recipes for n in range(10)},
    }
    costs = defaultdict(list)
    for (name, command, target), benchmarks in studies.items():
        start_cold(folder)
        for seed, (benchmark, models) in enumerate(benchmarks.items()):
            write_scores(folder / "in" / benchmark / "t.csv", models, n_tasks=5, n_items=200, seed=seed)
            (folder / "in" / benchmark / "benchmark.toml").write_text(f'name = "{benchmark}"')
        spatialiq(folder, "ingest in")
        shutil.rmtree(folder / "in")
        for _ in range(ROUNDS["many_runs"]):
            unit = yardstick(published_files())
            costs[name, target].append((spatialiq(folder, command), unit))
    show(["simulated runs of 1,000 items", "seconds", "yardsticks (target)", "MB"], summarise(costs))
    hundred, thousand, _ = (median(cost.seconds for cost, _ in found) for found in costs.values())
    print(f"1,000 runs take {against(thousand / hundred, 12)} times as long as 100.\n")


def summarise(costs):
    """`costs` has, for each name and target, the rounds' costs with the unit that was timed just before each."""
    rows = []
    for (name, target), found in costs.items():
        cost, ratio = typical([each for each, _ in found]), median(each.seconds / unit for each, unit in found)
        rows.append([name, f"{cost.seconds:.2f}", against(ratio, target), f"{cost.megabytes:,.0f}"])
    return rows


def describe_page(folder):
    return f"The page takes {(folder / 'analyses_results/report.html').stat().st_size / 1e6:.1f} MB"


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
    parts = {
        part.__name__: part for part in (published, tables, logs, bulky_tables, many_runs, tenfold, page, full, tricks)
    }
    if unknown := set(sys.argv[1:]) - parts.keys():
        sys.exit(f"There is no part {unknown.pop()}: choose from {', '.join(parts)}.")
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory(prefix="spatialiq-bench-") as place:
            parts[name](Path(place))
