"""Fuzzing of the parsers: a damaged input loads or is refused in words, within a cap on time and memory.

python tests/fuzz.py [INPUTS] [FIRST_SEED] tries that many inputs. Each has its own seed, which a failure names.
"""

import os
import random
import re
import resource
import signal
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import chdir
from pathlib import Path

from spatialiq import SpatialIQError, resources
from spatialiq.benchmarks import builtin_definitions
from spatialiq.benchmarks.definition import parse_definition
from spatialiq.ingest.redaction import redact
from spatialiq.queries.measures import parse_measure
from spatialiq.readers.mindcube.letters import extract_letter
from spatialiq.readers.mindcube.maps import measure_map
from spatialiq.readers.spatial_iq.answers import read_answer, read_chain_of_thought
from spatialiq.readers.spatial_iq.names import parse_file_name

from harness_outputs import write_inspect, write_json, write_lmms_eval, write_vlmevalkit
from support import ROOT, ingest, read_runs, unpack

MOST_SECONDS, MOST_BYTES = 20, 2_000_000_000
# Storing takes far longer than parsing, so only one of this many inputs goes on into a warehouse.
STORED_ONE_IN = 100

ODD_VALUES = [
    *(b"null", b"true", b"[]", b"{}", b'""', b"[null]", b'{"a": 1}', b"[[1, 2], 3]", b'"\\ud800"', b'"\\u0000"'),
    *(b"-1", b"0.5", b"1e999", b"NaN", b"-Infinity", b"9" * 30, b"9" * 5000, "²".encode(), b"", b'"x"', b"[" * 5000),
]
ODD_BYTES = [b'"', b",", b"\n", b"\r", b"\0", b"\xff", b"\xef\xbb\xbf", b"\t", b";", b"{", b"]", b"\\", b" " * 20_000]
VALUE = re.compile(rb'"[^"\n]*"|[\w.+-]+|\[[^][]*\]|\{[^{}]*\}')

MAP = '{"objects": [{"name": "lamp", "position": [1, 2], "facing": "up"}, {"name": "bed", "position": [4, 5]}]}'
REPLY = f"<think>Columns: 3. Layers: 2. {MAP}</think> The answer is **B**. <answer>12</answer> token=sk-abcdefgh1234"
TEXT_PARSERS = {
    "a count": (REPLY, lambda text: [read_answer(text, "text"), read_answer(text, "mcq"), read_chain_of_thought(text)]),
    "a letter": (REPLY, lambda text: [extract_letter(text), redact(text)]),
    "a map": (REPLY, lambda text: [measure_map(text, MAP), measure_map(REPLY, text)]),
    "a file's name": ("eval_raw_sft-7b-seed2-step400-3CQ_mcq.csv", lambda text: parse_file_name(Path(text))),
    "a measure": ("pass@4", parse_measure),
    "a size": ("1.5 GiB", lambda text: resources.Resources.parse(1, text)),
    **{
        f"the definition of {name}": (toml, lambda text: parse_definition(text, "benchmark.toml"))
        for name, toml in builtin_definitions().items()
    },
}


def write_samples():
    """Write simulated files of every format. Return each one with the path that loads it and the flags for that."""
    unpack(ROOT / "tests/warehouse/formats/0.1.0/files.tar.gz")
    samples = [(path, path, {}) for path in list_files("results") if path.suffix != ".toml"]
    samples.append((Path("results/spatial_iq/runs.toml"), Path("results/spatial_iq/eval_raw_sim-human_text.csv"), {}))
    write_inspect("inspect/log.json", "CICC", 0.75, epochs=2, sample={"output": {"completion": "A"}, "metadata": {}})
    write_inspect("archive/log.eval", "CICC", 0.75)
    write_lmms_eval("shapes", [{"acc": {"score": n % 2, "kind": "x"}} for n in range(4)], {"acc": 0.5}, folder="lmms/m")
    write_vlmevalkit("B_openai_result", "1010", {"B_acc.csv": "Overall\n50"}, folder="kit/sim_a")
    write_json(scene := Path("replies/eval_set/a/b/offset3_fov1/gt.json"), {"task_main": 7, "task2": 3})
    scene.with_name("task_main_pred_text_m.txt").write_text("7, I think")
    folders = ("inspect", "archive", "lmms", "kit", "replies")
    # These are few, and their readers are the largest.
    samples += 3 * [(path, Path(folder), {}) for folder in folders for path in list_files(folder)]
    own = {"benchmark": "mine", "model": "m"}
    return [(path, given, own if "flagged" in path.parts else flags) for path, given, flags in samples]


def list_files(folder):
    return sorted(path for path in Path(folder).rglob("*") if path.is_file())


def damage(content, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(content) + 1)
        end, values = start + rng.choice([0, 1, 10, 200]), list(VALUE.finditer(content))
        kind = rng.choice(["value"] * 5 + ["insert", "delete", "repeat", "cut"]) if values else "insert"
        if kind == "value":
            (start, end), new = rng.choice(values).span(), rng.choice([*ODD_VALUES, rng.choice(values)[0]])
        elif kind == "cut":
            end, new = len(content), b""
        else:
            new = {"insert": rng.choice(ODD_BYTES), "delete": b"", "repeat": content[start:end] * 300}[kind]
        content = content[:start] + new + content[end:]
    return content


def try_text(rng):
    text, parse = TEXT_PARSERS[rng.choice(list(TEXT_PARSERS))]
    parse(damage(text.encode(), rng).decode(errors="replace"))
    return "loaded"


def try_file(rng, samples):
    path, given, flags = rng.choice(samples)
    whole = path.read_bytes()
    path.write_bytes(damage(whole, rng))
    try:
        runs, rejections = read_runs(given, **flags)
        # A file that no reader knows is passed over, and it is `ingest` that then says so.
        if not (runs or rejections) or (runs and rng.randrange(STORED_ONE_IN) == 0):
            ingest(Path("warehouse.duckdb"), given, flags=flags, replace=True)
    finally:
        path.write_bytes(whole)
    assert runs or rejections, f"{path} gave neither a run nor a reason."
    return "loaded" if runs else "refused"


def fuzz(seeds):
    """Return how many inputs had each outcome. A failure's seed and traceback are printed."""
    samples, outcomes = write_samples(), Counter()
    for seed in seeds:
        rng = random.Random(seed)
        signal.alarm(MOST_SECONDS)
        try:
            outcomes[try_text(rng) if seed % 3 == 0 else try_file(rng, samples)] += 1
        except SpatialIQError:
            outcomes["refused"] += 1
        except (Exception, TooSlow):
            outcomes["failed"] += 1
            print(f"Seed {seed} failed:\n{traceback.format_exc(-3)}", file=sys.stderr)
    signal.alarm(0)
    return outcomes


class TooSlow(BaseException):
    """It is no Exception, so that no parser can take it for a fault of its file."""


def stop(*_):
    raise TooSlow


if __name__ == "__main__":
    n_inputs, first = [*map(int, sys.argv[1:]), 0][:2] if sys.argv[1:] else (5000, 0)
    os.environ["SPATIALIQ_THREADS"] = "1"
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGALRM, stop)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        found = fuzz(range(first, first + n_inputs))
    print(f"{found['loaded']} loaded, {found['refused']} refused, {found['failed']} failed.")
    sys.exit(bool(found["failed"]))
