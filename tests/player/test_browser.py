"""The player in headless Chromium."""

from functools import cache
from pathlib import Path

import pytest
from playing import HELD_PRESS, PHONE, STILL, Hand, chromium, serving

from puzzlesat.encoders.registry import find_genre
from puzzlesat.formats.reading import parse
from puzzlesat.formats.share import write_fragment
from puzzlesat.player import catalogue
from puzzlesat.solvers.search import solve

AKARI = 'genre = "akari"\ngrid = [". . .", ". # .", ". . ."]'


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("saves")) as running:
        yield running


@pytest.fixture(scope="module")
def hand_for(browser, server):
    """One page for each kind of device, since loading it costs more than most tests."""

    @cache
    def made(is_phone):
        context = browser.new_context(**STILL, **(PHONE if is_phone else {}))
        context.add_init_script(HELD_PRESS)
        return Hand(context.new_page(), server.address)

    return made


@pytest.fixture
def hand(request, hand_for):
    driver = hand_for(hasattr(request, "param"))
    driver.errors.clear()
    yield driver
    driver.leave()
    assert driver.errors == []


def begin(hand, genre, number):
    """Open a built-in puzzle, and give it with its solution."""
    puzzle = catalogue.built_in(find_genre(genre)).numbered(number).puzzle()
    hand.page.evaluate("address => { location.hash = address }", write_fragment(puzzle))
    hand.page.wait_for_function("it => title.textContent === it", arg=puzzle.title)
    hand.page.evaluate("tools.firstChild.click()")  # the last test's tool may be in hand
    return puzzle, puzzle.marks(solve(puzzle).solutions[0])


def test_targets_is_solved_by_clicks(hand):
    _, solution = begin(hand, "targets", 3)
    empty, *_ = sorted(solution.holding("."))
    *targets, last = sorted(solution.holding("*"))
    hand.click(empty)
    assert hand.drawn() == 1
    hand.click(empty, button="middle")
    assert hand.drawn() == 0
    hand.click(*targets, button="right")
    assert not hand.solved and "1 left" in hand.text("#tools")
    hand.click(last, button="right")
    assert hand.solved and "without a hint" in hand.text("#finish")
    hand.type("Control+z")
    assert not hand.solved
    hand.press("Redo")
    hand.press("Next puzzle")
    assert hand.text("#title") == "Targets 4"
    hand.page.get_by_label("Number").fill("30")
    hand.press("Go")
    assert hand.text("#title") == "Targets 30"


def test_both_presses_of_hint(hand):
    begin(hand, "targets", 250)
    hand.press("Hint")
    assert hand.text("#message h2").startswith("Algorithm ")
    assert hand.page.locator("#board defs .f-highlight").count() == hand.drawn() == 1  # the ?
    assert hand.page.is_disabled("#undo")
    hand.press("Apply hint")
    assert hand.page.locator("#board defs .f-highlight").count() == 0 < hand.drawn()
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
    assert hand.drawn() == 6 and not hand.solved
    hand.press("Hide solution")
    assert hand.board() == sound


def test_pieces_are_placed_from_the_palette(hand):
    puzzle, solution = begin(hand, "totally-rooked", 1)
    for letter in puzzle.pieces:
        hand.page.click(f"#tools [value={letter}]")
        hand.click(*sorted(solution.holding(letter)))
    assert hand.solved


def test_the_thread_is_drawn_in_one_drag(hand):
    puzzle, solution = begin(hand, "ariadnes-lament", 1)
    hand.click(*sorted(solution.holding("#")))
    route = [puzzle.ends[0]]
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


@pytest.mark.parametrize("hand", ["phone"], indirect=True)
def test_a_phone_fits_every_genre_and_plays_by_touch(hand):
    fits = "document.documentElement.scrollWidth <= 360"
    for genre in "light-maze", "totally-rooked", "ariadnes-lament":
        begin(hand, genre, 6)
        assert hand.page.evaluate(fits)
    _, solution = begin(hand, "targets", 6)
    hand.page.evaluate("scrollTo(0, 0)")
    hand.tap(*sorted([*solution.holding("*")] * 2))
    assert hand.solved and hand.page.evaluate(fits)


