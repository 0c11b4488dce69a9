"""Chaos Construction: a Sudoku whose regions are left to the solver."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Self

from ..kit import (
    ARROWS,
    TRUE,
    Arrow,
    Cage,
    Cell,
    Clue,
    ClueKey,
    Digits,
    Division,
    Fields,
    Grid,
    Marks,
    Model,
    Picture,
    Puzzle,
    PuzzleError,
    Rule,
    Symbol,
    Text,
    Trail,
    Violation,
    cage,
    cell_name,
    division_faults,
    latin,
    lower_keys,
    numbers,
    plain_arrows,
    quoted,
    regions_by_cell,
    repeats,
    sight_line,
    unknown,
    whole_number,
)

MOST_CLUES = 1000
CLUE_KEYS = {
    "sight": ("cell", "arrows"),
    "same-region-count": ("cell", "cells"),
    "same-region": ("cells",),
    "cage": ("sum", "cells"),
    "arrow-sum": ("cell", "cells"),
    "x-sum": ("sum", "cells"),
}


class ChaosClue(NamedTuple):
    """One entry of `clues`. A type without a `cell` of its own has the first of its `cells`."""

    type: str
    cell: Cell
    cells: tuple[Cell, ...]
    arrows: str
    sum: int

    @classmethod
    def read(cls, entry: object, grid: Grid) -> Self:
        if not isinstance(entry, Mapping):
            raise PuzzleError('write it like { type = "sight", cell = "r1c1", arrows = "v" }')
        table = lower_keys(entry, ("type", "cell", "cells", "arrows", "sum"))
        kind = "-".join(str(table.get("type", "")).lower().replace("_", " ").split())
        if kind not in CLUE_KEYS:
            raise unknown("type", kind, CLUE_KEYS)
        if table.keys() != {"type", *CLUE_KEYS[kind]}:
            raise PuzzleError(f"{kind} takes {' and '.join(CLUE_KEYS[kind])}, and nothing else")
        cells = _read_cells(table["cells"], grid) if "cells" in table else ()
        cell = grid.cell(table["cell"]) if "cell" in table else cells[0]
        if kind == "same-region-count" and cell not in cells:
            raise PuzzleError(f"cells: list {cell_name(cell)} itself among them")
        arrows = _read_arrows(table["arrows"]) if "arrows" in table else ""
        return cls(kind, cell, cells, arrows, whole_number(table.get("sum", 0), "sum"))

    def written(self) -> dict[str, Any]:
        names = {"cell": cell_name(self.cell), "cells": " ".join(map(cell_name, self.cells))}
        values = self._asdict() | names
        return {key: values[key] for key in ("type", *CLUE_KEYS[self.type])}

    @property
    def key(self) -> str:
        return ":".join(str(value).replace(" ", ",") for value in self.written().values())

    @property
    def text(self) -> str:
        total = f" of {self.sum}" if "sum" in CLUE_KEYS[self.type] else ""
        return f"the {self.type} clue{total} at {cell_name(self.cell)}"

    @property
    def places(self) -> list[Cell]:
        return list(dict.fromkeys((self.cell, *self.cells)))


def _read_cells(value: object, grid: Grid) -> tuple[Cell, ...]:
    names = value if isinstance(value, list | tuple) else str(value).replace(",", " ").split()
    cells = tuple(map(grid.cell, names))
    if not cells or len(set(cells)) < len(cells):
        raise PuzzleError('cells: list each cell once, like "r1c1 r1c2"')
    return cells


def _read_arrows(value: object) -> str:
    written = "".join(plain_arrows(str(value)).replace(",", " ").split())
    if not written or not set(written) <= ARROWS.keys():
        raise PuzzleError(f"arrows: write some of ^ > v <, not {quoted(value)}")
    return "".join(way for way in ARROWS if way in written)


class ChaosConstruction(Puzzle):
    genre = "chaos-construction"
    display_name = "Chaos Construction"
    rules = {
        "line": "Every row and column holds each digit once.",
        "region": "The grid divides into connected regions that hold each digit once.",
        "given": "A given digit stays where it is.",
        "sight": "A digit with arrows counts itself and the cells of its region that it sees "
        "along them, each way up to the first border.",
        "same-region-count": "A ringed digit counts those of its listed cells, itself among them, "
        "that lie in its region.",
        "same-region": "The listed cells lie in one region.",
        "cage": "The digits of a cage differ and add up to its sum.",
        "arrow-sum": "The digit at the start of an arrow is the sum of the digits along it.",
        "x-sum": "The first X digits of the listed cells add up to the sum, X being the first.",
    }
    keys = ("grid", "clues")
    token_pattern = r"\.|[1-9][0-9]?"
    token_help = "a number from 1, or ."
    max_side = 16
    finds_regions = True

    def read(self, fields: Fields) -> None:
        super().read(fields)
        side = self.grid.height
        if self.grid.width != side:
            raise PuzzleError(f"grid: it is {side}x{self.grid.width}, but it must be square")
        self.values = range(1, side + 1)
        self.symbols = tuple(map(str, self.values))
        self.givens = numbers(self.tokens)
        for cell, value in self.givens.items():
            if value > side:
                place = cell_name(cell)
                raise PuzzleError(f"grid: {place}: the digits are 1 to {side}, not {value}")
        entries = fields.take("clues", [])
        if not isinstance(entries, list | tuple) or len(entries) > MOST_CLUES:
            raise PuzzleError(f"clues: write a list of at most {MOST_CLUES} tables")
        self.listed: dict[str, ChaosClue] = {}
        for number, entry in enumerate(entries, 1):
            try:
                clue = ChaosClue.read(entry, self.grid)
            except PuzzleError as error:
                raise PuzzleError(f"clues: clue {number}: {error}") from None
            self.listed[clue.key] = clue
        if self.listed:
            fields.clean["clues"] = [clue.written() for clue in self.listed.values()]

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return self.symbols

    def encode(self, model: Model) -> None:
        digit = latin(model, self.grid, self.values, {"line": self.grid.lines}, self.givens)
        division = Division(model, self.grid, self.symbols)
        for key, clue in self.listed.items():
            rule = model.rule(clue.type, clue.places, key, clue.text)
            self._state(model, rule, clue, digit, division)

    def _state(
        self, model: Model, rule: Rule, clue: ChaosClue, digit: Digits, division: Division
    ) -> None:
        own = digit[clue.cell]
        mates = [division.same(clue.cell, cell) for cell in clue.cells]

        def terms(cells: Iterable[Cell]) -> list[tuple[int, int]]:
            return [(literal, value) for cell in cells for value, literal in digit[cell].items()]

        def is_sum_of(parts: Iterable[tuple[int, int]]) -> None:
            rule.sum([*((literal, -value) for value, literal in own.items()), *parts], 0, 0)

        match clue.type:
            case "sight":
                seen = [TRUE]
                for way in clue.arrows:
                    ray = self.grid.ray(clue.cell, ARROWS[way])
                    seen += sight_line(model, (division.same(clue.cell, far) for far in ray))
                is_sum_of((literal, 1) for literal in seen)
            case "same-region-count":
                is_sum_of((literal, 1) for literal in mates)
            case "same-region":
                rule.clauses += [(literal,) for literal in mates]
            case "cage":
                cage(model, rule, digit, clue.cells, clue.sum)
            case "arrow-sum":
                is_sum_of(terms(clue.cells))
            case "x-sum":
                for count, literal in own.items():
                    if count > len(clue.cells):
                        rule.clause(-literal)
                    else:
                        rule.sum(terms(clue.cells[:count]), clue.sum, clue.sum, when=(literal,))

    def check(self, marks: Marks) -> Iterator[Violation]:
        digit = {cell: int(token) for cell, token in marks.cells.items()}
        regions = regions_by_cell(marks, self.symbols)
        for cell, value in self.givens.items():
            if digit[cell] != value:
                yield Violation("given", [cell], f"{cell_name(cell)} must hold its given {value}")
        yield from repeats("line", marks, self.grid.lines)
        yield from division_faults(marks, self.symbols)
        for clue in self.listed.values():
            if not self._is_met(clue, digit, regions[clue.cell]):
                yield Violation(clue.type, clue.places, f"{clue.text} is not met")

    def _is_met(self, clue: ChaosClue, digit: Mapping[Cell, int], region: Collection[Cell]) -> bool:
        own, held = digit[clue.cell], [digit[cell] for cell in clue.cells]
        match clue.type:
            case "sight":
                rays = (self.grid.ray(clue.cell, ARROWS[way]) for way in clue.arrows)
                insides = ([*(cell in region for cell in ray), False] for ray in rays)
                return own == 1 + sum(inside.index(False) for inside in insides)
            case "same-region-count":
                return own == sum(cell in region for cell in clue.cells)
            case "same-region":
                return all(cell in region for cell in clue.cells)
            case "cage":
                return sum(held) == clue.sum and len(set(held)) == len(held)
            case "arrow-sum":
                return own == sum(held)
        return own <= len(held) and sum(held[:own]) == clue.sum

    def clues(self) -> list[Clue]:
        listed = [Clue(key, clue.places, clue.text) for key, clue in self.listed.items()]
        return super().clues() + listed

    def without(self, clues: Iterable[ClueKey]) -> Self:
        gone = set(clues)
        kept = [clue.written() for key, clue in self.listed.items() if key not in gone]
        return super().without(gone).edited(clues=kept)

    def draw(self, picture: Picture, marks: Marks) -> None:
        super().draw(picture, marks)
        if len(marks.borders) < len(self.grid.edges):
            picture.crosses.update(pair for pair, drawn in marks.borders.items() if not drawn)
        for clue in self.listed.values():
            if clue.type == "sight":
                picture.add(*(Arrow(clue.cell, way) for way in clue.arrows))
            elif clue.type == "cage":
                picture.add(Cage(clue.cells, str(clue.sum)))
            elif clue.type == "arrow-sum":
                picture.add(Trail(clue.places))
            elif clue.type == "same-region-count":
                picture.add(Symbol(clue.cell, "ring", "o", given=True))
            if clue.type == "x-sum" and (place := self._before_line(clue.cells)):
                picture.add(Text(place, str(clue.sum)))
            elif not self._drawing_says_all(clue):
                picture.legend.append(" ".join(map(str, clue.written().values())))

    def _before_line(self, cells: tuple[Cell, ...]) -> Cell | None:
        """The place in the margin from which a whole row or column is read in this order."""
        for down, right in ARROWS.values():
            place = cells[0][0] - down, cells[0][1] - right
            if place not in self.grid and tuple(self.grid.ray(place, (down, right))) == cells:
                return place
        return None

    def _drawing_says_all(self, clue: ChaosClue) -> bool:
        if clue.type == "same-region-count":
            return set(clue.cells) == {clue.cell, *self.grid.touching(clue.cell)}
        return clue.type in ("sight", "cage", "arrow-sum")
