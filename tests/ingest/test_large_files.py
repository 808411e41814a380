"""Long replies, odd characters, and files that are read a batch at a time."""

import json
from pathlib import Path

import duckdb
import pytest

from spatialiq import SpatialIQError
from spatialiq.files import limits, spool
from spatialiq.ingest import staging
from spatialiq.ingest.redaction import redact

from harness_outputs import write_lmms_eval
from support import ingest, read_run, read_runs, rows, write_table

IMAGE = "iVBORw0KGgo" + "A1b2" * 50_000
RECORDS = [
    {"model": "m", "item": at, "score": at % 2, "reply": f'Step {at}, "so"\n' * 30 + "A", "image": IMAGE[:3000], "k": 1}
    for at in range(40)
]


def write_as(form, records):
    path = Path(f"t.{form}")
    if form in ("csv", "parquet"):
        write_table("t.csv", records)
    if form == "parquet":
        duckdb.execute("copy (from 't.csv') to 't.parquet'")
    elif form != "csv":
        path.write_text(json.dumps(records) if form == "json" else "\n".join(map(json.dumps, records)))
    return path


@pytest.fixture
def small_batches(monkeypatch):
    def shrink():
        monkeypatch.setattr(limits, "BATCH_CHARACTERS", 5_000)
        monkeypatch.setattr(spool, "_CHARACTERS_IN_MEMORY", 1_000)

    return shrink


@pytest.mark.parametrize("form", ["csv", "jsonl", "json", "parquet"])
def test_batches_give_what_the_whole_file_gives(small_batches, form):
    path = write_as(form, RECORDS)
    whole = read_run(path, benchmark="b")[1]
    small_batches()
    batched = read_run(path, benchmark="b", columns={"item": "item"})[1]
    assert any(isinstance(reply, spool.SpooledText) for reply in batched.frame.reply)
    assert batched.frame.map(str).values.tolist() == whole.frame.map(str).values.tolist()
    assert batched.notes == whole.notes == ["not stored, since they may hold secrets, prompts or images: image"]


def test_replies_that_waited_on_disk_are_stored_and_hashed_as_any_others(small_batches, warehouse, monkeypatch):
    path = write_as("csv", RECORDS)
    small_batches()
    ingest(warehouse, path, flags={"benchmark": "b"})
    assert [reply for (reply,) in rows(warehouse, "select reply from responses order by item::integer")] == [
        record["reply"] for record in RECORDS
    ]
    monkeypatch.setattr(spool, "_CHARACTERS_IN_MEMORY", 10**9)
    path.write_text(path.read_text() + "\n")
    assert ingest(warehouse, path, dry_run=True)[0].status == "unchanged"


def test_a_fault_in_a_later_batch_has_its_line(small_batches):
    small_batches()
    path = write_as("csv", [*RECORDS, RECORDS[0] | {"score": 7}])
    assert f"line {2 + 31 * 40}, column score" in str(read_runs(path, benchmark="b")[1].refused)


def test_long_and_odd_replies_load_whole(warehouse):
    replies = ["word " * 200_000 + "A", "a\0b", "half \ud83d"]
    records = [{"item": at, "score": 1, "reply": reply, "image": IMAGE} for at, reply in enumerate(replies)]
    write_as("jsonl", [record | {"model": "json"} for record in records])
    path = write_as("csv", [record | {"model": "csv"} for record in records[:2]])
    path.write_bytes(path.read_bytes() + f"2,1,{replies[2]},,csv\n".encode(errors="surrogatepass"))
    write_lmms_eval("b", [{"acc": 1, "filtered_resps": reply, "doc": {"image": IMAGE}} for reply in replies], None)
    ingest(warehouse, "t.csv", "t.jsonl", "out", flags={"benchmark": "b"})
    stored = [*replies[:2], "half ?"]
    assert [reply for (reply,) in rows(warehouse, "select reply from responses order by model, item")] == stored * 3
    assert b"iVBORw0KGgo" not in warehouse.read_bytes()


@pytest.mark.parametrize("form", ["csv", "jsonl", "parquet"])
def test_a_table_past_the_limit_is_refused_in_a_folder(monkeypatch, form):
    Path("in").mkdir()
    write_as(form, RECORDS).rename(f"in/t.{form}")
    monkeypatch.setattr(limits, "ROWS", 30)
    assert "over the limit of 30 r" in str(read_runs("in", benchmark="b")[1].refused)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_encoding_that_shows_only_after_much_plain_text_is_still_found(small_batches, monkeypatch, encoding):
    path = write_as("csv", [*RECORDS, RECORDS[0] | {"item": 40, "reply": "„Größe“ für die Würfel"}])
    path.write_bytes(path.read_text(encoding="utf-8").encode(encoding))
    small_batches()
    monkeypatch.setattr(limits, "SAMPLE_BYTES", 5_000)
    assert str(read_run(path, benchmark="b")[1].frame.reply.iloc[-1]) == "„Größe“ für die Würfel"


def test_a_file_of_many_runs_that_changes_while_it_is_read_is_refused(warehouse, monkeypatch):
    path = write_table("t.csv", [{"model": model, "item": 1, "score": 1} for model in "ab"])
    insert = staging.Stager.insert
    monkeypatch.setattr(staging.Stager, "insert", lambda *given: path.write_text("gone") and insert(*given))
    with pytest.raises(SpatialIQError, match=r"t\.csv.*changed"):
        ingest(warehouse, path, flags={"benchmark": "b"})
    assert rows(warehouse, "from runs") == []


@pytest.mark.parametrize("n_before", [0, 1, 499, 500, 501, 999, 1000])
@pytest.mark.parametrize("after", ["", " end"])
def test_the_shortest_run_of_base64_is_removed_wherever_it_starts(n_before, after):
    before = "a " * n_before
    assert redact(before + "ab1+" * 500 + after) == f"{before}(embedded data removed){after}"
