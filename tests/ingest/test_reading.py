"""However a file was saved, it gives the clean file's result, or a refusal that says where and why."""

import codecs
import gzip
import io
import random
import re
import shutil
import zipfile
from contextlib import nullcontext
from pathlib import Path

import duckdb
import openpyxl
import pandas as pd
import pytest

from spatialiq.files import limits
from spatialiq.files.errors import BadFileError
from spatialiq.readers.spatial_iq.columns import read_scenes

from support import ingest, rows, view, write_run

HEADER = ["view", "object_type", "total_blocks", "task2", "main", "main_pred", "main_gt"]
BODY = [
    [view(0), "café tin", "12", "1", "1", "12", "12"],
    [view(1), "café tin", "12", "", "0", "11.6", "12"],
    [view(2), "cube", "7", "0", "1", "7", "7"],
]


def text(table=(HEADER, *BODY), delimiter=",", newline="\n"):
    return "".join(delimiter.join(row) + newline for row in table)


def changed(change, columns=HEADER):
    return text(
        [
            HEADER,
            *(
                [change(cell) if name in columns else cell for name, cell in zip(HEADER, row, strict=True)]
                for row in BODY
            ),
        ]
    )


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        for row in table:
            sheet.append([float(cell) if cell[:1].isdigit() else cell or None for cell in row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def parquet(folder):
    (folder / "typed.csv").write_text(text(), encoding="utf-8")
    typed = duckdb.read_csv(folder / "typed.csv").select("* replace (main = 1 as main), 0 as __index_level_0__")
    typed.write_parquet(str(folder / "typed.parquet"))
    return (folder / "typed.parquet").read_bytes()


SCORES = ["task2", "main"]
SAME_AS_CLEAN = {
    "clean.csv": text(),
    "semicolons.csv": text(delimiter=";").replace("11.6", "11,6").replace(";1;1;", ";1,0;1,00;"),
    "tabs.tsv": text(delimiter="\t"),
    "sep_line.csv": "sep=;\n" + text(delimiter=";"),
    "bom.csv": codecs.BOM_UTF8 + text().encode(),
    "utf16.csv": text(delimiter="\t", newline="\r\n").encode("utf-16"),
    "utf16_unmarked.csv": text().encode("utf-16-be"),
    "windows1252.csv": text().encode("cp1252"),
    "decomposed.csv": text().replace("é", "e\u0301"),
    "crlf.CSV": text(newline="\r\n"),
    "cr.csv": text(newline="\r"),
    "mixed_ends.csv": text().replace("\n", "\r\n", 2).replace("\r\n", "\r", 1),
    "no_final_newline.csv": text().rstrip(),
    "titles.csv": 'Results, by view,,,,,\nmodel: x; "draft"\n\n' + text(),
    "title_named_view.csv": "view,all\n" + text(),
    "empty_rows.csv": text().replace("\n", "\n\n,,,,,,\n  \n"),
    "empty_columns.csv": text(newline=",,\n"),
    "empty_columns_in_header.csv": text().replace("\n", ",,\n", 1),
    "empty_columns_in_rows.csv": text([HEADER]) + text(BODY, newline=",\n"),
    "pandas_index.csv": text([[str(index) if index else "", *row] for index, row in enumerate([HEADER, *BODY])]),
    "header_spelling.csv": text(
        [[" VIEW", "Object Type", "total-blocks", "Task 2", "task_main", "Main Pred ", "task_main_gt"], *BODY]
    ),
    "header_order.csv": text([row[::-1] for row in [HEADER, *BODY]]),
    "padded.csv": changed(lambda cell: f" {cell}\u00a0 "),
    "quoted_and_padded.csv": changed(lambda cell: f' "{cell}" '),
    "floats.csv": changed(lambda cell: cell and f"{cell}.0", [*SCORES, "total_blocks", "main_gt"]),
    "full_width.csv": changed(lambda cell: cell.replace("1", "\uff11"), [*SCORES, "total_blocks"]),
    "booleans.csv": changed({"1": "TRUE", "0": "False", "": ""}.get, SCORES),
    "na.csv": changed(lambda cell: cell or "NA", SCORES),
    "nan.csv": changed(lambda cell: cell or "nan", SCORES),
    "backslashes.csv": changed(lambda cell: cell.replace("/", "\\"), ["view"]),
    "dataset_prefix.csv": changed(lambda cell: f"dataset/{cell}", ["view"]),
    "concatenated.csv": text([HEADER, BODY[0]]) + "\ufeff" + text([HEADER, *BODY[1:]]),
    "repeated_rows.csv": text([HEADER, *BODY, BODY[0]]),
    "extra_column.csv": text([[*HEADER, "it's a note"], *([*row, "x"] for row in BODY)]),
    "quoted_title.csv": '"Results" of run 3, "draft\n' + text(),
    "concatenated_exports.csv": "".join(
        "\ufeffsep=;\n" + text([[f'"{name}"' for name in HEADER], *part], ";") for part in (BODY[:1], BODY[1:])
    ),
    "quoted_marks.csv": "".join("\ufeff" + text([[f'"{name}"' for name in HEADER], row]) for row in BODY),
    "german1252.csv": ("„groß“\n" + text()).encode("cp1252"),
    "tabs_and_commas.tsv": text(delimiter="\t").replace("11.6", "11,6").replace("\t7\n", "\t7,0\n"),
    "padded_in_part.csv": text([HEADER, BODY[0]], newline=",,\n") + text(BODY[1:]),
    "r_table.csv": text([HEADER, *([str(index), *row] for index, row in enumerate(BODY))]),
    "repeated_as_floats.csv": text([["index", *HEADER], *([str(n), *row] for n, row in enumerate([*BODY, BODY[2]]))])[
        :-1
    ]
    + ".0\n",
    "secrets.csv": text([[*HEADER, "OpenAI API key", "prompt"], *([*row, "x", "y"] for row in BODY)]),
    "zipped.csv.gz": gzip.compress(text().encode()),
    "book.xlsx": workbook(about=[["Notes"]], results=[["Title"], [], HEADER, *BODY]),
}


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def read(content):
    Path("run.csv").write_bytes(content)
    return read_scenes(Path("run.csv"))


@pytest.fixture(scope="module")
def every_form(empty_warehouse, tmp_path_factory):
    """A warehouse with a run for each form, and the notes on each run."""
    folder = tmp_path_factory.mktemp("forms")
    for name, content in (SAME_AS_CLEAN | {"typed.parquet": parquet(tmp_path_factory.mktemp("typed"))}).items():
        (folder / f"eval_raw_{name.replace('.', '_text.', 1)}").write_bytes(as_bytes(content))
    warehouse = Path(shutil.copy(empty_warehouse, tmp_path_factory.mktemp("loaded")))
    return warehouse, {outcome.spec.model: " ".join(outcome.notes) for outcome in ingest(warehouse, folder)}


@pytest.fixture(scope="module")
def responses_by_form(every_form):
    sql = """
        select model, list_sort(list([item, task, score::varchar, prediction_number::varchar, truth_number::varchar]))
        from responses group by model
    """
    return dict(rows(every_form[0], sql))


@pytest.mark.parametrize("name", [*SAME_AS_CLEAN, "typed.parquet"])
def test_an_ordinary_form_gives_the_clean_result(responses_by_form, name):
    assert responses_by_form[name.split(".")[0]] == sorted(
        [
            [view(0), "main", "1.0", "12.0", "12.0"],
            [view(0), "task2", "1.0", None, None],
            [view(1), "main", "0.0", "11.6", "12.0"],
            [view(1), "task2", None, None, None],
            [view(2), "main", "1.0", "7.0", "7.0"],
            [view(2), "task2", "0.0", None, None],
        ]
    )


def test_extra_columns_are_kept_but_not_row_numbers_or_secrets(every_form):
    sql = "select distinct attributes from derived.run_items where item like '%12.5%' order by cardinality(attributes)"
    facts = {"object_type": "cube", "total_blocks": "7"}
    assert rows(every_form[0], sql) == [(facts,), (facts | {"it's_a_note": "x"},)]


@pytest.mark.parametrize(
    ("form", "note"),
    [("repeated_rows", "1 identical repeated row"), ("windows1252", "Windows-1252"), ("extra_column", "it's_a_note")],
)
def test_a_note_says_what_was_taken_for_granted(every_form, form, note):
    assert note in every_form[1][form]


def test_odd_answers_are_kept_as_text(warehouse):
    answers = ["twelve", "9" * 30, "1_0", "None", "inf", 'say "3",\r\nor 4', "view", "11.6", "1.2e1", "-3"]
    (outcome,) = ingest(warehouse, write_run("eval_raw_a_text.csv", main="0" * 10, main_pred=answers))
    sql = "select prediction, prediction_number from responses join derived.run_items using (item) order by line"
    assert rows(warehouse, sql) == list(zip(answers, [None] * 7 + [11.6, 12, -3], strict=True))
    assert "7 non-numeric or oversized answers" in outcome.notes[0]


def test_a_persons_typed_answers_and_long_replies_are_kept(warehouse):
    replies = {
        f"task{n}{part}": ["\U0001f9f1" * 99_000 if part else 1] for n in range(1, 9) for part in ("", "_pred_raw")
    }
    ingest(warehouse, write_run("eval_raw_human_frq.csv", **replies, task1_manual="1"))
    assert rows(warehouse, "select distinct length(reply) from responses") == [(99_000,)]
    assert rows(warehouse, "select attributes from derived.run_items") == [({"task1_manual": "1"},)]


@pytest.mark.parametrize("spelling", ["CUBE", "cube.", "\uff43ube"])
def test_a_category_spelled_another_way_once_is_the_same_category(spelling):
    table = read(write_run("a.csv", main="111", object_type=[spelling, "cube", "cube"]).read_bytes())
    assert list(table.columns["object_type"]) == ["cube"] * 3
    assert table.notes == [f'object_type "{spelling}" read as "cube"']


def test_quotes_in_a_plain_tab_file_are_text():
    answers = ['"12', '"12" blocks', 'about 9"']
    for chosen in (answers, answers[::2]):
        table = [["view", "main_pred", "main"], *([view(n), answer, "0"] for n, answer in enumerate(chosen))]
        assert list(read(text(table, "\t").encode()).columns["main_pred"]) == chosen


def test_a_merged_cell_holds_for_all_its_rows():
    content = io.BytesIO()
    frame = pd.DataFrame({"main": [0, 0, 1, 1], "view": [view(n) for n in range(4)], "task2": 1})
    frame.set_index(["main", "view"]).to_excel(content, engine="openpyxl")
    assert list(read(content.getvalue()).columns["main"]) == ["0", "0", "1", "1"]


@pytest.mark.parametrize("is_computed", [False, True])
def test_a_formulas_value_counts_only_once_it_has_been_computed(is_computed):
    content = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(a=[["view", "main"], ["a", "=1-1"]]))) as source,
        zipfile.ZipFile(content, "w") as copy,
    ):
        for name in source.namelist():
            part = re.sub(rb"</f><v ?/>|</f><v></v>", b"</f><v>0</v>", source.read(name))
            copy.writestr(name, part.replace(b'fullCalcOnLoad="1"', b"") if is_computed else part)
    with nullcontext() if is_computed else pytest.raises(BadFileError, match="has not been computed"):
        assert list(read(content.getvalue()).columns["main"]) == ["0"]


