"""Between marks on a grid and the tokens in which answers are written."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, compress, filterfalse
from operator import contains, not_
from typing import ClassVar, Protocol

from .answer import ON_LINE, UNSETTLED, Answer, Marks, Rows, Violation, as_rows, by_cell
from .errors import PuzzleError, quoted
from .grid import Cell, Grid, cell_name, edge, region_label


class Notated(Protocol):
    """What a puzzle says of how its answers are written."""

    genre: ClassVar[str]
    draws_lines: ClassVar[bool]
    finds_regions: ClassVar[bool]
    grid: Grid

    def answer_tokens(self, cell: Cell) -> Collection[str]: ...

    def in_region(self, token: str) -> bool: ...

    def answer(self, marks: Marks) -> Answer: ...

    def marks(self, answer: Answer) -> Marks: ...


def write(puzzle: Notated, marks: Marks) -> Answer:
    grid = puzzle.grid
    tokens = dict(marks.cells)
    if puzzle.draws_lines:
        exits = marks.all_exits()
        tokens |= {cell: exits.get(cell, "") for cell, it in tokens.items() if it == ON_LINE}
        for pair in filterfalse(marks.lines.__contains__, grid.edges):
            tokens |= {cell: UNSETTLED for cell in pair if marks.cells.get(cell) == ON_LINE}
    regions = _write_regions(puzzle, marks) if puzzle.finds_regions else None
    return Answer(as_rows(grid, tokens, UNSETTLED), regions)


def _write_regions(puzzle: Notated, marks: Marks) -> Rows:
    """Letters for the regions whose whole outline is known."""
    grid = puzzle.grid
    labels = {cell: "." for cell, token in marks.cells.items() if not puzzle.in_region(token)}
    closed = [
        region
        for region in marks.regions(set(grid.cells) - labels.keys())
        if (len(region) > 1 or region[0] in marks.cells)
        and all(
            edge(cell, near) in marks.borders for cell in region for near in grid.neighbours(cell)
        )
    ]
    for index, region in enumerate(closed):
        labels.update(dict.fromkeys(region, region_label(index)))
    return as_rows(grid, labels, UNSETTLED)


def read(puzzle: Notated, answer: Answer) -> Marks:
    marks = Marks(cells_of(puzzle, answer.grid, "grid"))
    if puzzle.draws_lines:
        # Where two cells disagree the upper or left one counts, and `misspellings` objects.
        east, south = _strands(answer.grid, "E"), _strands(zip(*answer.grid, strict=True), "S")
        strands = chain(*[line[:-1] for line in east + south])
        marks.lines = dict(zip(puzzle.grid.edges, strands, strict=True))
        on_line = compress(marks.cells, map(_is_exits, marks.cells.values()))
        marks.cells.update(dict.fromkeys(on_line, ON_LINE))
    if puzzle.finds_regions:
        label = cells_of(puzzle, answer.regions, "regions")
        marks.borders = {
            (one, other): label[one] != label[other] or label[one] == "."
            for one, other in puzzle.grid.edges
        }
    return marks


def spelled_out(puzzle: Notated, marks: Marks) -> Marks:
    """A whole solution in answer tokens, where its model let one mark stand for several."""
    if all(token in puzzle.answer_tokens(cell) for cell, token in marks.cells.items()):
        return marks
    return puzzle.marks(puzzle.answer(marks))


def cells_of(puzzle: Notated, rows: Rows | None, part: str) -> dict[Cell, str]:
    """One part of an answer by cell, if it has the puzzle's shape."""
    if rows is None:
        raise PuzzleError(f'an answer to {puzzle.genre} needs "{part}"')
    height, width = puzzle.grid.height, puzzle.grid.width
    if len(rows) != height or any(len(row) != width for row in rows):
        raise PuzzleError(f'the answer\'s "{part}" must have {height} rows of {width} tokens')
    return dict(zip(puzzle.grid.cells, chain(*rows), strict=True))


@lru_cache(maxsize=256)
def _is_exits(token: str) -> bool:
    return bool(token) and not token.strip("NESW")


def _strands(lines: Iterable[Sequence[str]], way: str) -> list[list[int]]:
    """How many strands leave each cell of some rows or columns by a compass letter."""
    lines = list(lines)
    count = {token: token.count(way) * _is_exits(token) for token in set(chain(*lines))}
    return [[*map(count.__getitem__, line)] for line in lines]


def _exits_meet(rows: Rows) -> bool:
    """Whether every exit is met by one of the next cell's."""
    return all(
        [0, *onward] == [*back, 0]
        for lines, ways in ((rows, "EW"), (list(zip(*rows, strict=True)), "SN"))
        for onward, back in zip(*(_strands(lines, way) for way in ways), strict=True)
    )


def misspellings(
    puzzle: Notated, answer: Answer, marks: Marks, doubtful: Collection[Cell] | None = None
) -> Iterator[Violation]:
    """Whatever in an answer is no drawing on this grid at all."""
    held = marks.cells if doubtful is None else {cell: marks.cells[cell] for cell in doubtful}
    fitting = map(contains, map(puzzle.answer_tokens, held), held.values())
    for cell in compress(held, map(not_, fitting)):
        written = quoted(answer.grid[cell[0]][cell[1]])
        yield Violation("answer", [cell], f"{cell_name(cell)} cannot hold {written}")
    if puzzle.draws_lines and (ON_LINE in chain(*answer.grid) or not _exits_meet(answer.grid)):
        leaving = marks.all_exits()
        for cell, token in by_cell(answer.grid).items():
            exits = token if marks.cells[cell] == ON_LINE else ""
            drawn = leaving.get(cell, "")
            if exits != drawn and sorted(exits) != sorted(drawn):
                text = f"the exits of {cell_name(cell)} do not match its neighbours'"
                yield Violation("answer", [cell], text)
    if puzzle.finds_regions and answer.regions:
        yield from _mislabellings(puzzle, by_cell(answer.regions), marks)


def _mislabellings(
    puzzle: Notated, labels: Mapping[Cell, str], marks: Marks
) -> Iterator[Violation]:
    for cell, label in labels.items():
        if (label != ".") != puzzle.in_region(marks.cells[cell]):
            wanted = "a region" if label == "." else "no region"
            yield Violation("answer", [cell], f"{cell_name(cell)} must be in {wanted}")
    seen = set()
    for area in marks.regions(cell for cell, label in labels.items() if label != "."):
        label = labels[area[0]]
        if label in seen:
            yield Violation("answer", area, f"region {quoted(label)} is not connected")
        seen.add(label)
