"""Nonogram: a picture, given by the lengths of the shaded runs in each line."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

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
    PuzzleError,
    ShadingPuzzle,
    Text,
    Violation,
    runs,
    shading_for_runs,
    whole_number,
)

NO_CLUE = "?"


def _spelled(lengths: Sequence[int]) -> str:
    return " ".join(map(str, lengths)) or "0"


class Nonogram(ShadingPuzzle):
    genre = "nonogram"
    display_name = "Nonogram"
    aliases = ("picross", "griddler", "paint by numbers")
    inventor = "Non Ishida and Tetsuya Nishio, independently"
    rules = {"runs": "A line's numbers are the lengths of its runs of shaded cells, in order."}
    keys = ("rows", "columns")
    max_side = 200
    link = Link(("nonogram",), ("nonogram",))

    def read(self, fields: Fields) -> None:
        rows, columns = self._read_side(fields, "row"), self._read_side(fields, "column")
        self.grid = Grid(len(rows), len(columns))
        self.tokens = {}
        self.lengths = {
            name: lengths
            for name, lengths in zip(self.grid.lines, rows + columns, strict=True)
            if lengths is not None
        }

    def _read_side(self, fields: Fields, kind: str) -> list[list[int] | None]:
        key = f"{kind}s"
        written = fields[key]
        if not isinstance(written, list | tuple) or not written:
            raise PuzzleError(f"{key}: write a list for each {kind}, like [[1, 2], [], [3]]")
        if len(written) > self.max_side:
            raise PuzzleError(f"{key}: there are {len(written)}, but the limit is {self.max_side}")
        lines: list[list[int] | None] = []
        for number, line in enumerate(written, 1):
            place = f"{key}: {kind} {number}"
            if line == NO_CLUE:
                lines.append(None)
            elif not isinstance(line, list | tuple):
                raise PuzzleError(f'{place}: write a list of lengths like [1, 2], or "?" for none')
            elif len(line) > self.max_side:
                raise PuzzleError(f"{place}: the limit is {self.max_side} runs")
            else:
                lengths = [whole_number(length, place, low=int(len(line) > 1)) for length in line]
                lines.append([] if lengths == [0] else lengths)
        fields.clean[key] = [NO_CLUE if line is None else line for line in lines]
        return lines

    def encode(self, model: Model) -> None:
        lines = {name: (self.grid.lines[name], lengths) for name, lengths in self.lengths.items()}
        shaded = shading_for_runs(model, self.grid, lines.values())
        for name, (cells, lengths) in lines.items():
            rule = model.rule("runs", cells, clue=name, about=name)
            runs(model, rule, [shaded[cell] for cell in cells], lengths)

    def impossibility(self) -> str | None:
        if len(self.lengths) == len(self.grid.lines):
            across, down = (sum(map(sum, self.data[key])) for key in ("rows", "columns"))
            if across != down:
                return f"The rows' numbers add up to {across}, but the columns' to {down}."
        return None

    def check(self, marks: Marks) -> Iterator[Violation]:
        for name, lengths in self.lengths.items():
            cells = self.grid.lines[name]
            drawn = "".join([marks.cells[cell] for cell in cells])
            if (found := [len(run) for run in drawn.split(".") if run]) != lengths:
                text = f"{name} reads {_spelled(found)}, not {_spelled(lengths)}"
                yield Violation("runs", cells, text)

    def _margin(self, name: str) -> list[Cell]:
        """Where a line's numbers are written."""
        row, col = self.grid.lines[name][0]
        offsets = range(-max(len(self.lengths[name]), 1), 0)
        return [(row, offset) if name.startswith("row") else (offset, col) for offset in offsets]

    def clues(self) -> list[Clue]:
        return [
            Clue(name, self._margin(name), f"the {_spelled(lengths)} of {name}")
            for name, lengths in self.lengths.items()
        ]

    def without(self, clues: Iterable[ClueKey]) -> Self:
        dropped = set(clues)
        lines = [
            NO_CLUE if name in dropped else self.lengths.get(name, NO_CLUE)
            for name in self.grid.lines
        ]
        return self.edited(rows=lines[: self.grid.height], columns=lines[self.grid.height :])

    def draw(self, picture: Picture, marks: Marks) -> None:
        super().draw(picture, marks)
        for name, lengths in self.lengths.items():
            picture.add(*map(Text, self._margin(name), _spelled(lengths).split()))
