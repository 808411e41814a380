"""What holds for every reader, tried on simulated files. Most are those that go with the frozen warehouse."""

from pathlib import Path

import pytest

from spatialiq import SpatialIQError
from spatialiq.files.probe import FileProbe
from spatialiq.readers import READERS
from spatialiq.readers.interface import Context

from harness_outputs import write_inspect, write_lmms_eval, write_vlmevalkit
from simulated_files import write
from support import ROOT, ingest, rows, unpack, write_table

# Each reader has a file, the options that it needs, and its number of responses, which was counted in the file itself.
SAMPLES = {
    "ReaderByFileName": ("spatial_iq/eval_raw_sim-vlm-1_text.csv", {}, 24 * 11),
    "ReaderBySettings": ("flagged/results.csv", {"flags": {"model": "m", "modality": "text"}}, 6 * 11),
    "TheoryOfSpaceReader": ("theory_of_space/sim-a/room0/text/active/think/evaluation_turn_logs.json", {}, 3 * 2),
    "SpatialGenEvalReader": ("spatialgeneval/sim-painter-results.jsonl", {}, 4 * 10),
    "SpatialTreeReader": ("spatialtree/sim__a/20260101_120000_samples_spatialtreebench.jsonl", {}, 16),
    "NativeReader": ("mindcube/MindCube_tinybench_raw_qa_sim-a_responses.jsonl", {}, 16),
    "LmmsEvalReader": ("mindcube/sim__b/20260102_120000_samples_mindcube_tiny.jsonl", {}, 12),
    "NamedSheetReader": ("mindcube/sim-e_MindCubeBench_tiny_raw_qa.csv", {}, 12),
    "LongTableReader": ("flagged/own.csv", {"flags": {"benchmark": "mine", "model": "m"}, "duplicates": "last"}, 3),
}
# The readers that 0.1.0 lacked have a function that writes their file.
MINE = {"flags": {"benchmark": "mine", "model": "m"}}
SHEET = {"index": 1, "category": "among", "answer": "A", "prediction": "A"}
SAMPLES |= {
    "RepliesReader": (
        lambda: write_replies("eval_set/a/b/offset3_fov1", main=("7, I think", 7), task2=("2", 3)),
        {},
        2,
    ),
    "SheetReader": (lambda: write_table("sheet.csv", [SHEET, SHEET | {"index": 2}]), {"flags": {"model": "m"}}, 2),
    "InspectReader": (lambda: write_inspect("log.json", "CICC", 0.75, epochs=2), {}, 2),
    "SampleLogReader": (lambda: write_lmms_eval("shapes", [{"acc": 1}, {"acc": 0}], {"acc": 0.5}), {}, 2),
    "VlmEvalKitReader": (lambda: write_vlmevalkit("B_openai_result", "1010", {"B_acc.csv": "Overall\n50"}), {}, 4),
    "UsualNamesReader": (lambda: write_table("t.csv", [{"id": at, "hit": 1, "k": 1} for at in range(3)]), MINE, 3),
}


def name_reader(reader):
    return type(reader).__name__


def write_replies(folder, **tasks):
    keys = {task.replace("main", "task_main"): each for task, each in tasks.items()}
    write(f"{folder}/gt.json", [{key: truth for key, (_, truth) in keys.items()}])
    paths = [write(f"{folder}/{key}_pred_text_m.txt", reply) for key, (reply, _) in keys.items()]
    return paths[0]


@pytest.fixture(params=READERS, ids=name_reader)
def reader(request):
    return request.param


@pytest.fixture
def sample(reader):
    """Unpack the reader's file alone, and return it with its options and its number of responses."""
    name, options, n_responses = SAMPLES[type(reader).__name__]
    if callable(name):
        return name(), options, n_responses
    unpack(ROOT / "tests/warehouse/formats/0.1.0/files.tar.gz", ".", f"results/{name}")
    return Path("results", name), options, n_responses


def test_a_file_loads_whole_and_is_then_unchanged(warehouse, reader, sample):
    path, options, n_responses = sample
    assert [outcome.status for outcome in ingest(warehouse, path, **options)] == ["new"]
    assert rows(warehouse, "select reader, (select count(*) from responses) from run_files") == [
        (reader.name, n_responses)
    ]
    assert rows(warehouse, "select count(total) from harness_totals") == [(reader.is_harness,)]
    assert rows(warehouse, "from checks.findings where check_name = 'harness_total'") == []
    assert [outcome.status for outcome in ingest(warehouse, path)] == ["unchanged"]


# A reply is free text, so one that is cut off is a wrong answer, and no fault of its file.
@pytest.mark.parametrize("reader", [each for each in READERS if each.name != "spatial_iq_replies"], ids=name_reader)
def test_a_file_that_is_cut_off_is_refused_by_name(warehouse, sample):
    path, options, _ = sample
    content = path.read_bytes()
    path.write_bytes(content[: content.index(b",", content.rfind(b"\n", 0, len(content) // 2) + 1) + 1])
    before = warehouse.read_bytes()
    with pytest.raises(SpatialIQError, match=path.name):
        ingest(warehouse, path, **options)
    assert warehouse.read_bytes() == before


@pytest.mark.parametrize("name", ["notes.csv", "notes.jsonl", "notes.json"])
def test_an_unrelated_file_holds_no_run(reader, name):
    Path(name).write_text("day,weather\nMonday,fine\n" if name.endswith("csv") else '{"day": "Monday"}\n')
    assert reader.find(FileProbe(Path(name)), Context()) == []
