"""No work is lost and no claim is false, whatever other pages and servers do."""

import json
import shutil

import pytest
from checkout import EXAMPLES, ROOT
from playing import serving
from visiting import ENDLESS_DRAFT, ENDLESS_GENRE, eventually, visiting

from puzzlesat.formats.reading import parse
from puzzlesat.formats.share import write_fragment
from puzzlesat.player.game import Game
from puzzlesat.player.saves import Saves
from puzzlesat.player.shelf import Shelf

ONE_BULB = 'genre = "akari"\ngrid = ["1 .", "# #"]'
OLD_SAVES = ROOT / "tests" / "releases" / "0.1.0" / "saves"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(OLD_SAVES, tmp_path_factory.mktemp("player") / "saves")


@pytest.fixture(scope="module")
def servers(folder):
    (genres := folder.parent / "endless.py").write_text(ENDLESS_GENRE)
    with serving(folder, "--genre-file", genres) as one, serving(folder) as other:
        yield one, other


@pytest.fixture
def page(servers):
    with visiting(servers[0]) as visit:
        visit.ask("mode", mode="play")
        yield visit


def titled(title, text=ONE_BULB):
    return f'title = "{title}"\n{text}'


def test_an_earlier_releases_games_and_draft_are_listed_and_open(page):
    rows = {row["title"]: row for row in page.recent("game")}
    assert (rows["First Shot"]["state"], rows["First Shot"]["seconds"]) == ("Begun", 75)
    view = page.finish("go", address=rows["Three Kinds"]["address"])
    assert view["canUndo"] and view["canRedo"] and "2 hints" in view["help"]
    (draft,) = [row for row in page.recent("draft") if row["title"] == "Two Ways"]
    page.ask("go", address=draft["address"])
    assert page.finish("undo")["title"] == "One Too Many"


@pytest.mark.parametrize("second", [0, 1], ids=["one server", "two servers"])
def test_two_pages_at_one_game_follow_each_other(servers, page, second):
    page.ask("open", text=titled(second, 'genre = "akari"\ngrid = [". # . # ."]'))
    with visiting(servers[second]) as idle, visiting(servers[second]) as other:
        idle.ask("visible", visible=False)
        page.click("R", (0, 0))
        other.click("R", (0, 2))  # perhaps before it has heard of that move
        page.until(lambda view: view["board"] == other.view["board"])
        finish = page.click("R", (0, 4))
        assert finish["solved"]
        assert other.until(lambda view: view["solved"])["seconds"] == int(finish["seconds"])
    with visiting(servers[second]) as later:
        assert later.view["solved"] and later.view["seconds"] == int(finish["seconds"])


def test_text_that_is_older_than_an_edit_does_not_replace_it_unasked(servers, page):
    page.ask("mode", mode="set")
    page.ask("open", text=ONE_BULB)
    page.ask("jot", text=titled("Typed"))
    with visiting(servers[1]) as other:
        assert other.view["typed"] == titled("Typed")
        other.click("#", (0, 1))
    assert "has been edited" in page.ask("retype", text=titled("Typed"))
    assert page.view["text"].count("#") == 3
    assert page.finish("retype", text=titled("Typed"))["title"] == "Typed"
    assert page.finish("undo")["text"].count("#") == 3


def test_a_restart_hides_neither_time_nor_help(page, folder):
    shelf = Shelf(Saves(folder))
    game = shelf.game(parse(text := titled("Timed", 'genre = "akari"\ngrid = ["1 . # . 1"]')))
    game.clock.reach(300)
    shelf.save(game)
    page.ask("open", text=text)
    for _ in range(3):
        page.finish("hint")
        page.finish("check")
    assert page.view["help"] == ", with 1 hint"
    page.click("R", (0, 1))
    page.finish("solution")
    assert page.finish("restart")["seconds"] < 300 and "look at the solution" in page.view["help"]
    page.ask("undo")
    view = page.click("R", (0, 3))
    assert view["solved"] and view["seconds"] >= 300
    assert view["help"] == ", after a look at the solution"