def with_cell(column, value):
    return text(
        [HEADER, BODY[0], [value if name == column else cell for name, cell in zip(HEADER, BODY[1], strict=True)]]
    )


REFUSED = [
    *(
        (with_cell("main", bad), f'line 3, column main: score "{bad}" is not')
        for bad in ["0.6", "2", "100", "-1", "1_0", "yes"]
    ),
    (with_cell("main", "0.99999999999999999999"), "line 3, column main: score"),
    (with_cell("total_blocks", "7.5"), 'line 3, column total_blocks: "7.5" is not a count'),
    (with_cell("view", " "), "line 3, column view"),
    (with_cell("object_type", '"a\nb"'), "line 3, column object_type"),
    (with_cell("main_gt", "12,5"), 'line 3: the row has 8 fields, not 7; the first extra one is "5"'),
    (with_cell("main_gt", "12,") + text(BODY[2:]), "line 3: the row has 8 fields"),
    (with_cell("main_gt", '"12'), "line 3: a quoted cell is not closed"),
    (text()[:-7], "line 4, column main: the row has 4 fields"),
    (text([HEADER, BODY[0]])[:-2], "line 2, column main_gt: the file ends in"),
    (text([HEADER, *([*row, "1"] for row in BODY)]), "line 2: the row has 8 fields"),
    ("title\n" + with_cell("main_pred", '"a\nb"') + text([[*BODY[2][:4], "3", "1", "7"]]), "line 6, column main"),
    (text().replace("task2", "MAIN"), "line 1, column main: the header has this name twice"),
    (text().replace("task2", "task_main"), "column main: the header has this name twice"),
    (text() + text([HEADER[::-1], BODY[0][::-1]]), "line 5: a second header has other columns"),
    (text([BODY[0], HEADER, BODY[1]]), "line 1: results stand above the header"),
    (text().replace("view,", "scene,"), "there is no view column"),
    ("view,score\na,1\n", "there is no task column"),
    ("view,main\na,\n", "every score is blank"),
    (
        text([HEADER, BODY[0], BODY[1]]).replace(",12,12", ',"12,12').replace("11.6", '11.6"'),
        "line 2: a quote opened here",
    ),
    (with_cell("view", "Total"), 'line 3, column view: "Total" names no scene'),
    (text([HEADER]), "there are no rows"),
    ("", "the file is empty"),
    (random.Random(0).randbytes(5000), "binary data"),
    (text() + "\0" * 50, "line 5: this is binary data"),
    (text().encode() + b"caf\xe9", "damaged UTF-8"),
    (gzip.compress(text().encode())[:-12], "the archive is damaged or cut off"),
    (workbook(a=[HEADER, *BODY])[:-30], "not a readable Excel workbook"),
    (workbook(a=[HEADER, *BODY], b=[HEADER, *BODY]), 'the sheets "a" and "b" each have a view column'),
    (workbook(a=[["view", "main"], ["a", "1"], ["b", "=1*1"]]), "line 3, column B: a formula has not been computed"),
    (text() + "\n" * 20_000_000, "over the limit of 20,000,000 rows"),
    (b"PAR1 and no more", "not a readable Parquet file"),
    ("view,main" + ",x" * 1000 + "\n", "line 1: over the limit of 1,000 columns"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_refusals_name_the_place_and_the_cause(content, message):
    with pytest.raises(BadFileError) as refusal:
        read(as_bytes(content))
    assert message in refusal.value.about(Path("run.csv"))


def test_a_cell_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "CELL_CHARACTERS", 100_000)
    with pytest.raises(BadFileError) as refusal:
        read(as_bytes(with_cell("main_pred", "x" * 200_000)))
    assert re.search("line 3.*: over the limit of 100,000 characters", refusal.value.about(Path("run.csv")))


def test_archives_that_unpack_past_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "SMALL_UNPACKED_BYTES", 10_000)
    monkeypatch.setattr(limits, "PACKING_RATIO", 2)
    book = io.BytesIO()
    with zipfile.ZipFile(book, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", "0" * 10_001)
    for content in (gzip.compress(b"0" * 10_001), book.getvalue()):
        with pytest.raises(BadFileError, match="over the limit of 10,000 bytes unpacked"):
            read(content)


@pytest.mark.parametrize("run", ["sim-vlm-1_text", "sim-vlm-1_mcq", "sim-editor-1_image"])
def test_a_cut_anywhere_is_refused_or_leaves_whole_rows(study, run):
    content = (study / f"eval_raw_{run}.csv").read_bytes()
    whole = read(content).columns
    ends = [index for index, byte in enumerate(content) if byte == ord("\n")]
    loaded = []
    for length in range(ends[40] + 1, ends[41] + 1):
        try:
            table = read(content[:length])
        except BadFileError:
            continue
        loaded.append(length)
        assert all(list(cells) == list(whole[name][: len(cells)]) for name, cells in table.columns.items())
    assert loaded == [ends[40] + 1, ends[41]]


def mutated(content, rng):
    at = rng.randrange(len(content))
    piece = rng.choice([b"", b",", b";", b'"', b"\n", b"\r", b"\0", b"\t", b" ", b"\xff", b"1e999", rng.randbytes(2)])
    return content[:at] + piece + content[at + rng.randrange(3) :]


@pytest.mark.parametrize(
    "name", ["clean.csv", "semicolons.csv", "utf16.csv", "titles.csv", "zipped.csv.gz", "book.xlsx"]
)
def test_damage_never_crashes_and_never_spreads(name):
    """A small mutation is refused, or changes at most the cells beside it. No row is lost or shifted.

    A stray byte can make a short file pass for Windows-1252. A note then says so, and other cells read as that does.
    """
    rng = random.Random(name)
    content = as_bytes(SAME_AS_CLEAN[name])
    original = read(content)
    refused = 0
    for _ in range(400):
        try:
            damaged = read(mutated(content, rng))
        except BadFileError:
            refused += 1
            continue
        clean, columns = original.columns, damaged.columns
        if "Windows-1252" in " ".join(damaged.notes):
            clean = {name: [cell.encode().decode("cp1252") for cell in cells] for name, cells in clean.items()}
        assert len(columns["view"]) == len(BODY)
        pairs = [
            pair for name in clean.keys() & columns.keys() for pair in zip(clean[name], columns[name], strict=True)
        ]
        assert sum(before != after for before, after in pairs) <= 2
    assert 0 < refused < 400
