"""Playing and setting a puzzle through its controls alone, by trying what the palette offers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from ..companions.controls import ERASE, Controls, Palette, Sheet
from ..companions.gesture import Gesture, Point
from ..model.answer import ON_LINE, Marks
from ..model.errors import PuzzleError
from ..model.grid import Cell
from ..model.puzzle import Puzzle
from .encoding import GenreFault


def _middle(*cells: Cell) -> Point:
    rows, columns = zip(*cells, strict=True)
    return sum(rows) / len(cells) + 0.5, sum(columns) / len(cells) + 0.5


def _tries(
    palette: Palette, paths: Sequence[Sequence[Point]], token: str
) -> Iterator[list[Gesture]]:
    tools = [tool.name for tool in palette.tools if tool.name != ERASE]
    keys = {key.name.lower(): key.name for key in palette.keys}
    if token and keys.keys() >= set(token.lower()):
        yield [
            Gesture(tools[0], paths[0], key=keys[key], follows_digit=at > 0, device="keyboard")
            for at, key in enumerate(token.lower())
        ]
    for times, tool, path in product((1, 2), tools, paths):
        yield [Gesture(tool, path)] * times


def play(puzzle: Puzzle, solution: Marks) -> None:
    """Enter a solution mark by mark. The board must be drawn at each, and must know the end."""
    controls: Controls[Any] = puzzle.controls(puzzle)
    sheet, palette = Sheet(), controls.palette(Marks())
    borders = puzzle.picture(solution).borders - puzzle.picture().borders
    wanted = Marks(solution.cells, solution.lines, solution.borders | dict.fromkeys(borders, True))
    if controls.solution(sheet) and any(token != "." for token in solution.cells.values()):
        raise GenreFault(puzzle, "the controls call the empty board solved")

    def errors(marks: Marks) -> int:
        """The wrong marks, less the right ones."""
        return sum(
            -1 if value == right.get(place, False) else 1
            for made, right in zip(_parts(marks), _parts(wanted), strict=True)
            for place, value in made.items()
        )

    targets = [
        ([[_middle(cell)]], it) for cell, it in solution.cells.items() if it not in (".", ON_LINE)
    ]
    lines = [pair for pair, strands in solution.lines.items() if strands]
    targets += [([[_middle(one), _middle(other)]], "") for one, other in lines]
    targets += [([[_middle(*pair)]], "") for pair in sorted(borders)]
    for paths, token in targets:
        for gestures in _tries(palette, paths, token):
            tried = sheet.copy()
            for gesture in gestures:
                controls.act(tried, gesture)
            if errors(tried.marks) < errors(sheet.marks):
                sheet = tried
                break
    picture, marks = controls.board(sheet)
    controls.remark(picture, marks)
    if "clash" in picture.badges.values():
        raise GenreFault(
            puzzle, "the controls show a clash in the solution", puzzle.answer(solution)
        )
    if controls.solution(sheet) is None:
        raise GenreFault(
            puzzle, "the solution cannot be entered through the controls", puzzle.answer(marks)
        )


def _parts(marks: Marks) -> tuple[dict[Any, Any], ...]:
    return marks.cells, marks.lines, marks.borders


def edit(puzzle: Puzzle) -> None:
    """Every tool, key and setting of set mode gives a puzzle or a refusal, and some change it."""
    editor = puzzle.controls.editor(puzzle)
    palette, changed = editor.palette(), False
    places = [puzzle.grid.cells[0], puzzle.grid.cells[-1], *list(editor.margin())[:1]]
    paths = [[_middle(cell)] for cell in places]
    paths += [_middle((0, 0)), _middle((0, 1))], [_middle((0, 0), (0, 1))]
    gestures = [Gesture(tool.name, path) for tool in palette.tools for path in paths]
    gestures += [
        Gesture(palette.tools[0].name, path, key=key.name)
        for key in palette.keys
        for path in paths[:3]
    ]
    for gesture in gestures:
        with suppress(PuzzleError):
            edited = editor.edit(gesture)
            edited.picture()
            changed |= edited != puzzle
    for setting in editor.settings():
        for value in list(setting.choices)[:2]:
            with suppress(PuzzleError):
                editor.configured(setting.name, value)
    if not changed:
        raise GenreFault(puzzle, "no tool or key of set mode changes it")
