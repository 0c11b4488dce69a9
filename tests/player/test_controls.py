"""What gestures do in each genre, with no server and no browser."""

import random

import pytest

from puzzlesat.companions.controls import Sheet
from puzzlesat.companions.gesture import Gesture
from puzzlesat.encoders.registry import find_genre
from puzzlesat.formats.examples import small_example
from puzzlesat.formats.marks import marks_from_json, marks_to_json
from puzzlesat.formats.native import write_toml
from puzzlesat.formats.reading import parse
from puzzlesat.hints.path import hint
from puzzlesat.model.answer import Marks
from puzzlesat.model.errors import PuzzleError
from puzzlesat.player import catalogue
from puzzlesat.player.desk import board_svg
from puzzlesat.setting.composing import blank
from puzzlesat.solvers.search import solve

HAND_WRITTEN = "totally-rooked akari ariadnes-lament yajilin targets star-battle light-maze"
GENRES = list(map(find_genre, HAND_WRITTEN.split()))
each_genre = pytest.mark.parametrize("genre", GENRES, ids=lambda genre: genre.genre)


def build(genre, grid, **keys):
    return find_genre(genre)({"grid": grid.split("/"), **keys})


def over(tool, *cells, **details):
    return Gesture(tool, [(row + 0.5, col + 0.5) for row, col in cells], **details)


def played(controls, *gestures):
    sheet = Sheet()
    for gesture in gestures:
        controls.act(sheet, gesture)
    return sheet


def badges(controls, sheet):
    picture, marks = controls.board(sheet)
    controls.remark(picture, marks)
    return {place[0]: name for place, name in picture.badges.items()}


def edited(puzzle, *gestures):
    for gesture in gestures:
        puzzle = puzzle.controls.editor(puzzle).edit(gesture)
    return puzzle


def test_a_fast_drag_misses_no_cell_and_going_back_takes_steps_away():
    assert over("", (0, 0), (0, 3)).cells == [(0, 0), (0, 1), (0, 2), (0, 3)]
    assert over("", (0, 0), (0, 3), (0, 1)).cells == [(0, 0), (0, 1)]
    assert Gesture("", [(0.5, 0.5), (1.05, 0.9), (0.95, 1.5)]).cells == [(0, 0), (0, 1)]
    assert Gesture("", [(1, 0), (1, 1), (2, 1)]).followed == [((0, 0), (1, 0)), ((1, 0), (1, 1))]


TARGETS = build("targets", "a a b b/a a b b/c c d d/c c d d")


@pytest.mark.parametrize(
    ("switches", "dashes"),
    [((), 0), (("strip",), 6), (("polyomino",), 3), (("strip", "polyomino"), 7)],
)
def test_autofill_comes_and_goes_with_its_target(switches, dashes):
    controls, target = TARGETS.controls(TARGETS, switches), over("dash", (0, 0), button="right")
    assert len(controls.understood(played(controls, target).marks).holding(".")) == dashes
    assert controls.understood(played(controls, target, target).marks).cells == {}


def test_dragging_dashes_spares_targets_and_touching_targets_clash():
    controls = TARGETS.controls(TARGETS)
    sheet = played(
        controls, over("star", (1, 1)), over("star", (2, 2)), over("dash", (1, 0), (1, 2))
    )
    assert sheet.marks.cells == {(1, 0): ".", (1, 1): "*", (1, 2): ".", (2, 2): "*"}
    assert badges(controls, sheet) == {(1, 1): "clash", (2, 2): "clash"}


def test_pieces_are_counted_and_shade_what_they_attack():
    puzzle = build("totally-rooked", ". . ./. 1 ./. . .", pieces={"rook": 1, "king": "?"})
    controls = puzzle.controls(puzzle)
    sheet = played(controls, over("R", (0, 1)))
    assert [tool.note for tool in controls.palette(sheet.marks).tools[:2]] == [
        "0 left",
        "any number",
    ]
    assert controls.board(sheet)[0].textured == {(0, 0), (0, 2)}
    assert badges(controls, sheet) == {(1, 1): "tick"}
    controls.act(sheet, over("R", (0, 2)))
    assert controls.palette(sheet.marks).tools[0].note == "1 too many"
    assert badges(controls, sheet) == {(1, 1): "tick", (0, 1): "clash", (0, 2): "clash"}


def test_the_thread_stops_at_pits_and_is_rubbed_out_by_a_second_drag():
    puzzle = build("ariadnes-lament", "S . . ./1> . . F")
    controls, along = puzzle.controls(puzzle), over("line", (0, 0), (0, 3))
    sheet = played(controls, over("line", (0, 2)), along)
    assert (sheet.marks.cells, sheet.marks.lines) == ({(0, 2): "#"}, {((0, 0), (0, 1)): 1})
    assert played(controls, along, along).marks.lines == {}
    assert played(controls, *[over("line", (0, 2))] * 2).marks.cells == {(0, 2): "o"}
    assert badges(controls, played(controls, over("#", (1, 1)))) == {(1, 0): "tick"}


