"""The HTML sheets of `items` and `compare --list`."""

import base64
import io
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import spatialiq
from spatialiq.report.sheets.images import ImageFolder

from support import HOSTILE, answer, cli, ingest, write_table

REPLY = f"<img src=x onerror=alert(1)>\n{HOSTILE}"


def save(path, colour="red", size=(8, 8)):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, colour).save(path)


@pytest.fixture(scope="module")
def answered(empty_warehouse, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")
    records = [
        {"model": model, "item": f"q{item}", "image": f"/elsewhere/rooms/{item}.png", "truth": "A"}
        | {"score": int(is_right), "prediction": "A" if is_right else "B", "reply": f"{model} on {item}: {REPLY}"}
        for model, n_right in (("old", 5), ("new", 2))
        for item, is_right in enumerate(n < n_right for n in range(6))
    ]
    records[-1]["reply"] = "start " + "x " * 5000 + "end"
    path = Path(shutil.copy(empty_warehouse, folder))
    ingest(path, write_table(folder / "runs.csv", records), flags={"benchmark": "b"})
    return path


@pytest.fixture(autouse=True)
def _loaded(answered, monkeypatch, _in_a_folder_of_its_own):
    monkeypatch.setenv("SPATIALIQ_WAREHOUSE", str(answered))


def test_a_sheet_has_the_listed_items_with_their_pictures_truths_and_replies_as_text(visit):
    for item in (2, 3):
        save(f"pictures/rooms/{item}.png", size=(100 * item, 50))
    result = cli("compare", "old", "new", "--list", "broken", "--output", "broken.html", "--images", "pictures")
    assert "No picture was found for 1 item of 3." in result.stderr
    page = visit("broken.html", viewport={"width": 375, "height": 2000})
    listed = answer("compare", "old", "new", "--list", "broken")
    assert [text.split()[1] for text in page.locator("h2").all_inner_texts()] == [row["item"] for row in listed]
    first = page.locator("article").first
    assert first.locator("tbody th, .truth, .answer").all_inner_texts() == ["A", "A: old", "A", "B: new", "B"]
    replies = [listed[0][name].replace("\x1b", "\\x1b") for name in ("reply_a", "reply_b")]
    assert first.locator("td.reply").all_inner_texts() == replies
    assert page.evaluate("[...document.images].map(image => image.getAttribute('width'))") == ["200", "300"]
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.get_by_role("searchbox").fill("q4")
    assert "named like /elsewhere/rooms/4.png" in page.locator("article:visible").inner_text()


def test_a_sheet_says_what_it_leaves_out_and_one_items_sheet_has_whole_replies():
    result = cli("items", "--format", "html", "--limit", 2)
    assert (result.stdout.count("<article"), "the first 2 of 6 rows" in result.stdout) == (2, True)
    assert "6,009 characters are left out" in cli("items", "--format", "html").stdout
    spatialiq.connect().items("q5", sheet="one.html")
    assert "start " + "x " * 5000 + "end" in Path("one.html").read_text()


FILES = ["7.png", "deep/a/one.JPG", "x/twin.png", "y/twin.png", "scene/front.png", "scene/side.png", "val/1.png"]
FILES += ["8.png", "8.jpg", "000139.jpg", "44_0.png", "44_1.png", *(f"video/frame{n}.png" for n in range(15))]


@pytest.mark.parametrize(
    ("item", "attributes", "files", "problem"),
    [
        ("7", {}, ["7.png"], ""),
        ("ONE", {}, ["deep/a/one.JPG"], ""),
        ("scene", {}, ["scene/front.png", "scene/side.png"], ""),
        ("7", {"path": "C:\\data\\x\\twin.png"}, ["x/twin.png"], ""),
        ("q", {"image_id": "7", "height": "1"}, ["7.png"], ""),
        ("q", {"image": "7.png", "num_images": "1", "has_image": "1", "profile": "one"}, ["7.png"], ""),
        ("7", {"image_id": "999"}, [], "named like 999"),
        ("q", {"image_1": "7.png", "image_2": "gone.png"}, ["7.png"], "named like gone.png"),
        ("q", {"views": "x/twin.png, y/twin.png"}, ["x/twin.png", "y/twin.png"], ""),
        ("139", {}, ["000139.jpg"], ""),
        ("44", {}, ["44_0.png", "44_1.png"], ""),
        ("video", {}, [f"video/frame{n}.png" for n in range(0, 15, 2)], "7 more pictures"),
        ("8", {}, [], "could be 8.jpg or 8.png"),
        ("twin", {}, [], "could be x/twin.png or y/twin.png"),
        ("7", {"image": "train/1.png"}, [], "named like train/1.png"),
        ("../secret", {}, [], "No picture"),
        ("q", {"image": "../secret.png"}, [], "No picture"),
        ("link", {}, [], "No picture"),
        ("outside/secret", {}, [], "No picture"),
        ("broken", {}, [], "broken.png cannot be read"),
    ],
)
def test_a_picture_is_found_by_id_or_attribute_and_only_inside_the_folder(tmp_path, item, attributes, files, problem):
    for name in FILES:
        save(f"pictures/{name}")
    save("secret.png")
    Path("pictures/link.png").symlink_to(tmp_path / "secret.png")
    Path("pictures/outside").symlink_to(tmp_path)
    Path("pictures/broken.png").write_text("<svg onload=alert(1)>")
    found = ImageFolder(Path("pictures")).find(item, attributes)
    assert (list(found.by_file), bool(found.problem), problem in found.problem) == (files, bool(problem), True)
    assert found.is_by_id == bool(files and not attributes)


@pytest.mark.parametrize(("name", "kind"), [("1.png", np.uint16), ("1.tif", np.float32)])
def test_a_depth_map_goes_from_black_to_white(name, kind):
    Image.fromarray(np.array([[500, 2750, 5000]], kind).repeat(16, 0).repeat(16, 1)).save(name)
    [picture] = ImageFolder(Path()).find("1", {}).by_file.values()
    with Image.open(io.BytesIO(base64.b64decode(picture.url.partition(",")[2]))) as shown:
        assert [shown.getpixel((x, 8))[0] for x in (8, 24, 40)] == pytest.approx([0, 127, 255], abs=2)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["compare", "old", "new", "--output", "s.html"], 2, "needs --list"),
        (["items", "--images", "."], 2, "Add --output sheet.html"),
        (["items", "--output", "s.html", "--images", "typo"], 1, "typo is no folder"),
        (["items", "--output", "s.html", "--images", "."], 1, "holds no picture"),
    ],
)
def test_a_sheet_that_cannot_be_made_is_refused(arguments, code, message):
    assert message in cli(*arguments, code=code).stderr
    assert not Path("s.html").exists()
