"""report.html in a real browser."""

import base64
import gzip
import json
import re
import shlex
from pathlib import Path

import pytest
from playwright.sync_api import expect
from quick import leave_figures_blank

from spatialiq.phrases import percent, points
from spatialiq.report.html import entries, grid, packing, pairs
from spatialiq.report.paper.outputs import table_groups
from spatialiq.table import Table

from support import HOSTILE, answer, cli, ingest, load_hostile_names, write_run

PAGE = "report.html"
OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"
DEAD_LINKS = """[...document.links].map(link => link.hash.slice(1))
    .filter(id => id && !id.startsWith('compare?') && !document.getElementById(id))"""
# These are the elements that scroll sideways or clip their text, and the cells of one row that lie on each other.
MISFITS = """() => {
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const isWide = (each) => each.clientWidth && each.scrollWidth > each.clientWidth + 1;
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const isCrowded = (parent) => [...parent.children].map((each) => each.getBoundingClientRect())
        .some((box, index, boxes) => boxes.slice(0, index).some((other) => meet(box, other)));
    const rows = "thead tr, tbody tr:nth-child(-n + 3), .axis, .pickers, .tasks li";
    const boxes = "html, nav, .scroll, pre, .card, tr:nth-child(-n + 3) > *";
    const misfits = [...shown(boxes).filter(isWide), ...shown(rows).filter(isCrowded)];
    return misfits.map((each) => each.outerHTML.slice(0, 120));
}"""


@pytest.fixture(scope="module")
def folder(study_warehouse, tmp_path_factory):
    path = tmp_path_factory.mktemp("page")
    cli("report", "--warehouse", study_warehouse, "--output-dir", path)
    return path


@pytest.fixture(scope="module")
def training_page(training_warehouse, tmp_path_factory):
    """A report on two benchmarks with recipes. One of them has too many runs for every pair to be on the page."""
    path = tmp_path_factory.mktemp("training")
    with pytest.MonkeyPatch.context() as patch:
        leave_figures_blank(patch)
        patch.setattr(pairs, "MOST_RUNS", 33)
        cli("report", "--warehouse", training_warehouse, "--output-dir", path, "--baseline", "base", "--threads", 1)
    return path / PAGE


def run_pasted(command, *more):
    program, *arguments = shlex.split(command)
    assert program == "spatialiq"
    return cli(arguments[0], *more, *arguments[1:])


def assert_shows_the_commands_comparison(page, a, b):
    command = page.locator("#compare-command")
    expect(command).to_contain_text(f" {shlex.quote(a)} {shlex.quote(b)}")
    result = run_pasted(command.inner_text(), "--format", "json")
    *notes, verdict = result.stderr.replace("`", "").splitlines()
    assert page.inner_text("#compare-verdict") == verdict
    assert page.locator("#compare-notes p").all_inner_texts() == [
        each for each in notes if "simulated data" not in each
    ]
    shown = [row.locator("td:not(.plot)").all_inner_texts() for row in page.locator("#compare-table tbody tr").all()]
    assert [cells[:4] + cells[5:] for cells in shown] == [
        [
            percent(row["accuracy_a"]),
            percent(row["accuracy_b"]),
            points(row["difference"]) + ("*" if row["p_holm"] < 0.05 else ""),
            f"{points(row['ci_low'])} to {points(row['ci_high'])}" if row["se"] else "",
            *(f"{row[name]:,}" for name in ("fixed", "broken", "n")),
        ]
        for row in json.loads(result.stdout)
    ]
    p_values = [max(0.001, row["p_holm"]) for row in json.loads(result.stdout)]
    assert [float(cells[4].lstrip("<")) for cells in shown] == pytest.approx(p_values, abs=0.001)


def column(table, index):
    return table.locator(f"tbody tr:visible > :nth-child({index})").all_inner_texts()


def test_every_paper_table_has_a_caption_of_its_own():
    assert {f"paper.{table}" for table in table_groups()} <= entries.read_captions().keys()


def test_a_p_value_that_underflows_is_not_shown_as_zero():
    shown = grid.make_grid(Table(["p_holm", "above_chance_p", "p_boot_le0", "rate"], [(0.0,) * 4, (0.5,) * 4]))
    assert shown.rows == ["<td data-sort=0>&lt;1e-300" * 2 + "<td>0" * 2, "<td>0.5000" * 4]