def test_a_drag_that_starts_on_the_thread_draws_on():
    puzzle = build("ariadnes-lament", "S . . ./1> . . F")
    sheet = played(puzzle.controls(puzzle), *(over("line", (0, 0), (0, end)) for end in (1, 3)))
    assert sum(sheet.marks.lines.values()) == 3


def test_a_separate_loop_is_flagged():
    ring = over("line", (0, 1), (0, 2), (1, 2), (1, 1), (0, 1))
    thread, loop = (
        build("ariadnes-lament", "S . ./. . ./. . F"),
        build("yajilin", ". . ./. . ./. . ."),
    )
    for puzzle, others, clashes in (
        (thread, [], 4),
        (loop, [], 0),
        (loop, [over("line", (2, 0), (2, 1))], 4),
    ):
        controls = puzzle.controls(puzzle)
        assert len(badges(controls, played(controls, ring, *others))) == clashes


MAZE = build(
    "light-maze", "/".join([". . . . ."] * 5), digits="1-2", clues={"left": ["C2", *"...."]}
)


def test_pencil_marks_claim_nothing_and_light_follows_the_filters():
    controls = MAZE.controls(MAZE)
    sheet = played(controls, over("pencil", (2, 2), key="1"), over("pencil", (2, 2), key="R"))
    assert (sheet.pencil, sheet.marks.cells) == ({(2, 2): {"1", "R"}}, {})
    sheet = played(controls, *(over("write", (0, at), key=key) for at, key in enumerate("1R2G")))
    picture, marks = controls.board(sheet)
    assert "add up to 2" in controls.point(picture, marks, (0, -1))
    assert picture.fills == {(0, 0): "white", (0, 2): "cyan", (0, 4): "blue"}
    assert sorted(picture.badges.values()) == ["B", "C", "W"]


def test_a_light_maze_keeps_no_mark_that_cannot_be_seen():
    controls, join = MAZE.controls(MAZE), over("join", (0, 0), (0, 1))
    red, border = over("write", (0, 1), key="R"), Gesture("border", [(0.5, 1)])
    assert played(controls, join).marks.borders == {((0, 0), (0, 1)): False}
    for gestures in (join, red), (red, join), (red, border), [Gesture("write", [(0.5, 0.92)])]:
        assert played(controls, *gestures).marks.borders == {}
    assert played(controls, red, over("pencil", (0, 1), key="1")) == played(controls, red)


def test_a_sum_that_is_too_large_is_refused():
    puzzle = blank(type(MAZE), (7, 7))
    one, zero, two = (over("write", (0, -1), key=key, follows_digit=key != "1") for key in "102")
    assert edited(puzzle, one, zero).sums[0].total == 10
    with pytest.raises(PuzzleError, match="no sum can be 12"):
        edited(puzzle, one, two)


@each_genre
def test_the_smallest_new_grid_on_offer_has_a_solution(genre):
    side = genre.controls.editor.sides[0]
    assert solve(blank(genre, (side, side))).solutions


def test_every_kind_of_light_maze_clue_can_be_set_and_erased():
    gestures = [
        over("write", (0, -2), key="K"),
        over("write", (-1, 1), key="3"),
        over("write", (1, 1), key="2"),
        over("write", (1, 1), (1, 2)),
        over("label", (3, 0), (3, 2)),
    ]
    puzzle = edited(MAZE, *gestures)
    assert [clue.key for clue in puzzle.sums] == ["left1:C2", "left1:K0", "top2:W3"]
    assert (puzzle.tokens[1, 1], puzzle.labels) == ("2>", {(3, 0): "a", (3, 2): "a"})
    assert puzzle.controls.editor(puzzle).configured("digits", "0-1").tokens[1, 1] == "1>"
    assert edited(puzzle, *(gesture._replace(tool="erase") for gesture in gestures)) == MAZE


def test_signs_take_two_digits_and_the_ends_move_but_stay():
    puzzle = build("ariadnes-lament", "S " + ". " * 28 + "F")
    one, two = over("sign", (0, 1), key="1"), over("sign", (0, 1), key="2", follows_digit=True)
    assert edited(puzzle, one, two).tokens[0, 1] == "12>"
    assert edited(puzzle, one, over("sign", (0, 1), (0, 0))).tokens[0, 1] == "1<"
    assert edited(puzzle, over("S", (0, 29))).ends == [(0, 29), (0, 0)]
    with pytest.raises(PuzzleError, match="move it"):
        edited(puzzle, over("erase", (0, 0)))


def test_a_line_on_the_frame_is_saved_and_a_drag_from_a_line_draws_on():
    puzzle = build("slitherlink", ". ./. .")
    drags = Gesture("border", [(0, 0), (0, 1)]), Gesture("border", [(0, 0), (0, 2), (2, 2)])
    marks = played(puzzle.controls(puzzle), *drags).marks
    assert len(marks.borders) == 4 and marks_from_json(puzzle, marks_to_json(marks)) == marks


