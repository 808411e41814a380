"""A real browser, for the page and the sheets."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or pytest.skip("install Chromium to test the page")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    # Chromium has an allocator of its own, and must not be given the one that CI preloads.
    environment = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=quiet, env=environment)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a copy of a page, away from the other files. Any error, dialog or request fails the test."""
    trouble, pages = [], []

    def open_page(file, link="", **options):
        url = Path(shutil.copy(file, tmp_path / "mailed.html")).as_uri()
        page = browser.new_page(offline=True, permissions=["clipboard-read", "clipboard-write"], **options)
        page.set_default_timeout(20_000)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, trouble.append)
        page.on(
            "request", lambda request: request.url.startswith((url, "data:", "blob:")) or trouble.append(request.url)
        )
        page.goto(url + link)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []
