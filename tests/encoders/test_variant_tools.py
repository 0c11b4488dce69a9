"""Conflicts, minimizing, repair, generation, hints and set mode, on listed clues."""

from random import Random

import pytest
from checkout import EXAMPLES
from variant_samples import TYPES, invented, marks_of, sudoku

from puzzlesat import PuzzleError, load, solve
from puzzlesat.companions.controls import Sheet
from puzzlesat.companions.gesture import Gesture
from puzzlesat.encoders.kit import Marks, cell_name
from puzzlesat.encoders.registry import find_genre
from puzzlesat.hints.path import explain
from puzzlesat.model.deadline import Deadline
from puzzlesat.setting.conflict import find_conflict
from puzzlesat.setting.generate import generate
from puzzlesat.setting.minimize import minimize
from puzzlesat.setting.repair import repair

CAGE = {"type": "cage", "sum": 3, "cells": "r1c1 r1c2"}
THERMO = {"type": "thermo", "cells": "r3c1 r2c1 r1c1"}


def made(types, genre="sudoku", side=4, seed=1):
    settings = {"types": types}
    return next(generate(find_genre(genre), (side, side), seed, settings=settings)).puzzle


def types_in(puzzle):
    return {clue.type for clue in puzzle.listed.values()}


def test_a_conflict_names_the_cage_and_the_line():
    conflict = find_conflict(sudoku(CAGE, {"type": "odd", "cell": "r4c4"}, THERMO))
    texts = {clue.text for clue in conflict.clues}
    assert texts == {"the cage of 3 at r1c1", "the thermometer from r3c1 to r1c1"}


@pytest.mark.parametrize(
    ("types", "side"),
    [
        ("cage,thermo", 6),
        ("difference,ratio,negative-difference,negative-ratio", 6),
        ("xv,negative-xv", 4),
        ("diagonal,sandwich", 4),
    ],
)
def test_generate_and_minimize_with_chosen_types(types, side):
    puzzle = made(types, side=side)
    assert types_in(puzzle) == set(types.split(","))
    assert solve(minimize(puzzle).puzzle).status == "unique"


def test_a_type_that_the_genre_cannot_have_is_refused():
    with pytest.raises(PuzzleError, match="sight needs regions"):
        made("sight")


def test_repair_adds_only_the_types_asked_for():
    draft = sudoku(CAGE, {"type": "anti-knight"})
    mended = repair(draft, only=["thermo"]).puzzle
    assert types_in(mended) == {"cage", "anti-knight", "thermo"} and not mended.givens
    assert solve(mended).status == "unique"


def test_repair_puts_a_false_sum_right():
    puzzle = made("cage", "killer")
    (answer,), (first, *others) = solve(puzzle).solutions, puzzle.data["clues"]
    assert (
        repair(puzzle.edited(clues=[first | {"sum": 40}, *others]), answer).puzzle.listed.keys()
        == puzzle.listed.keys()
    )


def test_a_light_maze_with_a_false_thermometer_is_repaired():
    maze = load(EXAMPLES / "light-maze" / "small.toml")
    (answer,) = solve(maze).solutions
    digits = {cell_name(at): it for at, it in maze.marks(answer).cells.items() if it.isdigit()}
    low, high = min(digits, key=digits.get), max(digits, key=digits.get)
    true, false = ({"type": "thermo", "cells": cells} for cells in ([low, high], [high, low]))
    mended = repair(maze.edited(variants=[true, false]), answer)
    assert mended.puzzle == maze.edited(variants=[true])
    assert [edit.text for edit in mended.edits] == [f"removed the thermometer from {high} to {low}"]


def test_hints_speak_of_combinations_and_bulbs():
    texts = " ".join(step.text for step in explain(made("cage,thermo", side=6)).steps)
    assert "can only be" in texts and "+" in texts and "From the bulb at" in texts


def test_hints_find_innies_and_outies():
    cages = [(3, "r1c1 r2c1"), (9, "r1c2 r2c2 r2c3")]
    clues = [{"type": "cage", "sum": total, "cells": cells} for total, cells in cages]
    puzzle = sudoku(*clues)
    step = puzzle.tutor(puzzle).step_within(2, Marks(), Deadline())
    assert step.text == (
        "The digits of box 1 add up to 10, and the cages that cover those cells to 12, "
        "which leaves 2 for r2c3, so it is a 2."
    )


def gesture(tool, *cells, **more):
    return Gesture(tool, [(row + 0.5, col + 0.5) for row, col in cells], **more)


def after(puzzle, *gestures):
    for each in gestures:
        puzzle = puzzle.controls.editor(puzzle).edit(each)
    return puzzle


def test_drawing_in_set_mode():
    puzzle = after(
        sudoku(),
        gesture("clues:cage", (0, 0), (0, 2)),
        gesture("clues:cage", (0, 1)),
        gesture("clues:cage", (0, 1), key="1"),
        gesture("clues:cage", (0, 1), key="0", follows_digit=True),
        gesture("clues:thermo", (3, 0), (2, 1), (2, 2)),
        gesture("clues:sandwich", (-1, 3), (1, 3)),
        gesture("clues:ratio", (1, 0), (1, 1)),
        gesture("erase", (1, 1)),
        gesture("grid:0", (0, 1), key="4"),
    )
    puzzle = puzzle.controls.editor(puzzle).configured("clues:anti-king", "true")
    assert list(puzzle.listed) == [
        "cage:10:r1c1,r1c2,r1c3",
        "thermo:r4c1,r3c2,r3c3",
        "sandwich:1:r1c4,r2c4,r3c4,r4c4",
        "anti-king",
    ]
    assert puzzle.givens == {(0, 1): 4}


def test_every_type_can_be_drawn_or_switched_on():
    blank = sudoku()
    editor = blank.controls.editor(blank)
    found = {it.name.split(":")[1] for it in editor.settings() if ":" in it.name}
    for tool in editor.palette().tools:
        for cells in [(0, 0), (0, 1)], [(0, 0), (1, 1)], [(0, 0), (0, 3)]:
            try:
                found |= types_in(after(blank, gesture(tool.name, *cells)))
            except PuzzleError:
                continue
    assert found == set(TYPES)


def test_the_board_shows_a_false_arrow():
    answer = marks_of(["1234", "3412", "2143", "4321"])
    (true,) = invented("arrow-sum", sudoku(), answer, Random(0), 1)
    for clue, clashes in (true, False), ({**true, "cell": "r1c1"}, True):
        controls = (puzzle := sudoku(clue)).controls(puzzle)
        picture, marks = controls.board(Sheet(answer))
        controls.remark(picture, marks)
        assert ("clash" in picture.badges.values()) == clashes
