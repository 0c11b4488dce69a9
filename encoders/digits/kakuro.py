"""Kakuro: a crossword of digits, whose clues are sums.

The grid is that of the answer. The file's top row and left column are its row and column -1.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, Self

from ..kit import (
    Cell,
    Clue,
    ClueKey,
    Fields,
    Grid,
    Link,
    Marks,
    Model,
    Picture,
    Puzzle,
    PuzzleError,
    Symbol,
    Text,
    Violation,
    all_different,
    cage,
    cage_options,
    cell_name,
    digits,
    moved,
    quoted,
    repeats,
)

WHITE, BLOCK = ".", "#"
DIGITS = range(1, 10)
DIGIT_TOKENS = tuple(map(str, DIGITS))
WAYS = {"down": (1, 0), "across": (0, 1)}


class Run(NamedTuple):
    """The white cells that follow a block, and their sum if it gives one."""

    block: Cell
    way: str
    cells: list[Cell]
    total: int | None
    key: str
    name: str


class Kakuro(Puzzle):
    genre = "kakuro"
    display_name = "Kakuro"
    aliases = ("cross sums",)
    inventor = "Jacob E. Funk"
    rules = {
        "repeat": "White cells hold digits from 1 to 9, and no run of them repeats a digit.",
        "sum": "A clue is the sum of the different digits in the run that follows it.",
    }
    words = {".": "a block"}
    max_side = 200
    link = Link(("kakuro",), ("kakuro",))

    @classmethod
    def token(cls, text: str) -> str:
        if text in (WHITE, BLOCK):
            return text
        sums = re.fullmatch(r"(?:([0-9]{1,3})|\?)?[/\\](?:([0-9]{1,3})|\?)?", text)
        if not sums:
            raise PuzzleError(
                f"{quoted(text)} is no cell of {cls.genre}: "
                "write ., # or the sums down/across, like 16/7, 16/ or /7"
            )
        token = "/".join(str(int(total)) if total else "" for total in sums.groups())
        return BLOCK if token == "/" else token

    def read(self, fields: Fields) -> None:
        super().read(fields)
        if min(self.grid.height, self.grid.width) < 2:
            raise PuzzleError("grid: it needs more than its top row and left column of clues")
        for cell in self.grid.rows[0] + self.grid.columns[0]:
            if self.tokens[cell] == WHITE:
                raise PuzzleError(
                    f"grid: {cell_name(cell)}: the top row and left column hold only # and sums"
                )
        self.grid = Grid(self.grid.height - 1, self.grid.width - 1)
        self.tokens = {(row - 1, col - 1): token for (row, col), token in self.tokens.items()}
        self.whites = {cell for cell, token in self.tokens.items() if token == WHITE}
        self.runs = list(self._runs())
        self.sums = [(run, run.total) for run in self.runs if run.total is not None]

    def _runs(self) -> Iterator[Run]:
        for block, token in self.tokens.items():
            if token == WHITE:
                continue
            totals = ("", "") if token == BLOCK else token.split("/")
            for (way, step), total in zip(WAYS.items(), totals, strict=True):
                cells = []
                first = cell = moved(block, step)
                while cell in self.whites:
                    cells.append(cell)
                    cell = moved(cell, step)
                if cells or total:
                    start = cell_name(first)
                    name = f"the run {way} from {start}"
                    yield Run(
                        block, way, cells, int(total) if total else None, f"{start}:{way}", name
                    )

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return DIGIT_TOKENS if cell in self.whites else (".",)

    def encode(self, model: Model) -> None:
        cages = [(run.cells, total) for run, total in self.sums]
        digit = digits(model, self.grid, cage_options(model, self.whites, DIGITS, cages))
        all_different(model, "repeat", digit, {run.name: run.cells for run in self.runs})
        for run, total in self.sums:
            rule = model.rule("sum", run.cells, clue=run.key, about=run.name)
            cage(model, rule, digit, run.cells, total)

    def impossibility(self) -> str | None:
        for run in self.runs:
            if len(run.cells) > len(DIGITS):
                return f"There are 9 digits, but {run.name} has {len(run.cells)} cells."
        if len(self.sums) == len(self.runs):
            down, across = (sum(n for run, n in self.sums if run.way == way) for way in WAYS)
            if down != across:
                return f"The sums down add up to {down}, but the sums across to {across}."
        return None

    def check(self, marks: Marks) -> Iterator[Violation]:
        yield from repeats("repeat", marks, {run.name: run.cells for run in self.runs})
        for run, total in self.sums:
            if (found := sum([int(marks.cells[cell]) for cell in run.cells])) != total:
                yield Violation("sum", run.cells, f"{run.name} adds up to {found}, not {total}")

    def clues(self) -> list[Clue]:
        return [
            Clue(run.key, (run.block,), f"the {total} for {run.name}") for run, total in self.sums
        ]

    def without(self, clues: Iterable[ClueKey]) -> Self:
        dropped = set(clues)
        kept = {(run.block, run.way): total for run, total in self.sums if run.key not in dropped}
        return self.with_tokens(
            {
                run.block: "/".join(str(kept.get((run.block, way), "")) for way in WAYS)
                for run, _ in self.sums
            }
        )

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.fill(self.tokens.keys() - self.whites, "wall")
        for block in dict.fromkeys(run.block for run, _ in self.sums):
            picture.add(Symbol(block, "diagonal", "\\", given=True))
        for run, total in self.sums:
            down = run.way == "down"
            picture.add(Text(run.block, str(total), spot="lower-left" if down else "upper-right"))
        for cell in sorted(self.whites.intersection(marks.cells)):
            picture.add(Text(cell, marks.cells[cell], given=False))