def test_a_number_is_typed_even_where_its_first_digit_cannot_stand():
    puzzle = build("putteria", "/".join([". " * 13]), regions=["a " * 13])
    keys = over("write", (0, 0), key="1"), over("write", (0, 0), key="3", follows_digit=True)
    assert played(puzzle.controls(puzzle), *keys).marks.cells == {(0, 0): "13"}


def test_a_cell_with_one_possible_number_need_not_be_filled():
    puzzle = build("ripple-effect", ". . .", regions=["a b b"])
    assert puzzle.controls(puzzle).solution(Sheet(Marks({(0, 1): "2", (0, 2): "1"})))


@pytest.mark.parametrize("genre", ["skyscrapers", "nonogram", "easy-as-abc"])
def test_an_empty_margin_is_on_the_board_to_be_clicked(genre):
    puzzle = blank(find_genre(genre), (4, 4))
    editor, picture = puzzle.controls.editor(puzzle), puzzle.picture()
    editor.annotate(picture)
    rows, columns = picture.extent()
    assert editor.margin() and all(row in rows and col in columns for row, col in editor.margin())
    assert len(editor.palette().tools) == 2  # one to type with, and the eraser


def test_a_comma_begins_a_nonograms_next_length():
    one, comma, two = (over("margins:0", (-1, 0), key=key) for key in "1,2")
    puzzle = blank(find_genre("nonogram"), (4, 4))
    assert edited(puzzle, one, comma, two._replace(follows_comma=True)).data["columns"][0] == [1, 2]


def test_candidates_keep_clear_of_a_clue():
    puzzle = build("ripple-effect", "? .", regions=["a a"])
    picture, _ = puzzle.controls(puzzle).board(Sheet(pencil={(0, 0): {"1"}, (0, 1): {"1"}}))
    assert [text.spot for text in picture.shapes if text.text == "1"] == ["bottom", "pencil"]


def stray_gestures(palette, grid, rng):
    for _ in range(60):
        path = [(rng.uniform(-3, grid.height + 3), rng.uniform(-3, grid.width + 3))]
        for _ in range(rng.choice((0, 0, 3))):
            path.append(tuple(part + rng.uniform(-2, 2) for part in path[-1]))
        button, device = rng.choice(("left", "right")), rng.choice(("mouse", "touch", "keyboard"))
        key = rng.choice(palette.keys).name if palette.keys and rng.random() < 0.4 else ""
        yield Gesture(rng.choice(palette.tools).name, path, button, device, key)


@each_genre
def test_any_gesture_leaves_marks_that_can_be_drawn_and_saved(genre):
    puzzle, sheet = catalogue.built_in(genre).numbered(1).puzzle(), Sheet()
    controls = puzzle.controls(puzzle)
    for gesture in stray_gestures(controls.palette(sheet.marks), puzzle.grid, random.Random(1)):
        controls.act(sheet, gesture)
        picture, marks = controls.board(sheet)
        controls.remark(picture, marks)
        assert board_svg(picture).startswith("<svg")
        assert marks_from_json(puzzle, marks_to_json(sheet.marks)) == sheet.marks


def test_the_marks_of_every_kind_of_controls_can_be_read_back():
    for genre in {it.controls.__mro__[1]: it for it in catalogue.playable()}.values():
        puzzle, sheet, rng = small_example(genre), Sheet(), random.Random(3)
        controls = puzzle.controls(puzzle)
        for _ in range(3):
            for gesture in stray_gestures(controls.palette(sheet.marks), puzzle.grid, rng):
                controls.act(sheet, gesture)
        assert marks_from_json(puzzle, marks_to_json(sheet.marks)) == sheet.marks != Marks(), genre


@each_genre
def test_any_edit_or_setting_leaves_a_puzzle_that_can_be_saved(genre):
    puzzle = catalogue.built_in(genre).numbered(1).puzzle()
    editor = genre.controls.editor(puzzle)
    drafts = [editor.configured(it.name, value) for it in editor.settings() for value in it.choices]
    for gesture in stray_gestures(editor.palette(), puzzle.grid, random.Random(2)):
        if gesture.cell not in getattr(puzzle, "ends", ()):
            drafts.append(puzzle := edited(puzzle, gesture))
    assert len(set(drafts)) > 5
    assert all(parse(write_toml(draft)) == draft for draft in drafts)


@each_genre
def test_hints_alone_lead_to_the_finish(genre):
    puzzle, sheet = catalogue.built_in(genre).numbered(2).puzzle(), Sheet()
    controls = puzzle.controls(puzzle, genre.controls.switches)
    while not controls.solution(sheet):
        before = sheet.copy()
        hint(puzzle, controls.understood(sheet.marks)).steps[0].apply(sheet.marks)
        assert sheet != before
    assert puzzle.answer(controls.solution(sheet)) == solve(puzzle).solutions[0]


@pytest.mark.parametrize("genre", [it for it in GENRES if it.genre != "targets"])
def test_the_built_in_puzzles_are_unique(genre):
    series = catalogue.built_in(genre)
    entries = series.entries
    assert {solve(entry.puzzle()).status for entry in entries} == {"unique"}
    assert all(series.entry_of(entry.puzzle()) == entry for entry in entries)