@pytest.mark.parametrize("hand", ["phone"], indirect=True)
def test_a_finger_drags_and_a_long_press_is_a_right_click(hand):
    begin(hand, "targets", 7)
    hand.page.evaluate("scrollTo(0, 0)")
    screen = hand.page.context.new_cdp_session(hand.page)
    for kind, cells in ("Start", [(0, 0)]), ("Move", [(1, 0)]), ("Move", [(3, 0)]), ("End", []):
        points = [dict(zip("xy", hand.spot(cell), strict=True)) for cell in cells]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    hand.page.wait_for_selector("#undo:enabled")
    assert hand.drawn() == 4
    point = dict(zip("xy", hand.spot((2, 2)), strict=True))
    hand.page.evaluate("longPress = null")
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    hand.page.wait_for_function("() => Boolean(longPress)")
    hand.page.evaluate("longPress()")
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    hand.until("#tools", "4 left")


LARGE = 'genre = "akari"\ngrid = """\n' + ("# " * 30 + "\n") * 29 + "# " * 28 + '1 .\n"""'


def scrolled(hand):
    return hand.page.evaluate("[frame.scrollLeft, frame.scrollTop]")


@pytest.mark.parametrize("hand", ["phone"], indirect=True)
def test_two_fingers_zoom_and_pan_and_make_no_mark(hand):
    hand.open(LARGE)
    screen, before = hand.page.context.new_cdp_session(hand.page), hand.spot((0, 1))[0]
    side = before - hand.spot((0, 0))[0]
    for kind, xs in ("Start", [180]), ("Start", [180, 220]), ("Move", [60, 140]), ("End", []):
        points = [{"id": finger, "x": x, "y": 250} for finger, x in enumerate(xs)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    hand.settle()
    assert hand.spot((0, 1))[0] - hand.spot((0, 0))[0] == pytest.approx(2 * side, rel=0.05)
    assert min(scrolled(hand)) > 100 and hand.page.is_disabled("#undo")
    frame, rows = (hand.page.locator(name).bounding_box() for name in ("#frame", "#rows"))
    assert rows["x"] == pytest.approx(frame["x"], abs=1)

    def in_view(selector):
        box = hand.page.locator(selector).last.bounding_box()
        return 0 <= box["x"] <= 360 - box["width"] and 0 <= box["y"] <= 740 - box["height"]

    button = hand.page.locator("#hint").bounding_box()
    hand.press("Hint")
    assert in_view("#board use") and in_view("#message p") and min(scrolled(hand)) > 700
    assert hand.page.locator("#hint").bounding_box() == button
    hand.press("Show the whole board")
    assert scrolled(hand) == [0, 0] and in_view("#board")


def test_shift_and_arrows_drag_and_no_key_writes_unseen(hand):
    begin(hand, "targets", 400)
    hand.type("Space")
    assert hand.drawn() == 0 and hand.page.is_visible("#cursor")
    hand.type(*["Shift+ArrowRight"] * 4)
    assert hand.drawn() == 5
    hand.type("Shift+ArrowLeft")
    assert hand.drawn() == 4
    hand.type("Control+z")
    assert hand.drawn() == 0


def test_each_page_keeps_its_puzzle_and_two_at_one_puzzle_follow(hand, server):
    begin(hand, "targets", 20)
    hand.click((0, 0))
    other = Hand(hand.page.context.new_page(), server.address)
    begin(other, "akari", 2)
    hand.reload()
    assert (hand.text("#title"), hand.drawn()) == ("Targets 20", 1)
    other.page.go_back()
    other.until("#title", "Targets 20")
    other.click((0, 1))
    hand.page.wait_for_selector("#board use >> nth=1", state="attached")
    assert hand.board() == other.board()
    other.press("Recent")
    assert "Begun" in other.page.locator("#saved a", has_text="Targets 20").first.inner_text()
    other.page.close()


def test_what_is_typed_into_a_draft_is_kept(hand):
    hand.press("Set")
    hand.open(AKARI)
    hand.page.get_by_label("Title").press_sequentially("Dusk")
    hand.press("Edit as text")
    area = hand.page.get_by_label("The draft as text")
    text = area.input_value()
    assert 'title = "Dusk"' in text
    area.fill(text.replace("#", "4") + "oops")
    hand.type("Escape")
    hand.reload()
    hand.press("Resume text edit")
    hand.press("Apply")
    assert hand.text("#text-dialog .error") and area.input_value().endswith("oops")
    area.fill(text.replace("#", "4"))
    hand.press("Apply")
    assert (hand.text("#title"), hand.verdict()) == ("Dusk", "unique")


def test_a_genre_is_found_and_a_new_puzzle_is_made_and_shared(hand):
    hand.page.click("#genre")
    hand.page.get_by_label("Search the genres").fill("light up")
    hand.page.wait_for_selector("#genres > :first-child[value=akari]")
    hand.type("Enter")
    hand.press("New")
    hand.page.get_by_label("Rows").fill("4")
    hand.page.get_by_label("Columns").fill("5")
    hand.press("Create")
    hand.press("Share")
    puzzle = parse(hand.page.get_by_label("Address").input_value())
    assert (puzzle.genre, puzzle.grid.width, solve(puzzle).status) == ("akari", 5, "unique")


def test_a_game_survives_a_reload_and_a_restart_on_another_port(browser, tmp_path):
    def state():
        switch = hand.page.get_by_role("switch", name="Autofill strip")
        theme = hand.page.get_attribute("html", "data-theme")
        return hand.text("#title"), hand.board(), switch.is_checked(), theme

    with browser.new_context(**STILL) as context:
        with serving(tmp_path) as first:
            hand = Hand(context.new_page(), first.address)
            begin(hand, "targets", 700)
            hand.page.get_by_role("switch", name="Autofill strip").check()
            hand.press("Light or dark")
            hand.click((0, 0), button="right")
            before = state()
            assert (hand.drawn(), *before[2:]) == (15, True, "dark")
            hand.reload()
            assert state() == before
        hand.page.wait_for_selector("#offline")
        with serving(tmp_path) as second:
            hand.visit(second.address)
            assert state() == before
            hand.press("Undo")
            assert hand.drawn() == 0


def test_a_draft_goes_from_multiple_to_unique_and_is_saved(hand):
    hand.press("Set")
    hand.open(AKARI)
    assert hand.verdict() == "multiple"
    assert hand.page.locator("#verdict .pair svg").count() == 2
    hand.page.click('#tools [value="4"]')
    hand.click((0, 0))
    assert hand.verdict() == "none" and "the 4 at r1c1" in hand.text("#verdict")
    hand.press("Take away the 4 at r1c1")
    assert hand.verdict() in ("unique", "multiple")
    hand.press("Undo")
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
    hand.choose("light-maze")
    hand.page.wait_for_selector("#new-dialog[open]")
    assert int(hand.page.get_by_label("Rows").input_value()) >= 6
    hand.page.select_option("#new-dialog [name=genre]", "totally-rooked")
    hand.page.get_by_label("Rows").fill("2")
    hand.page.get_by_label("Columns").fill("3")
    hand.press("Create")
    assert hand.verdict() == "multiple" and hand.text("#byline") == "2 × 3"
    hand.page.get_by_label("Add a piece").select_option("queen")
    hand.page.get_by_label("Queen").first.select_option("5")
    assert hand.verdict() == "none"


def test_a_margin_is_typed_in_and_many_tools_leave_the_board_its_room(hand):
    hand.press("Set")
    hand.open('genre = "skyscrapers"\ngrid = [". .", ". ."]')
    hand.click((-1, 0))
    hand.type("2")
    assert hand.verdict() == "unique"
    hand.open('genre = "nonogram"\nrows = [[1], [], [1]]\ncolumns = ["?"]')
    hand.click((-1, 0))
    hand.type("1", ",", "1")
    assert hand.verdict() == "unique"
    hand.open('genre = "sudoku"\ngrid = ["1 2 3 4"' + ', ". . . ."' * 3 + "]")
    assert hand.page.locator("#board").bounding_box()["height"] > 300


def test_titles_notes_and_labels_stay_text(hand):
    markup = "<img/src=x/onerror=a>"
    keys = "".join(f'{key} = "{markup}"\n' for key in ("title", "author", "notes"))
    hand.open(f'genre = "targets"\n{keys}grid = [["{markup}"]]')
    hand.press("Edit")
    assert hand.text("#title") == hand.text("#notes") == markup
    assert markup in hand.page.text_content("#board")
    assert hand.page.locator("main img").count() == 0
