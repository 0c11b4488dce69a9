"""The player in headless Chromium."""

import os
from pathlib import Path

import pytest
from playing import QUIET, Hand, find_browser, serving

from puzzlesat.encoders.registry import find_genre
from puzzlesat.formats.reading import parse
from puzzlesat.player import catalogue
from puzzlesat.solvers.search import solve

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
AKARI = 'genre = "akari"\ngrid = [". . .", ". # .", ". . ."]'


@pytest.fixture(scope="module")
def browser():
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        give_up("the browser tests need Playwright")
    if not (path := find_browser()):
        give_up("the browser tests need Chromium, on PATH or named by PUZZLESAT_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("saves")) as running:
        yield running


@pytest.fixture
def hand(request, browser, server):
    with browser.new_context(**getattr(request, "param", {})) as context:
        driver = Hand(context.new_page(), server.address)
        driver.press("Play")
        yield driver
        assert driver.errors == []


def begin(hand, genre, number):
    """Open a built-in puzzle, and give it with its solution."""
    hand.page.select_option("#genre", genre)
    hand.settle()
    hand.page.get_by_label("Number").fill(str(number))
    hand.press("Go")
    puzzle = catalogue.numbered(find_genre(genre), number).puzzle()
    assert hand.text("#title") == puzzle.title
    return puzzle, puzzle.marks(solve(puzzle).solutions[0])


def drawn(hand):
    """How many signs and badges are on the board."""
    return hand.page.locator("#board use").count()


def test_targets_is_solved_by_clicks(hand):
    _, solution = begin(hand, "targets", 3)
    empty, *_ = sorted(solution.holding("."))
    *targets, last = sorted(solution.holding("*"))
    hand.click(empty)
    assert drawn(hand) == 1
    hand.click(empty, button="middle")
    assert drawn(hand) == 0
    hand.click(*targets, button="right")
    assert not hand.solved and "1 left" in hand.text("#tools")
    hand.click(last, button="right")
    assert hand.solved and "without a hint" in hand.text("#finish")
    hand.type("Control+z")
    assert not hand.solved
    hand.press("Redo")
    hand.press("Next puzzle")
    assert hand.text("#title") == "Targets 4"


def test_both_presses_of_hint(hand):
    begin(hand, "targets", 250)
    hand.press("Hint")
    assert hand.text("#message h2").startswith("Algorithm ")
    assert hand.page.locator("#board defs .f-highlight").count() == drawn(hand) == 1  # the ?
    assert hand.page.is_disabled("#undo")
    hand.press("Apply hint")
    assert hand.page.locator("#board defs .f-highlight").count() == 0 < drawn(hand)
    hand.press("Check")
    assert hand.text("#message h2") == "No errors so far"


def test_both_presses_of_check_and_the_solution(hand):
    _, solution = begin(hand, "targets", 251)
    right, dashed, *_ = sorted(solution.holding("*"))
    hand.click(right, button="right")
    sound = hand.board()
    hand.click(dashed)
    marked = hand.board()
    hand.press("Check")
    assert hand.text("#message h2") == "1 error" and hand.board() != marked
    hand.press("Clear errors")
    assert hand.board() == sound
    hand.press("Solution")
    assert drawn(hand) == 6 and not hand.solved
    hand.press("Hide solution")
    assert hand.board() == sound


@pytest.mark.parametrize("genre", ["totally-rooked", "akari"])
def test_pieces_are_placed_from_the_palette(hand, genre):
    puzzle, solution = begin(hand, genre, 1)
    for letter in puzzle.pieces:
        hand.page.click(f"#tools [value={letter}]")
        hand.click(*sorted(solution.holding(letter)))
    assert hand.solved


@pytest.mark.parametrize("genre", ["ariadnes-lament", "yajilin"])
def test_the_thread_is_drawn_in_one_drag(hand, genre):
    puzzle, solution = begin(hand, genre, 1)
    hand.click(*sorted(solution.holding("#")))
    route = [puzzle.ends[0] if puzzle.ends else min(solution.holding("o"))]
    while len(route) <= sum(solution.lines.values()):
        route.append(next(it for it in solution.linked(route[-1]) if it not in route[-2:]))
    assert not hand.solved
    hand.drag(*route)
    assert hand.solved


def test_a_light_maze_is_typed_and_divided(hand):
    puzzle, solution = begin(hand, "light-maze", 1)
    for cell, token in solution.cells.items():
        hand.page.mouse.click(*hand.spot(cell))
        hand.page.keyboard.press(token.lower())
    hand.settle()
    assert not hand.solved and "regions" in hand.text("#remark")
    clue, place = next(iter(puzzle.margins().items()))
    hand.page.mouse.move(*hand.spot(place))
    hand.settle()
    assert f"add up to {clue.total}" in hand.text("#remark")
    digits = solution.holding(*puzzle.digit_tokens)
    borders = [pair for pair, is_on in solution.borders.items() if is_on and digits >= set(pair)]
    hand.click(*([(a + b) / 2 for a, b in zip(*pair, strict=True)] for pair in borders))
    assert hand.solved


def test_the_keyboard_alone_solves_a_puzzle(hand):
    puzzle, solution = begin(hand, "targets", 5)
    hand.type("ArrowDown")  # the first press only shows the cursor
    for row in puzzle.grid.rows:
        (col,) = [col for _, col in solution.holding("*").intersection(row)]
        hand.type(*["ArrowRight"] * col, "t", *["ArrowLeft"] * col, "ArrowDown")
    assert hand.solved


@pytest.mark.parametrize("hand", [PHONE], indirect=True)
def test_a_phone_fits_every_genre_and_plays_by_touch(hand):
    fits = "document.documentElement.scrollWidth <= 360"
    for genre in "light-maze", "totally-rooked", "ariadnes-lament":
        begin(hand, genre, 6)
        assert hand.page.evaluate(fits)
    _, solution = begin(hand, "targets", 6)
    hand.page.evaluate("scrollTo(0, 0)")
    hand.tap(*sorted([*solution.holding("*")] * 2))
    assert hand.solved and hand.page.evaluate(fits)


@pytest.mark.parametrize("hand", [PHONE], indirect=True)
def test_a_finger_drags(hand):
    begin(hand, "targets", 7)
    hand.page.evaluate("scrollTo(0, 0)")
    screen = hand.page.context.new_cdp_session(hand.page)
    for kind, cells in ("Start", [(0, 0)]), ("Move", [(1, 0)]), ("Move", [(3, 0)]), ("End", []):
        points = [dict(zip("xy", hand.spot(cell), strict=True)) for cell in cells]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    hand.page.wait_for_selector("#undo:enabled")
    assert drawn(hand) == 4


def test_a_game_survives_a_reload_and_a_restart_on_another_port(browser, tmp_path):
    def state():
        switch = hand.page.get_by_role("switch", name="Autofill strip")
        theme = hand.page.get_attribute("html", "data-theme")
        return hand.text("#title"), hand.board(), switch.is_checked(), theme

    with browser.new_context() as context:
        with serving(tmp_path) as first:
            hand = Hand(context.new_page(), first.address)
            begin(hand, "targets", 700)
            hand.page.get_by_role("switch", name="Autofill strip").check()
            hand.press("Light or dark")
            hand.click((0, 0), button="right")
            before = state()
            assert (drawn(hand), *before[2:]) == (15, True, "dark")
            hand.visit(first.address)
            assert state() == before
        hand.page.wait_for_selector("#offline")
        with serving(tmp_path) as second:
            hand.visit(second.address)
            assert state() == before
            hand.press("Undo")
            assert drawn(hand) == 0


def test_a_draft_goes_from_multiple_to_unique_and_is_saved(hand):
    hand.press("Set")
    hand.open(AKARI)
    assert hand.verdict() == "multiple"
    assert hand.page.locator("#verdict .pair svg").count() == 2
    hand.page.click('#tools [value="4"]')
    hand.click((0, 0))
    assert hand.verdict() == "none" and "the 4 at r1c1" in hand.text("#verdict")
    hand.press("Undo")
    hand.click((1, 1))
    assert hand.verdict() == "unique"
    saved = {}
    for kind in "TOML", "PNG":
        hand.press("Save")
        with hand.page.expect_download() as download:
            hand.press(kind)
        saved[kind] = Path(download.value.path()).read_bytes()
    assert parse(saved["TOML"].decode()) == parse(AKARI.replace("#", "4"))
    assert saved["PNG"].startswith(b"\x89PNG")


def test_a_blank_grid_is_edited(hand):
    hand.press("Set")
    hand.press("New grid")
    hand.page.select_option("#new-dialog select", "totally-rooked")
    hand.page.get_by_label("Rows").fill("2")
    hand.page.get_by_label("Columns").fill("3")
    hand.press("Create")
    assert hand.verdict() == "multiple" and hand.text("#byline") == "2 × 3"
    hand.page.get_by_label("Add a piece").select_option("queen")
    hand.page.get_by_label("Queen").first.select_option("5")
    assert hand.verdict() == "none"


def test_titles_notes_and_labels_stay_text(hand):
    markup = "<img/src=x/onerror=a>"
    keys = "".join(f'{key} = "{markup}"\n' for key in ("title", "author", "notes"))
    hand.open(f'genre = "targets"\n{keys}grid = [["{markup}"]]')
    hand.press("Edit")
    assert hand.text("#title") == hand.text("#notes") == markup
    assert markup in hand.page.text_content("#board")
    assert hand.page.locator("main img").count() == 0
