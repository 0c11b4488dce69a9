"""Pencils in an answer, which are arrows, and on puzz.link, which has borders and tips."""

from itertools import chain
from typing import NamedTuple

from .. import links
from ..kit import ARROWS, Cell, Marks, PuzzleError, areas, cell_name, edge, moved, quoted, sides

TIP_CODES = {"1": "^", "2": "v", "3": "<", "4": ">"}


class Pencil(NamedTuple):
    cells: list[Cell]
    tip: Cell  # where it should be
    way: str


def behind(cell: Cell, way: str) -> Cell:
    return cell[0] - ARROWS[way][0], cell[1] - ARROWS[way][1]


def same_pencil(marks: Marks, one: Cell, other: Cell) -> bool:
    """Whether one of two neighbours points at the other."""
    pairs = (one, other), (other, one)
    return any(moved(a, ARROWS.get(marks.cells[a], (0, 0))) == b for a, b in pairs)


def bodies(marks: Marks) -> list[Pencil]:
    pencils = []
    for way, step in ARROWS.items():
        for cells in areas(marks.holding(way), lambda pair: same_pencil(marks, *pair)):
            pencils.append(Pencil(cells, moved(cells[0 if way in "^<" else -1], step), way))
    return pencils


class PencilMarks(links.Codec):
    def load(self, board: links.Board, lines: links.FileLines) -> None:
        links.Borders().load(board, lines)
        links.Lines().load(board, lines)
        grid, marks = board.grid, board.marks
        tips = {}
        texts = lines.tokens([board.width] * board.height, ".")
        for cell, text, given in zip(grid.cells, texts, chain(*board.data["grid"]), strict=True):
            if (code := text.lstrip("+-.")) and code not in TIP_CODES:
                raise PuzzleError(f"{cell_name(cell)}: {quoted(text)} is no pzprv3 tip")
            if given in ARROWS:
                marks.borders[edge(cell, behind(cell, given))] = True
            if given in ARROWS or code:
                tips[cell] = given if given in ARROWS else TIP_CODES[code]
        room_of = {cell: room for room in marks.regions(grid.cells) for cell in room}
        marks.borders = {}
        for tip, way in tips.items():
            room, (down, right) = room_of.get(behind(tip, way), []), ARROWS[way]
            if not room or room != sorted(grid.ray(tip, (-down, -right))[: len(room)]):
                board.fault([tip], f"the tip at {cell_name(tip)} has no pencil")
            elif room[0] in marks.cells or not tips.keys().isdisjoint(room):
                board.fault(room, f"the pencil at {cell_name(room[0])} has a second tip")
            else:
                marks.cells |= dict.fromkeys(room, way)

    def save(self, board: links.Board) -> list[str]:
        pencils, given = bodies(board.marks), chain(*board.data["grid"])
        code = {tip: str("^v<>".index(way) + 1) for _, tip, way in pencils}
        tips = [
            code.get(at, ".") if it not in ARROWS else "."
            for at, it in zip(board.grid.cells, given, strict=True)
        ]
        rim = {
            edge(it, near)
            for cells, _, _ in pencils
            for it in cells
            for near in sides(it)
            if near not in cells
        }
        borders = ["01"[pair in rim] for pair in board.edges()]
        return [
            *links.spaced(borders, board.edge_widths()),
            *links.Lines().save(board),
            *links.spaced(tips, [board.width] * board.height),
        ]
