"""Fetching, from a server that the test starts on loopback."""

import hashlib
import http.server
import threading
from pathlib import Path

import pytest

from spatialiq.fetch import download

from support import cli, files_in

FILES = {"a.csv": b"first", "b 2.csv": b"second"}


@pytest.fixture
def server(monkeypatch):
    """Serves its `files`, records what is `asked` for, and is the catalogue's source."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            served.asked.append(self.path)
            content = served.files.get(self.path.removeprefix("/runs/").replace("%20", " "))
            if content == "hang up":
                return
            self.send_response(200 if content else 404)
            self.end_headers()
            self.wfile.write(content or b"")

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as served:
        served.files, served.asked = dict(FILES), []
        hashes = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
        catalogue = download.Catalogue(f"http://127.0.0.1:{served.server_port}/runs/", "From a test.", hashes)
        monkeypatch.setattr(download, "paper_runs", lambda: catalogue)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=served.serve_forever, args=[0.01], daemon=True).start()
        yield served
        served.shutdown()


def test_fetch_downloads_what_is_missing_and_credits_the_source(server):
    assert cli("fetch").stdout == "Fetched 2 runs into inference_results/; 0 already there.\nFrom a test.\n"
    Path("inference_results/a.csv").unlink()
    assert "Fetched 1 run into inference_results/; 1 already there." in cli("fetch").stdout
    assert files_in("inference_results") == FILES
    assert server.asked == ["/runs/a.csv", "/runs/b%202.csv", "/runs/a.csv"]


def test_a_differing_file_is_not_overwritten(server):
    Path("inference_results").mkdir()
    Path("inference_results/a.csv").write_text("mine")
    assert "a.csv differs from the published file" in cli("fetch", code=1).stderr
    assert files_in("inference_results") == FILES | {"a.csv": b"mine"}


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"secon", "does not have the published SHA-256"), (None, "HTTP 404"), ("hang up", "could not be reached")],
)
def test_a_bad_download_is_not_saved_and_the_good_ones_are_kept(server, content, message):
    server.files["b 2.csv"] = content
    assert message in cli("fetch", code=1).stderr
    assert files_in("inference_results") == {"a.csv": b"first"}


def test_a_folder_can_be_the_mirror(server):
    assert "neither a folder nor" in cli("fetch", "--from", "my #1 copy", code=1).stderr
    Path("my #1 copy").mkdir()
    Path("my #1 copy/a.csv").write_bytes(FILES["a.csv"])
    assert "b 2.csv could not be read" in cli("fetch", "--from", "my #1 copy", code=1).stderr
    assert files_in("inference_results") == {"a.csv": b"first"}
    assert server.asked == []
