"""Aquarium: fill tanks with water, to the totals of the rows and columns."""

from collections.abc import Iterator
from itertools import pairwise, product

from .. import links
from ..kit import Cell, Marks, Picture, Violation, cell_name
from ..parts import Board, Count, Encoding, Genre, Law, Margins, Number, Option, Rooms, Shading
from .laws import doorways, pieces

TOTALS = links.Outside("top", "left")


class Water(Shading):
    task = "Shade the cells that hold water."

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        picture.fill(marks.holding("#"), "ice")
        puzzle.draw_unshaded(picture, marks)


class FindsItsLevel(Law):
    says = {"water": "Water fills every cell that it can flow to without rising above its surface."}

    def basins(self, puzzle: Genre, cells: set[Cell]) -> list[list[Cell]]:
        """The groups that water fills together, among a tank's cells from some row down."""
        return pieces(puzzle, cells)

    def encode(self, encoding: Encoding) -> None:
        wet = encoding.holding("#")
        for tank in encoding.puzzle.rooms.values():
            for level in sorted({row for row, _ in tank}):
                for basin in self.basins(encoding.puzzle, {it for it in tank if it[0] >= level}):
                    surface = [cell for cell in basin if cell[0] == level]
                    below = [cell for cell in basin if cell[0] == level + 1]
                    for one, other in pairwise(surface):
                        rule = encoding.rule(self.name, (one, other))
                        rule.clauses += (-wet[one], wet[other]), (wet[one], -wet[other])
                    for upper, lower in product(surface[:1], below):
                        encoding.rule(self.name, (upper, lower)).clause(-wet[upper], wet[lower])

    def spills(self, board: Board) -> Iterator[Cell]:
        for pool in pieces(board.puzzle, board.holding("#")):
            rim = {near for cell in pool for near in doorways(board.puzzle, cell)}
            yield from (cell for cell in sorted(rim.difference(pool)) if cell[0] >= pool[0][0])

    def faults(self, board: Board) -> Iterator[Violation]:
        for cell in self.spills(board):
            yield Violation(self.name, [cell], f"water would fill {cell_name(cell)}")


class OneLevel(FindsItsLevel):
    says = {"level": "A tank is full up to one level, across its whole width."}

    def basins(self, puzzle: Genre, cells: set[Cell]) -> list[list[Cell]]:
        return [sorted(cells)]

    def spills(self, board: Board) -> Iterator[Cell]:
        for tank in board.puzzle.rooms.values():
            if wet := board.holding("#").intersection(tank):
                yield from (cell for cell in tank if cell not in wet and cell[0] >= min(wet)[0])


class Aquarium(Genre):
    """`grid` holds the tanks' labels."""

    genre, display_name, inventor = "aquarium", "Aquarium", "Naoki Inaba"
    gives = (
        Rooms("grid", sizes=(3, 7)),
        Margins(Number(), sides=("top", "left")),
        Option("one_level", "each tank has one level"),
    )
    finds = Water()
    sheet = (
        Count("#", on="margins", number="A number counts the water cells in its row or column."),
        FindsItsLevel().when("one_level", False),
        OneLevel().when("one_level"),
    )
    usual_side = 8
    link = links.Link(
        ("aquarium",),
        (links.Rooms("grid", since=0), links.Slash(), TOTALS),
        file=(links.Rooms("grid", since=0), links.Framed(TOTALS, links.Shaded())),
        flags={"r": "one_level"},
    )
