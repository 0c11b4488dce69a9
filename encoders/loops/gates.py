"""Slalom's gates: each is passed once, and numbers tell their order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ..kit import (
    ARROWS,
    FALSE,
    ON_LINE,
    Cell,
    ClueKey,
    Grid,
    Rule,
    Violation,
    cell_name,
    counted,
    moved,
)
from ..parts import Board, ClueLaw, Encoding, Genre, Law
from .walks import circuit

START, BLACK, UPRIGHT, LEVEL = "o", "#", "i", "-"
THROUGH = {UPRIGHT: "EW", LEVEL: "NS"}  # the exits of a gate's cell on the loop
ENDS = {UPRIGHT: "^v", LEVEL: "<>"}  # the ways in which a gate runs


class Gate(NamedTuple):
    token: str
    cells: tuple[Cell, ...]


def gates_of(grid: Grid, tokens: Mapping[Cell, str]) -> list[Gate]:
    """In reading order of their first cells."""
    runs = [
        Gate(token, tuple(run))
        for wanted, lines in ((UPRIGHT, grid.columns), (LEVEL, grid.rows))
        for line in lines
        for token, run in groupby(line, tokens.__getitem__)
        if token == wanted
    ]
    return sorted(runs, key=lambda gate: gate.cells)


def _gates(view: Board | Encoding) -> list[Gate]:
    return view.once(Gate, lambda: gates_of(view.grid, view.puzzle.tokens))


def meant(gates: Iterable[Gate], cell: Cell, arrows: Iterable[str]) -> dict[Gate, str]:
    """The gates that end at a black cell in some directions, each with its arrow."""
    ahead = {arrow: moved(cell, ARROWS[arrow]) for arrow in arrows}
    return {
        gate: arrow
        for gate in gates
        for arrow in ENDS[gate.token]
        if ahead.get(arrow) in gate.cells
    }


def number_and_arrows(token: str) -> tuple[int, str]:
    """A number with no arrow may mean any gate that ends at it."""
    return (int(token[:-1]), token[-1]) if token[-1] in ARROWS else (int(token), "".join(ARROWS))


def start_of(puzzle: Genre) -> list[Cell]:
    return [cell for cell, token in puzzle.given["grid"].items() if token == START]


class Passages(Law):
    says = {
        "start": "The loop starts and finishes at the circle, and keeps out of black cells.",
        "gate": "It goes straight through every gate, a dashed line, exactly once.",
    }

    def encode(self, encoding: Encoding) -> None:
        start = start_of(encoding.puzzle)
        encoding.rule("start", start).clause(*(encoding.holds(cell, ON_LINE) for cell in start))
        for token, cells in _gates(encoding):
            rule = encoding.rule("gate", cells, about=f"the gate at {cell_name(cells[0])}")
            along = [way for way in "NESW" if way not in THROUGH[token]]
            rule.clauses += [(-encoding.line(cell, way),) for cell in cells for way in along]
            rule.exactly(1, [encoding.holds(cell, ON_LINE) for cell in cells])

    def faults(self, board: Board) -> Iterator[Violation]:
        if not any(map(board.exits, start := start_of(board.puzzle))):
            yield Violation("start", start, "the loop does not visit a circle to start from")
        for token, cells in _gates(board):
            passes = [board.exits(cell) for cell in cells if board.exits(cell)]
            if passes != [THROUGH[token]]:
                how = "with a turn" if len(passes) == 1 else counted(len(passes), "time")
                yield Violation("gate", cells, f"the gate at {cell_name(cells[0])} is passed {how}")


class Order(ClueLaw):
    says = {
        "order": "A number tells when a gate that ends at its cell is passed, the first being 1. "
        "An arrow shows which gate is meant."
    }

    def scope(self, puzzle: Genre, cell: Cell) -> list[Cell]:
        return [cell, *(it for it in puzzle.grid.neighbours(cell) if puzzle.tokens[it] in ENDS)]

    def _passed(self, board: Board) -> list[Gate]:
        """The gates in turn, going round in the direction that suits more of the numbers."""
        gate_at = {cell: gate for gate in _gates(board) for cell in gate.cells}
        route = [cell for start in start_of(board.puzzle) for cell in circuit(board.marks, start)]
        passed = [gate_at[cell] for cell in route if cell in gate_at]
        told = self.told(board.puzzle)
        return max(passed, passed[::-1], key=lambda it: sum(_fits(it, *clue) for clue in told))

    def shows(self, board: Board, cell: Cell) -> str | None:
        passed = board.once(self, lambda: self._passed(board))
        numbers = (
            f"{passed.index(it) + 1}{way}" for it, way in meant(passed, cell, ARROWS).items()
        )
        return next(numbers, None)

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return _fits(board.once(self, lambda: self._passed(board)), cell, token)

    def true_clues(self, board: Board) -> Iterator[tuple[ClueKey, str]]:
        """Setters number only some gates, and leave the numbers in even if they are spare."""
        return (it for it in super().true_clues(board) if int(it[1][:-1]) % 3 == 2)

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        turns = encoding.once(self, lambda: self._turns(encoding))
        number, arrows = number_and_arrows(token)
        rule.clause(*(turns[gate].get(number, FALSE) for gate in meant(turns, cell, arrows)))

    def _turns(self, encoding: Encoding) -> dict[Gate, dict[int, int]]:
        """For each gate, a literal for each turn at which it may be passed.

        Each stretch between gates carries, in binary, how many were passed before it. The last
        stretch is also the first, so the count goes back to 0 there.
        """
        model, gates, rule = encoding.model, _gates(encoding), encoding.rule(self.name)
        numbers = range(1, len(gates) + 1)
        turns = {gate: model.new_for(numbers) for gate in gates}

        def count() -> list[int]:
            return [model.new() for _ in range((len(gates) - 1).bit_length())]

        def equal(one: Sequence[int], other: Sequence[int], when: int) -> None:
            for a, b in zip(one, other, strict=True):
                rule.clauses += (-when, -a, b), (-when, a, -b)

        def spell(bits: Sequence[int], value: int, *unless: int) -> None:
            rule.clauses += [
                (it if value >> at & 1 else -it, *unless) for at, it in enumerate(bits)
            ]

        # Towards the north or west, and towards the south or east: they differ only in a gate.
        sides = {cell: (count(),) * 2 for cell in encoding.holding(ON_LINE)}
        for gate, turn in turns.items():
            model.deadline.check()
            near, far, before, after, is_forwards = count(), count(), count(), count(), model.new()
            sides |= dict.fromkeys(gate.cells, (near, far))
            for way_in, way_out, when in (near, far, is_forwards), (far, near, -is_forwards):
                equal(way_in, before, when)
                equal(way_out, after, when)
            rule.exactly(1, turn.values())
            for number, literal in turn.items():
                spell(before, number - 1, -literal)
                spell(after, number % len(gates), -literal)
        for number in numbers:
            rule.exactly(1, [turn[number] for turn in turns.values()])
        for (one, other), strands in model.lines.items():
            for line in strands:
                equal(sides[one][1], sides[other][0], line)
        for start in start_of(encoding.puzzle):
            spell(sides[start][0], 0)
        return turns


def _fits(passed: Sequence[Gate], cell: Cell, token: str) -> bool:
    number, arrows = number_and_arrows(token)
    return bool(meant(passed[number - 1 : number], cell, arrows))