def test_the_page_opens_with_the_answer_and_holds_everything(visit, folder, study_warehouse):
    page = visit(folder / PAGE)
    sections = page.locator("main > section").evaluate_all("found => found.map(each => each.id)")
    assert " ".join(sections) == "leaderboard compare training warnings runs index tables paper sql provenance"
    assert "Simulated data" in page.inner_text("header")
    board = answer("leaderboard", "--warehouse", study_warehouse)
    table = page.locator("#board-spatial_iq--text table")
    assert column(table, 3) == [row["model"] for row in board]
    assert column(table, 5) == [f"{100 * row['ci_low']:.1f} to {100 * row['ci_high']:.1f}" for row in board]
    track, bar = (table.locator(f"tbody {part}").first.bounding_box() for part in (".track", ".interval"))
    ends = [(x - track["x"]) / track["width"] for x in (bar["x"], bar["x"] + bar["width"])]
    assert ends == pytest.approx([board[0]["ci_low"], board[0]["ci_high"]], abs=0.002)
    assert page.locator(".card .diagram").count() == len(answer("runs", "--warehouse", study_warehouse))
    assert page.locator("#paper .entry:has(.badge.published):has(pre):has(.download)").count() == 34
    assert page.locator("#paper .badge.recommended, #leaderboard .badge.published").count() == 0
    assert page.evaluate("[...document.images].filter(image => image.naturalWidth > 900).length") == 23
    assert page.evaluate(DEAD_LINKS) == []
    gaps = [100 * row["human_gap"] for row in board[1:]]
    assert gaps == pytest.approx([100 * (row["accuracy"] - board[0]["accuracy"]) for row in board[1:]])
    assert [float(cell) for cell in column(table, 7)[1:]] == pytest.approx(gaps, abs=0.0501)


def test_tables_sort_and_filter_by_keyboard(visit, folder):
    page = visit(folder / PAGE)
    entry = page.locator("[id='paper.figF18_camera_within_structure_text']")
    table = entry.locator("table")
    heading = table.locator("th").nth(5)
    values = [float(cell) for cell in column(table, 6) if cell]
    assert min(values) < 0 < max(values)
    for direction in ("ascending", "descending"):
        heading.locator("button").press("Enter")
        assert heading.get_attribute("aria-sort") == direction
        assert [float(cell) for cell in column(table, 6)[: len(values)]] == sorted(values, reverse=direction[0] == "d")
    entry.get_by_role("searchbox").fill("VLM-2 rotation")
    assert column(table, 2) == ["sim-vlm-2"] * 2
    assert entry.locator("output").inner_text() == "2 of 33 rows"
    entry.get_by_role("searchbox").fill("")
    assert len(column(table, 2)) == 33


def test_a_download_is_the_tables_file(visit, folder):
    page = visit(folder / PAGE)
    with page.expect_download() as download:
        page.get_by_label("Download table_01_text_summary as CSV").press("Enter")
    assert download.value.path().read_bytes() == (folder / "tables" / download.value.suggested_filename).read_bytes()


def test_a_link_opens_the_section_that_it_leads_into(visit, folder):
    page = visit(folder / PAGE)
    page.locator("#board-spatial_iq--image > summary").press("Enter")
    page.locator("#board-spatial_iq--image tbody a").first.press("Enter")
    assert page.locator(".card:target").is_visible()


@pytest.mark.parametrize("is_of_training", [False, True])
def test_on_a_dark_phone_nothing_is_cut_off_or_overlaps(visit, folder, training_page, is_of_training):
    file = training_page if is_of_training else folder / PAGE
    page = visit(file, viewport={"width": 375, "height": 740}, color_scheme="dark")
    expect(page.locator("#compare-table")).to_be_visible()
    page.evaluate(OPEN_ALL)
    page.wait_for_function("() => !document.querySelector('table.grid:not([data-fitted-to])')")
    assert page.evaluate(MISFITS) == []
    assert page.locator(".board tbody .name a").evaluate_all("all => all.every(a => a.getClientRects().length == 1)")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 22, 27)"


def test_print_opens_every_group_and_cuts_no_table(visit, folder):
    page = visit(folder / PAGE, viewport={"width": 700, "height": 1000}, color_scheme="dark")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("img:visible").count() == 23
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    assert page.evaluate("document.documentElement.scrollWidth") == 700


