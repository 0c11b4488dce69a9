"""The static site, from a subfolder of a plain file server, in Chromium and in Firefox."""

import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from checkout import EXAMPLES, ROOT
from click.testing import CliRunner
from firefox import firefox
from playing import PATIENCE_MS, STILL, Hand, chromium, give_up
from visiting import ENDLESS_DRAFT, ENDLESS_GENRE

import puzzlesat
from puzzlesat.formats.share import write_fragment
from puzzlesat.player import publishing

DOWNLOADS = ROOT / ".venv" / "downloads"  # as `make site` has them
FIRST = puzzlesat.load('genre = "akari"\ntitle = "Mine"\ngrid = ["1 . # . 1"]')
MAZE = EXAMPLES / "light-maze" / "small.toml"


class Host(SimpleHTTPRequestHandler):
    """It does not know WebAssembly, and can hold the runtime back."""

    extensions_map = {".wasm": "application/octet-stream"}
    released = threading.Event()

    def do_GET(self):
        if self.path.endswith(".wasm"):
            self.released.wait(PATIENCE_MS / 1000)
        super().do_GET()

    def log_message(self, *details):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not any(DOWNLOADS.glob("pyodide-*")):
        give_up("the site's tests need what `make site` fetches")
    root = tmp_path_factory.mktemp("host")
    (genres := root / "endless.py").write_text(ENDLESS_GENRE)
    arguments = [f"https://example.org/#{write_fragment(FIRST)}", MAZE, "--genre-file", genres]
    arguments += "--out", root / "my" / "site", "--cache", DOWNLOADS, "--name", "Own"
    command = [sys.executable, "-m", publishing.__name__, *arguments]
    subprocess.run(command, check=True, timeout=300)
    assert sum(path.stat().st_size for path in root.rglob("*")) < 20e6
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=root)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/my/site/"
        host.shutdown()


def test_it_plays_sets_stops_and_saves_with_no_server(site):
    with chromium() as browser, browser.new_context(**STILL) as context:
        asked, page = [], context.new_page()
        context.on("request", lambda request: asked.append(request.url))
        page.set_default_timeout(PATIENCE_MS)
        Host.released.clear()
        shared = FIRST.edited(title="Shared")
        page.goto(f"{site}#{write_fragment(shared)}")
        page.wait_for_function("() => document.querySelector('#drawing img')?.complete")
        assert page.inner_text("#title") == "Shared"
        Host.released.set()

        hand = Hand(page, page.url)
        hand.press("Hint")
        hand.press("Apply hint")
        other = Hand(context.new_page(), page.url)
        other.page.wait_for_selector("#undo:enabled")
        other.click((0, 3))
        page.wait_for_selector("#finish:not([hidden])")
        assert "with 1 hint" in hand.text("#finish")
        other.page.close()

        hand.press("Set")
        hand.open(ENDLESS_DRAFT)
        hand.until("#elapsed", ":")
        hand.press("Stop checking")
        assert hand.verdict() == "unknown"
        hand.open(MAZE.read_text())
        assert hand.verdict() == "unique"
        assert hand.errors == []
        assert [url for url in asked if not url.startswith((site, "blob:"))] == []


def test_firefox_plays_the_sites_own_collection(site, tmp_path):
    Host.released.set()
    with firefox(tmp_path) as browser:
        browser.visit(site)
        browser.until("#count", "of 2")
        browser.click("#board", across=0.32)
        browser.click("#check")
        browser.until("#message h2", "No errors so far")
        browser.click("#board", across=0.68)
        browser.until("#finish:not([hidden])", "without a hint")
        browser.click("#onward")
        browser.until("#genre", "The Light Maze")


def test_a_folder_that_is_no_site_is_not_replaced(tmp_path):
    (tmp_path / "letter.txt").touch()
    with pytest.raises(puzzlesat.PuzzleError, match="no site"):
        publishing.write_site(tmp_path, {"index.html": b""})
    (tmp_path / "letter.txt").rename(tmp_path / ".git")
    for name in "old.js", "new.js":
        publishing.write_site(tmp_path, {"python/packages.zip": b"", name: b""})
    assert sorted(path.name for path in tmp_path.iterdir()) == [".git", "new.js", "python"]


def test_a_puzzle_that_cannot_be_read_is_named(tmp_path):
    result = CliRunner().invoke(publishing.main, ["missing.toml", "--out", str(tmp_path)])
    assert result.exit_code == 1 and "missing.toml" in result.stderr


WITHOUT_LIBRARIES = """
import sys

class Absent:
    def find_spec(self, name, path, target=None):
        if not path and name in "aiohttp click numpy ortools PIL psutil reportlab rich".split():
            raise ImportError(f"a browser has no {name}")

sys.meta_path.insert(0, Absent())
from puzzlesat.player import catalogue, web_engine, web_job
companions = [(it.composer, it.tutor, it.exchange) for it in catalogue.playable()]
"""


def test_no_genre_needs_a_library_that_a_browser_lacks():
    subprocess.run([sys.executable, "-c", WITHOUT_LIBRARIES], check=True, timeout=300)