def test_a_wrong_line_on_the_frame_is_kept_until_check_clears_it(page):
    page.ask("open", text='genre = "slitherlink"\ngrid = ["4 . 0"]')
    empty = page.view["board"]
    page.ask("gesture", tool="border", path=[[0, 2], [0, 3]])
    view = page.finish("go", address=page.view["address"])
    assert view["board"] != empty and not view["trouble"]
    assert page.finish("check")["message"]["title"] == "1 error"
    assert page.finish("check")["board"] == empty


def test_a_large_board_is_judged_after_the_move_is_shown(page):
    rows = ["# " * 30] * 29 + ["# " * 28 + "1 ."]
    page.ask("open", text=f'genre = "akari"\ngrid = {json.dumps(rows)}')
    assert not page.click("R", (29, 29))["solved"]
    page.until(lambda view: view["solved"])
    assert page.recent("game")[0]["state"] == "Solved"


def test_set_mode_shows_a_solution_only_on_the_record(page):
    page.ask("open", text=titled("Edited"))
    page.ask("mode", mode="set", carry=True)
    assert page.finish("mode", mode="play")["help"] == ", after a look at the solution"


def test_time_spent_looking_is_kept(servers, folder):
    game, shelf = Game(parse(text := titled("Looked at"))), Shelf(Saves(folder))
    with visiting(servers[0]) as page:
        page.ask("go", address=write_fragment(parse(text)))
        assert eventually(lambda: not page.ask("drop") and page.view["seconds"] >= 1)
    assert eventually(lambda: shelf.read_clock(game) and game.seconds >= 1)
    assert not (folder / f"{game.name}.json").exists()


def test_a_new_grid_takes_no_drafts_place(servers, page):
    page.ask("mode", mode="set")
    page.ask("open", text=titled("Former"))
    page.ask("blank", genre="akari", rows=2, columns=2)
    page.click("#", *[(0, 0)] * 21)
    with visiting(servers[1]) as other:
        assert [row["title"] for row in other.recent("draft")[:2]] == ["Akari", "Former"]


def test_a_draft_of_a_genre_that_is_not_loaded_is_left_alone(servers, page):
    page.ask("mode", mode="set")
    page.ask("open", text=ENDLESS_DRAFT)
    page.ask("halt")
    with visiting(servers[1]) as other:
        assert "unknown genre" in other.view["message"]["text"] and not other.view["trouble"]
        assert other.recent("draft")
    assert page.ask("go", address=page.view["address"]) == ""


def test_only_an_edit_or_stop_ends_a_search_and_says_so(page):
    page.ask("mode", mode="set")
    page.ask("open", text=ENDLESS_DRAFT)
    page.ask("halt")
    verdict = page.view["verdict"]
    assert (verdict["status"], verdict["working"], verdict["again"]) == ("unknown", False, True)
    page.ask("minimise")
    for title in "A", "Ab":
        page.ask("credit", name="title", value=title)
    page.ask("export", kind="toml")
    assert page.until(lambda view: view["download"])["busy"] == "Minimising"
    assert page.click("#", (0, 0))["message"]["title"] == "Minimising was stopped"
    page.ask("undo")
    page.ask("undo")
    assert page.view["title"] == ""


def test_a_collection_is_opened_played_through_and_listed(servers, page):
    records = [{"id": "first", "puzzle": ONE_BULB}, {"puzzle": "genre = 5"}]
    records.append({"puzzle": (EXAMPLES / "targets" / "small.toml").read_text()})
    view = page.finish("open", text="\n".join(map(json.dumps, records)), name="Mine")
    assert (view["series"], view["count"], view["labels"][0]) == ("Mine", 2, "first")
    assert view["message"]["title"] == "1 puzzle left out" and "Line 2" in view["message"]["text"]
    with visiting(servers[1]) as other:
        other.ask("genre", genre="yajilin")
        other.ask("go", address=other.recent("collection")[0]["address"])
        assert other.finish("pick", which="next")["genre"] == "targets"


def test_errors_are_in_the_pages_words(page):
    error = page.ask("open", text=". .\n. .")
    assert "--" not in error and "Genre box" in error