def test_any_two_runs_can_be_compared_by_mouse_or_keyboard_and_the_link_can_be_sent(visit, folder):
    page = visit(folder / PAGE)
    page.locator("#board-spatial_iq--text .gap a").first.click()
    assert_shows_the_commands_comparison(page, "sim-human", column(page.locator("#board-spatial_iq--text"), 3)[1])
    expect(page.locator("#compare-a")).to_be_focused()
    page.get_by_label("A", exact=True).select_option(label="sim-vlm-2:mcq")
    page.get_by_label("B", exact=True).press_sequentially("sim-tuned-step500")
    assert_shows_the_commands_comparison(page, "sim-vlm-2:mcq", "sim-tuned-step500")
    page.get_by_role("button", name="Swap").press("Enter")
    page.get_by_role("button", name="Copy link").press("Space")
    link = page.evaluate("navigator.clipboard.readText()")
    received = visit(folder / PAGE, link[link.index("#") :])
    assert_shows_the_commands_comparison(received, "sim-tuned-step500", "sim-vlm-2:mcq")
    expect(received.locator("#compare-verdict")).to_be_in_viewport()
    received.evaluate("location.hash = '#compare?benchmark=spatial_iq&a=sim-vlm-1:text&b=sim-vlm-2:text'")
    assert_shows_the_commands_comparison(received, "sim-vlm-1", "sim-vlm-2")
    received.evaluate("location.hash = '#compare?benchmark=spatial_iq&a=sim-vlm-1&b=gone'")
    expect(received.locator("#compare-verdict")).to_have_text("The link names gone, which this page does not have.")
    expect(received.locator("#compare-table")).to_be_hidden()


def test_a_study_opens_with_its_results_and_every_benchmark_has_its_parts(visit, training_page, training_warehouse):
    page = visit(training_page)
    assert page.locator("main > section").first.get_attribute("id") == "results"
    results = answer("matrix", "--baseline", "base", "--warehouse", training_warehouse)
    towers = [row for row in results if row["benchmark"] == "towers"]
    assert column(page.locator("#results-table"), 4) == [
        f"{100 * r['accuracy']:.1f} ±{100 * r['se']:.1f}" for r in towers
    ]
    parts = page.locator("#benchmarks dd").last.get_by_role("link").all_inner_texts()
    assert (parts, page.evaluate(DEAD_LINKS)) == (["Leaderboard", "Compare", "Cards", "Slices", "Trend", "Tables"], [])
    page.locator("#results-table tr", has_text="grpo").get_by_role("link").first.click()
    assert_shows_the_commands_comparison(page, "base", "grpo")
    assert page.locator("#compare-benchmark").input_value() == "mazes"


def test_chosen_recipes_get_their_leaderboard_and_need_their_baseline_among_them(training_warehouse, blank_figures):
    chosen = ["report", "--warehouse", training_warehouse, "--runs", "sft:mazes", "grpo:mazes"]
    assert "Name it under --runs too" in cli(*chosen, "--baseline", "base", code=1).stderr
    cli(*chosen)
    assert "Recipes, over their seeds" in Path("analyses_results", PAGE).read_text(encoding="utf-8")


def test_past_the_limit_the_pairs_that_matter_are_there_and_the_rest_have_their_command(visit, training_page):
    page = visit(training_page, "#compare?benchmark=towers&a=sft&b=grpo")
    assert_shows_the_commands_comparison(page, "sft", "grpo")
    page.get_by_label("A", exact=True).select_option(label="grpo-seed1-step300")
    offered = page.locator("#compare-b optgroup[label=Runs] option").all_inner_texts()
    assert {"base", "grpo-seed1-step100", "grpo-seed1-step200", "grpo-seed1-step400"} <= set(offered)
    page.get_by_label("B", exact=True).select_option(label="sft-seed2-step100")
    expect(page.locator("#compare-verdict")).to_contain_text("This pair is not on the page")
    assert "sft-seed2-step100 is " in run_pasted(page.inner_text("#compare-command")).stdout


