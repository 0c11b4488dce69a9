"""Icebarn: one path from IN to OUT, which slides straight over ice and may cross itself there."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from random import Random
from typing import Any

from ...model.constraints import Connected
from ...model.grid import OPPOSITE
from ...model.picture import Stroke
from ...model.places import Place, between, cells_at
from ..kit import (
    COMPASS,
    FALSE,
    ON_LINE,
    TRUE,
    Cell,
    Marks,
    Picture,
    Rule,
    Violation,
    areas,
    cell_name,
    moved,
    sides,
)
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Law, Lines, Mark
from ..parts.directed import arcs_of, stray_faults
from ..parts.layers import Keys
from .gates import BACKWARD, FORWARD, IN, OUT, EdgeArrows, Gates, gate
from .icebarn_link import LINK

ICE = "i"
ICE_SHARE = 0.4  # of a new grid


class Barns(Cells):
    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        """Small rectangles, which share no side."""
        grid, ice = puzzle.grid, set[Cell]()
        images = {cell: orbit for orbit in orbits for cell in orbit}
        for corner in rng.sample(grid.cells, len(grid.cells)):
            steps = product(range(rng.randint(1, 3)), range(rng.randint(1, 3)))
            barn = {it for step in steps for it in images.get(moved(corner, step), ())}
            is_apart = ice.isdisjoint(near for cell in barn for near in (cell, *sides(cell)))
            ends = {0, grid.height - 1}, {0, grid.width - 1}
            in_corner = not barn.isdisjoint(product(*ends))
            if is_apart and not in_corner and len(ice) < ICE_SHARE * len(grid.cells):
                ice |= barn
        return self.spelled(grid, dict.fromkeys(ice, ICE))


def _route(board: Board) -> list[Cell]:
    """The cells from IN on, for as long as the way is clear. The last is OUT if all is well."""
    puzzle, gates = board.puzzle, (gate(board.puzzle, IN), gate(board.puzzle, OUT))
    if not (gates[0] and gates[1]):
        return []
    outwards = [(it.cell, OPPOSITE[it.inwards]) for it in gates if it]
    cells, way = [gates[0].place, gates[0].cell], gates[0].inwards
    while (cell := cells[-1]) in board.grid:
        exits = board.exits(cell) + "".join(out for at, out in outwards if at == cell)
        if cell not in puzzle.given["grid"]:
            way = exits.replace(OPPOSITE[way], "")
        if len(way) != 1 or way not in exits:
            break
        cells.append(moved(cell, COMPASS[way]))
    return cells


class Route(Lines):
    says = {
        "path": "One path leads from IN to OUT, and does not branch.",
        "ice": "The path goes straight on over ice, and may cross itself only there.",
    }
    task, noun = "Draw a path from IN to OUT through the centres of cells.", "path"

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        model, puzzle, arcs = encoding.model, encoding.puzzle, arcs_of(encoding)
        start, goal, ice = gate(puzzle, IN), gate(puzzle, OUT), puzzle.given["grid"]
        if not (start and goal):
            return encoding.rule("path").clause(FALSE)

        def node(cell: Cell, way: str) -> tuple[Cell, bool]:
            return cell, cell in ice and way in "NS"  # two lanes cross on ice

        nodes = {}
        for cell in encoding.grid.cells:
            into = {
                way: TRUE if start[1:] == (cell, way) else arcs.into(cell, way) for way in COMPASS
            }
            out = {
                way: TRUE if goal[1:] == (cell, OPPOSITE[way]) else arcs.out(cell, way)
                for way in COMPASS
            }
            for ways in ("NS", "EW") if cell in ice else ("NESW",):
                nodes[node(cell, ways[0])] = used = model.any_of(into[way] for way in ways)
                for literals in into, out:
                    rule = encoding.rule("ice" if cell in ice else "path", (cell,))
                    rule.exactly(1, [-used, *(literals[way] for way in ways)])
        lanes = {pair: "E" if pair[0][0] == pair[1][0] else "S" for pair in model.lines}
        links = {(node(a, it), node(b, it)): model.lines[a, b][0] for (a, b), it in lanes.items()}
        roots = {node(start.cell, start.inwards): TRUE}
        return encoding.rule("path").records.append(Connected(nodes, links, roots))

    def faults(self, board: Board) -> Iterator[Violation]:
        yield from super().faults(board)
        cells, goal = _route(board), gate(board.puzzle, OUT)
        if not (cells and goal):
            yield Violation("path", [], "there must be one IN and one OUT")
        elif (last := cells[-1]) != goal.place:
            is_ice = last in board.puzzle.given["grid"]
            fault = "does not slide on" if is_ice else "ends or forks"
            text = f"the path {fault} at {cell_name(last)}"
            yield Violation("ice" if is_ice else "path", [last], text)
        else:
            yield from stray_faults("path", board, [cells])

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        picture.outline(puzzle.given["grid"])
        super().draw(puzzle, picture, marks)
        for it in filter(None, (gate(puzzle, IN), gate(puzzle, OUT))):
            if marks.exits(it.cell):
                ends = between(it.place, it.cell), it.cell
                picture.add(Stroke(ends, paint="red", width=0.105))


class EveryBarn(Law):
    says = {"barn": "The path enters every connected area of ice."}

    def encode(self, encoding: Encoding) -> None:
        start = gate(encoding.puzzle, IN)
        for barn in areas(encoding.puzzle.given["grid"]):
            if not start or start.cell not in barn:
                encoding.rule(self.name, barn).clause(*[encoding.holds(it, ON_LINE) for it in barn])

    def faults(self, board: Board) -> Iterator[Violation]:
        entered = board.holding(ON_LINE).union(_route(board))
        for barn in filter(entered.isdisjoint, areas(board.puzzle.given["grid"])):
            yield Violation(self.name, barn, f"the path misses the ice at {cell_name(barn[0])}")


class Followed(ClueLaw):
    says = {"arrow": "The path follows every arrow."}
    on = "arrows"

    def shows(self, board: Board, place: Place) -> str | None:
        def passed() -> dict[Place, str]:
            steps = pairwise(_route(board))
            return {between(a, b): FORWARD if a < b else BACKWARD for a, b in steps}

        return board.once("passed", passed).get(place)

    def demand(self, encoding: Encoding, rule: Rule, place: Place, token: str) -> None:
        one, other = cells_at(place)
        way, arcs = "E" if one[0] == other[0] else "S", arcs_of(encoding)
        rule.clause(arcs.out(one, way) if token == FORWARD else arcs.out(other, OPPOSITE[way]))

    def fault(self, board: Board, place: Any) -> str:
        return "is passed the wrong way" if self.shows(board, place) else "is not on the path"


class Icebarn(Genre):
    """The margins' lists hold "in" and "out". An arrow leads from cell to cell: "r1c2-r1c1"."""

    genre, display_name, inventor = "icebarn", "Icebarn", "Nikoli"
    gives = Barns(Mark(ICE, "sheet of ice", fill="ice", leaves=None)), Gates(), EdgeArrows()
    finds = Route()
    sheet = EveryBarn(), Followed()
    usual_side = 8
    link = LINK

    def impossibility(self) -> str | None:
        is_open = gate(self, IN) and gate(self, OUT)
        return None if is_open else "The margin must have exactly one IN and one OUT."
