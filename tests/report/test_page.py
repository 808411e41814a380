"""report.html in a real browser."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from spatialiq.report.html import entries, grid
from spatialiq.report.paper.outputs import table_groups
from spatialiq.table import Table

from support import HOSTILE, answer, cli, load_hostile_names


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or pytest.skip("install Chromium to test the page")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    # Chromium has an allocator of its own, and must not be given the one that CI preloads.
    environment = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=quiet, env=environment)


@pytest.fixture(scope="module")
def folder(study_warehouse, tmp_path_factory):
    path = tmp_path_factory.mktemp("page")
    cli("report", "--warehouse", study_warehouse, "--output-dir", path)
    return path


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a copy of a page, away from the other files. Any error, dialog or request fails the test."""
    trouble, pages = [], []

    def open_page(folder, **options):
        url = Path(shutil.copy(Path(folder, "report.html"), tmp_path / "mailed.html")).as_uri()
        page = browser.new_page(offline=True, **options)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, trouble.append)
        page.on("request", lambda request: request.url.startswith((url, "data:")) or trouble.append(request.url))
        page.goto(url)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


def column(table, index):
    return table.locator(f"tbody tr:visible > :nth-child({index})").all_inner_texts()


def test_every_paper_table_has_a_caption_of_its_own():
    assert {f"paper.{table}" for table in table_groups()} <= entries.read_captions().keys()


def test_a_p_value_that_underflows_is_not_shown_as_zero():
    shown = grid.make_grid(Table(["p_holm", "above_chance_p", "p_boot_le0", "rate"], [(0.0,) * 4, (0.5,) * 4]))
    assert shown.rows == ["<td data-sort=0>&lt;1e-300" * 2 + "<td>0" * 2, "<td>0.5000" * 4]


def test_the_page_opens_with_the_answer_and_holds_everything(visit, folder, study_warehouse):
    page = visit(folder)
    sections = page.locator("main > section").evaluate_all("found => found.map(each => each.id)")
    assert sections == ["leaderboard", "training", "warnings", "runs", "tables", "paper", "sql", "provenance"]
    assert "Simulated data" in page.inner_text("header")
    board = answer("leaderboard", "--warehouse", study_warehouse)
    table = page.locator("#board-spatial_iq--text table")
    assert column(table, 3) == [row["model"] for row in board]
    assert column(table, 5) == [f"{100 * row['ci_low']:.1f} to {100 * row['ci_high']:.1f}" for row in board]
    track, bar = (table.locator(f"tbody {part}").first.bounding_box() for part in (".track", ".interval"))
    ends = [(x - track["x"]) / track["width"] for x in (bar["x"], bar["x"] + bar["width"])]
    assert ends == pytest.approx([board[0]["ci_low"], board[0]["ci_high"]], abs=0.002)
    assert page.locator(".card .diagram").count() == len(answer("runs", "--warehouse", study_warehouse))
    assert page.locator("#paper .entry:has(.badge.published):has(pre):has(a[download])").count() == 34
    assert page.locator("#paper .badge.recommended, #leaderboard .badge.published").count() == 0
    assert page.evaluate("[...document.images].filter(image => image.naturalWidth > 900).length") == 23
    dead_links = "[...document.links].filter(a => a.hash && !document.getElementById(a.hash.slice(1))).map(a => a.hash)"
    assert page.evaluate(dead_links) == []


def test_tables_sort_and_filter_by_keyboard(visit, folder):
    page = visit(folder)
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
    page = visit(folder)
    with page.expect_download() as download:
        page.get_by_label("Download table_01_text_summary as CSV").press("Enter")
    assert download.value.path().read_bytes() == (folder / "tables" / download.value.suggested_filename).read_bytes()


def test_a_link_opens_the_section_that_it_leads_into(visit, folder):
    page = visit(folder)
    page.locator("#board-spatial_iq--image > summary").press("Enter")
    page.locator("#board-spatial_iq--image tbody a").first.press("Enter")
    assert page.locator(".card:target").is_visible()


def test_on_a_dark_phone_nothing_overflows(visit, folder):
    page = visit(folder, viewport={"width": 360, "height": 740}, color_scheme="dark")
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("#board-spatial_iq--text tbody a").evaluate_all(
        "all => all.every(a => a.getClientRects().length == 1)"
    )
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 22, 27)"


def test_print_opens_every_group_and_cuts_no_table(visit, folder):
    page = visit(folder, viewport={"width": 700, "height": 1000}, color_scheme="dark")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("img:visible").count() == 23
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    assert page.evaluate("document.documentElement.scrollWidth") == 700


def test_names_are_shown_literally(visit, warehouse):
    load_hostile_names(warehouse)
    cli("report")
    page = visit("analyses_results")
    shown = HOSTILE.replace("\x1b", "\\x1b")
    assert page.locator("#board-spatial_iq--mcq5 tbody a").first.inner_text() == shown
    assert page.locator(".card h4").first.text_content() == f"{shown}:mcq"
    assert page.locator("td", has_text=f"@{shown}").count() > 0
    assert page.locator("script").count() == 1
