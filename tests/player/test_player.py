"""The player's server, through its socket. Every request goes to a server started here."""

import http.client
import json
import re
import signal
import socket
import subprocess
import sys
from urllib.request import urlopen

import aiohttp
import psutil
import pytest
from checkout import EXAMPLES
from playing import serving
from visiting import ENDLESS_DRAFT, ENDLESS_GENRE, eventually, visiting

from puzzlesat.encoders.registry import shipped_genres
from puzzlesat.player.catalogue import first_puzzle
from puzzlesat.player.saves import Saves
from puzzlesat.player.server import LARGEST_REQUEST
from puzzlesat.player.shelf import Shelf


@pytest.fixture(scope="module")
def genre_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("genre") / "endless.py"
    path.write_text(ENDLESS_GENRE)
    return path


@pytest.fixture(scope="module")
def server(tmp_path_factory, genre_file):
    with serving(tmp_path_factory.mktemp("saves"), "--genre-file", genre_file) as running:
        yield running


@pytest.fixture
def page(server):
    with visiting(server) as visit:
        visit.ask("genre", genre="targets")
        yield visit


def status_of(server, path="/", method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    try:
        connection.request(
            method, path, headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        return connection.getresponse().status
    finally:
        connection.close()


def searches(server):
    """Workers are forked from a child of the server."""
    children = psutil.Process(server.process.pid).children()
    return [worker for child in children for worker in child.children()]


def test_it_listens_on_loopback_only(server):
    listening = [it for it in psutil.Process(server.process.pid).net_connections() if not it.raddr]
    assert [it.laddr.ip for it in listening] == ["127.0.0.1"]


def test_other_hosts_and_origins_are_refused(server):
    assert status_of(server) == status_of(server, Host=f"localhost:{server.port}") == 200
    assert status_of(server, Host=f"example.org:{server.port}") == 403
    assert status_of(server, "/socket") == 403
    for origin in "http://example.org", "null", f"http://127.0.0.1:{server.port + 1}":
        assert status_of(server, Origin=origin) == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"), visiting(server, origin):
            pass


def test_large_requests_are_refused(server, page):
    assert status_of(server, method="POST", Content_Length=str(LARGEST_REQUEST + 1)) == 413
    with pytest.raises((TypeError, ConnectionError)):  # the socket is closed on it
        page.ask("open", text="x" * LARGEST_REQUEST)
    assert status_of(server) == 200


def test_no_path_that_a_request_names_is_read(server, page):
    for path in "/../server.py", "/..%2fserver.py", "/server.py", "/static/app.js":
        assert status_of(server, path) == 404
    title = page.view["title"]
    assert page.ask("open", text=str(EXAMPLES / "light-maze" / "small.toml"))
    assert page.view["title"] == title


@pytest.mark.parametrize(
    "text",
    [
        "[" * 5000,
        "[]",
        '{"do": "close"}',
        '{"do": "repair"}',
        '{"do": "gesture", "tool": "dash"}',
        '{"do": "gesture", "tool": "dash", "path": [[NaN, 0]]}',
        '{"do": "gesture", "tool": "dash", "path": [[1e300, 0]]}',
        '{"do": "gesture", "tool": "pen", "path": [[0, 0]]}',
        '{"do": "pick", "which": "number", "number": 1001}',
        '{"do": "pick", "which": "number", "number": "7"}',
        '{"do": "blank", "genre": "akari", "rows": 400, "columns": 400}',
        '{"do": "blank", "genre": "bare", "rows": 9}',
        '{"do": "genre", "genre": "bare"}',
        '{"do": "make", "genre": "akari", "rows": 0}',
        '{"do": "go", "address": "puzzle=eNpL"}',
        '{"do": "go", "address": "draft=../preferences"}',
        '{"do": "go", "address": "draft=abc"}',
        '{"do": "recent", "kind": "../*"}',
    ],
    ids=lambda text: text[:60],
)
def test_a_bad_request_gets_a_reason_and_changes_nothing(page, text):
    board = page.view["board"]
    assert page.say(text)
    assert page.view["board"] == board


def test_puzzles_are_chosen_by_number_size_and_chance(page):
    assert page.finish("pick", which="number", number=1000)["size"] == [9, 9]
    assert page.finish("pick", which="next")["number"] == 1
    assert page.finish("size", size=7)["number"] == 401
    assert page.finish("pick", which="random")["size"] == [7, 7]
    assert page.view["number"] != 401 and page.view["rating"]
    assert page.finish("pick", which="number", number=900)["chosenSize"] == 9
    assert page.finish("pick", which="next")["number"] == 901


def test_the_setters_buttons(page):
    page.ask("mode", mode="set")
    view = page.finish("open", text=(EXAMPLES / "drafts" / "impossible.toml").read_text())
    assert (view["verdict"]["status"], "s-highlight" in view["board"]) == ("none", True)
    assert "no solution" in page.finish("rate")["message"]["text"]

    view = page.finish("blank", genre="akari", rows=4, columns=4)
    assert (view["verdict"]["status"], len(view["verdict"]["pictures"])) == ("multiple", 2)
    assert page.finish("repair")["verdict"]["status"] == "unique"
    assert page.finish("rate")["message"]["title"].startswith("Difficulty")
    assert page.finish("undo")["verdict"]["status"] == "multiple"

    view = page.finish("open", text='genre = "akari"\ngrid = ["1 . 1", "0 1 0"]')
    assert page.finish("minimise")["text"] != view["text"]
    assert page.view["verdict"]["status"] == "unique"
    assert page.finish("export", kind="puzzlink")["message"]["link"].startswith("https://puzz.link")


def test_a_draft_is_set_forwards(page):
    page.ask("mode", mode="set")
    page.finish("open", text='genre = "akari"\ngrid = [". . .", ". # .", ". . ."]')
    view = page.finish("clues", solution=1)
    assert view["message"]["title"].startswith("Stuck") and "s-highlight" in view["board"]
    numeral = re.fullmatch(r"Add the (\d) at r2c2.*", view["message"]["choices"][0])[1]
    view = page.finish("choose", index=0)
    assert f". {numeral} ." in view["text"] and view["verdict"]["status"] != "none"

    view = page.finish("open", text='genre = "sudoku"\ngrid = ["1 2 . ."' + ', ". . . ."' * 3 + "]")
    assert view["board"].count(">34</text>") == 4  # the true candidates of the row and the box


def test_every_genre_is_listed_with_a_picture_and_a_first_puzzle_is_made(server, page):
    with urlopen(f"{server.address}genres.json", timeout=120) as listing:
        names = {genre["genre"] for genre in json.load(listing)}
    assert names == {genre.genre for genre in shipped_genres() if genre.controls} | {"endless"}
    assert status_of(server, "/genre-masyu.svg") == 200
    assert page.finish("genre", genre="shikaku")["genre"] == "shikaku"
    view = page.finish("make", genre="akari", rows=5, columns=5, difficulty="easy")
    assert view["size"] == [5, 5] and view["rating"].startswith("easy")
    assert page.recent("game")[0]["address"] == view["address"]


def test_an_edit_or_a_closed_page_kills_the_search(server):
    with visiting(server) as page:
        page.finish("blank", genre="akari", rows=2, columns=2)
        page.ask("open", text=ENDLESS_DRAFT)
        assert page.view["verdict"]["status"] == "checking"
        assert eventually(lambda: len(searches(server)) == 1)
        (first,) = searches(server)
        for col in range(5):
            page.ask("gesture", tool="#", path=[[0.5, col + 0.5]])
            assert page.view["verdict"]["status"] == "checking"
        assert eventually(lambda: not first.is_running() and len(searches(server)) == 1)
    assert eventually(lambda: not searches(server))


def test_solving_has_a_time_limit_and_ctrl_c_stops_the_server(tmp_path, genre_file):
    options = "--timeout", 0.2, "--genre-file", genre_file
    with serving(tmp_path, *options) as server, visiting(server) as page:
        page.ask("mode", mode="set")
        verdict = page.finish("open", text=ENDLESS_DRAFT)["verdict"]
        assert verdict["status"] == "unknown" and "--timeout" in verdict["lines"][0]
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 130


def test_a_search_does_not_outlive_a_killed_server(tmp_path, genre_file):
    with serving(tmp_path, "--genre-file", genre_file) as server, visiting(server) as page:
        page.ask("open", text=ENDLESS_DRAFT)
        page.ask("hint")
        assert eventually(lambda: searches(server))
        server.process.kill()
        # Its pipes stay open for as long as any process that it started is alive.
        assert server.process.communicate(timeout=30)[0] == ""


def test_a_port_in_use_is_named(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("play", "--port", port, "--no-browser", "--saves", tmp_path)
    assert result.exit_code == 2
    assert f"port {port} is already in use" in result.stderr


def test_a_genre_without_controls_is_refused_plainly(page, genre_file):
    bare, refusal = ENDLESS_DRAFT.replace("endless", "bare"), "cannot be played in the browser"
    command = [sys.executable, "-m", "puzzlesat", "play", "-", "--genre-file", genre_file]
    done = subprocess.run(command, input=bare, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2 and refusal in done.stderr
    assert refusal in page.ask("open", text=bare)


def save_all(folder):
    shelf = Shelf(Saves(folder))
    shelf.save(shelf.game(first_puzzle()))
    shelf.prefer(theme="dark", draft=(shelf.draft() or shelf.new_draft(first_puzzle())).name)
    return shelf


@pytest.mark.parametrize("content", ["", '{"version": 1', "[]", '{"version": 1, "at": 5}'])
def test_damaged_saves_are_set_aside(tmp_path, content):
    save_all(tmp_path)
    next(tmp_path.glob("draft-*")).rename(tmp_path / "draft.json")
    for file in tmp_path.iterdir():
        file.write_text(content)
    assert "damaged" in save_all(tmp_path).saves.trouble
    assert [file.read_text() for file in tmp_path.glob("*.damaged-1")] == [content] * 3
    assert save_all(tmp_path).saves.trouble == ""


def test_newer_saves_are_left_alone_and_progress_is_kept_beside_them(tmp_path):
    save_all(tmp_path)
    files = list(tmp_path.iterdir())
    for file in files:
        file.write_text('{"version": 2}')
    assert "newer" in save_all(tmp_path).saves.trouble
    assert {file.read_text() for file in files} == {'{"version": 2}'}
    assert Shelf(Saves(tmp_path)).preferences.theme == "dark"


def test_a_folder_that_cannot_be_written_is_reported(tmp_path):
    (tmp_path / "file").touch()
    assert "not being saved" in save_all(tmp_path / "file" / "saves").saves.trouble