@pytest.mark.parametrize("is_of_training", [False, True])
def test_each_tables_command_gives_its_download_and_as_many_rows_as_it_shows(
    visit, folder, training_page, is_of_training
):
    page = visit(training_page if is_of_training else folder / PAGE)
    tables = page.locator(".source").evaluate_all(
        """all => all.map(each => [
            each.querySelector('.query')?.textContent, each.querySelector('.command').textContent,
            each.querySelector('.download').dataset.packed, each.parentElement.querySelector('.grid')?.rows.length,
        ])"""
    )
    assert len(tables) > (15 if is_of_training else 45)
    for sql, command, packed, n_rows in tables:
        run_pasted(command, "--output", "pasted.csv")
        assert Path("pasted.csv").read_bytes() == gzip.decompress(base64.b64decode(packed)), command
        assert n_rows in (None, Path("pasted.csv").read_text().count("\n")), command
        assert sql in (None, shlex.split(command)[2])


def test_copy_works_by_keyboard(visit, folder):
    page = visit(folder / PAGE, "#analysis.accuracy--spatial_iq")
    page.locator(".entry:target summary", has_text="SQL").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(":focus")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "from analysis.accuracy where benchmark = 'spatial_iq'"


def test_tasks_appear_by_name(visit, folder):
    page = visit(folder / PAGE)
    expect(page.locator("#compare-table")).to_be_visible()
    page.evaluate(
        "document.querySelectorAll(`script, #sql, [id='paper.table_05_task_queries']`).forEach(e => e.remove())"
    )
    assert re.findall(r".{0,40}task[0-9].{0,20}", page.text_content("body")) == []
    assert "Column Count & Layer Count → Visible Object Count" in page.text_content("body")


@pytest.mark.parametrize(
    ("typed", "numbers", "anchor"),
    [
        ("fig. 4", ["Figure 4"], "paper.table_06_text_task_accuracy"),
        ("Table 6", ["Table 6", "Table 6"], "paper.table_06_text_task_accuracy"),
        ("sizes errors", ["Table"], "analysis.counting_errors--spatial_iq"),
    ],
)
def test_the_index_finds_a_table_or_figure_by_number_or_title(visit, folder, typed, numbers, anchor):
    page = visit(folder / PAGE)
    page.locator("#index input").fill(typed)
    assert column(page.locator("#index"), 1) == numbers
    page.keyboard.press("Enter")
    expect(page.locator(f"[id='{anchor}']:target h4")).to_be_in_viewport()


def test_a_badge_leads_to_its_warning_and_starred_values_sort_as_numbers(visit, load, blank_figures):
    load(a_text={"main": "1" * 4 + "0" * 46}, b_text={"main": "1" * 45 + "0" * 5}, c_text={"main": "1" * 5 + "0" * 15})
    cli("report")
    page = visit(Path("analyses_results", PAGE))
    assert (page.evaluate(DEAD_LINKS), page.locator(".badge.warning:not(a)").count()) == ([], 0)
    page.locator(".board").get_by_text("warning", exact=True).click()
    expect(page.locator("#warnings li:target")).to_be_in_viewport()
    assert page.inner_text("#warnings li:target a") == "c"
    page.locator(".board").get_by_text("partial", exact=True).press("Enter")
    assert page.inner_text(".note:target").startswith("Partial, and so not comparable")
    table = page.locator("[id='paper.table_01_text_summary'] .manuscript")
    table.get_by_role("button", name="Object Counting").click()
    assert column(table, 2) == ["8.0", "25.0*", "90.0"]


def test_the_largest_figures_are_left_out_once_they_would_make_the_page_too_large():
    sizes = {"small": 1_000_000, "huge": 8_000_000, "medium": 2_000_000}
    pictures = {name: packing.Picture(1, 1, "x" * size) for name, size in sizes.items()}
    assert list(packing.keep_within_budget(pictures)) == ["small", "medium"]


def test_names_are_shown_literally(visit, warehouse, quick_figures):
    load_hostile_names(warehouse)
    ingest(warehouse, write_run("dash.csv", main="0110" * 10), flags={"model": "-x $(y)", "modality": "mcq"})
    cli("report")
    page = visit("analyses_results/report.html")
    shown = HOSTILE.replace("\x1b", "\\x1b")
    assert shown in page.locator("#board-spatial_iq--mcq5 tbody a").all_inner_texts()
    assert f"{shown}:mcq" in page.locator(".card h4").all_text_contents()
    page.get_by_label("A", exact=True).select_option(label=shown)
    page.get_by_label("B", exact=True).select_option(label="-x $(y)")
    assert_shows_the_commands_comparison(page, "#1", "-x $(y)")
    assert page.locator("td", has_text=f"@{shown}").count() > 0
    assert page.locator("script").count() == 1
