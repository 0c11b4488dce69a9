"""A player's marks in a pzprv3 file. A file may end before them, and they are never clues."""

import re
from collections.abc import Callable, Mapping
from itertools import chain, product

from ...model.errors import PuzzleError, quoted
from ...model.grid import Cell, cell_name, edge_name
from .board import Board, Codec, FileLines, spaced
from .codes import EMPTY
from .rooms import Walls, load_edges
from .slots import Cells, Outside

_NOTES = (EMPTY, "+", "-", "=", "%", "c", "")  # dots, crosses and ticks, which decide nothing


class Entries(Codec):
    """A mark in some cells: `marks` has the answer token for each of the file's texts.

    `given` takes a token of `grid`, and gives the mark that it stands for by itself, if any.
    """

    def __init__(
        self,
        marks: Mapping[str, str],
        given: Callable[[str], str | None] | None = None,
        blank: str = EMPTY,
        numbers: bool = False,  # any other number stands for itself
    ) -> None:
        self._marks, self._given, self.blank, self._numbers = marks, given, blank, numbers

    def _givens(self, board: Board) -> dict[Cell, str]:
        if self._given is None:
            return {}
        rows = [row[-board.width :] for row in board.data.get("grid", ())[-board.height :]]
        marks = zip(board.grid.cells, map(self._given, chain(*rows)), strict=False)
        return {cell: mark for cell, mark in marks if mark}

    def put_texts(self, board: Board, texts: list[str]) -> None:
        for index, written in enumerate(texts):
            cell, text = divmod(index, board.width), written.partition("[")[0]  # pencil marks
            if text in self._marks:
                board.marks.cells[cell] = self._marks[text]
            elif self._numbers and re.fullmatch("[0-9]{1,9}", text):
                board.marks.cells[cell] = text
            elif text != self.blank and text not in _NOTES:
                raise PuzzleError(f"{cell_name(cell)}: {quoted(written)} is no pzprv3 cell")
        board.marks.cells.update(self._givens(board))

    def texts(self, board: Board) -> list[str]:
        text_of = {mark: text for text, mark in reversed([*self._marks.items()])}
        givens = self._givens(board)
        marks = ["" if it in givens else board.marks.cells.get(it, "") for it in board.grid.cells]
        return [
            text_of.get(mark, mark if self._numbers and mark.isdecimal() else self.blank)
            for mark in marks
        ]

    def load(self, board: Board, lines: FileLines) -> None:
        self.put_texts(board, lines.tokens([board.width] * board.height, self.blank))

    def save(self, board: Board) -> list[str]:
        return spaced(self.texts(board), [board.width] * board.height)


class Shaded(Entries):
    """Shaded cells, or whatever one object the genre places."""

    def __init__(self, mark: str = "#", given: Callable[[str], str | None] | None = None) -> None:
        super().__init__({"#": mark}, given)


def _number(token: str) -> str | None:
    return token if token.isdecimal() else None


class Digits(Entries):
    """Numbers, with those of `grid` in their places."""

    def __init__(
        self, marks: Mapping[str, str] | None = None, given: Callable[[str], str | None] = _number
    ) -> None:
        super().__init__(marks or {}, given, numbers=True)


class Notes(Codec):
    """A text for each cell that means nothing to the rules, in files from version `since` on."""

    def __init__(self, blank: str = "0", since: int = 0) -> None:
        self._blank, self._since = blank, since

    def load(self, board: Board, lines: FileLines) -> None:
        if board.version >= self._since:
            lines.tokens([board.width] * board.height, self._blank)

    def save(self, board: Board) -> list[str]:
        return [f"{self._blank} " * board.width] * board.height * (board.version >= self._since)


def _strands(text: str) -> int:
    """A cross makes the number negative, and a letter notes a direction."""
    if not re.fullmatch("(-?[0-9])?[udlr]?", text):
        raise PuzzleError(f"{quoted(text)} is no pzprv3 line")
    number = int(text.rstrip("udlr") or 0)
    return number if number >= 0 else -number - 1


class Lines(Codec):
    """Lines between the centres of cells. `outer` is for boards whose lines may leave the grid."""

    def __init__(self, outer: bool = False) -> None:
        self._outer = outer

    def load(self, board: Board, lines: FileLines) -> None:
        texts = lines.tokens(board.edge_widths(self._outer), "0")
        board.marks.lines.update(zip(board.edges(self._outer), map(_strands, texts), strict=True))

    def save(self, board: Board) -> list[str]:
        texts = [str(board.marks.lines.get(pair, 0)) for pair in board.edges(self._outer)]
        return spaced(texts, board.edge_widths(self._outer))


class Fence(Codec):
    """Loops along the sides of cells, as the cells that they enclose."""

    def __init__(self, inside: str = "#") -> None:
        self._inside = inside

    def load(self, board: Board, lines: FileLines) -> None:
        texts = lines.tokens(board.edge_widths(True), "0")
        drawn = dict(zip(board.edges(True), map(bool, map(_strands, texts)), strict=True))
        inside: set[Cell] = set()
        for row, col in board.grid.cells:
            if drawn[(row, col - 1), (row, col)] != ((row, col - 1) in inside):
                inside.add((row, col))
        board.marks.cells.update(dict.fromkeys(inside, self._inside))
        for row, col in product(range(board.height + 1), range(board.width + 1)):
            a, b, c, d = product((row - 1, row), (col - 1, col))
            if sum(drawn.get(pair, 0) for pair in ((a, b), (c, d), (a, c), (b, d))) % 2:
                cells = [cell for cell in (a, b, c, d) if cell in board.grid]
                board.fault(cells, f"the line ends or forks at a corner of {cell_name(cells[-1])}")

    def save(self, board: Board) -> list[str]:
        inside = board.marks.holding(self._inside)
        texts = ["01"[(one in inside) != (other in inside)] for one, other in board.edges(True)]
        return spaced(texts, board.edge_widths(True))


class Borders(Codec):
    """Borders between regions. With `walls`, the given ones stand among them."""

    def __init__(self, walls: bool = False, outer: bool = False) -> None:
        self._outer = outer  # a file has the edges of the frame too
        self._known = ("0", "-1", "1", "2", *(("X", "-X") if walls else ()))

    def load(self, board: Board, lines: FileLines) -> None:
        texts = load_edges(board, lines, self._known, "0", self._outer)
        board.marks.borders.update({pair: it not in ("0", "-1") for pair, it in texts.items()})
        Walls().put(board, "".join(["01"["X" in text] for text in texts.values()]))

    def save(self, board: Board) -> list[str]:
        walls = set(board.data.get("walls", ()) if "X" in self._known else ())
        tokens = zip(board.grid.cells, chain(*board.data["grid"]), strict=True)
        black = {cell for cell, token in tokens if token == "#"}  # the site outlines these itself
        drawn = {pair for pair, it in board.marks.borders.items() if it and black.isdisjoint(pair)}
        texts = [
            "X" if edge_name(pair) in walls else "01"[pair in drawn]
            for pair in board.edges(self._outer)
        ]
        return spaced(texts, board.edge_widths(self._outer))


class Sizes(Codec):
    """Follows `Digits` and `Borders` where a cell holds its region's size: either will do."""

    def load(self, board: Board, lines: FileLines) -> None:
        cells, borders = board.marks.cells, board.marks.borders
        for one, other in borders:
            if one in cells and other in cells and cells[one] != cells[other]:
                borders[one, other] = True
        for region in board.marks.regions(board.grid.cells):
            cells.update({cell: str(len(region)) for cell in region if cell not in cells})


class Together(Codec):
    """Clues and marks in one block of cells."""

    def __init__(self, clues: Cells, marks: Entries) -> None:
        self._clues, self._marks = clues, marks

    def put_texts(self, board: Board, texts: list[str]) -> None:
        clues = set(filter(self._clues.holds, set(texts)))
        self._clues.put_texts(board, [text if text in clues else EMPTY for text in texts])
        self._marks.put_texts(board, [EMPTY if text in clues else text for text in texts])

    def texts(self, board: Board) -> list[str]:
        pairs = zip(self._clues.texts(board), self._marks.texts(board), strict=True)
        return [mark if clue == EMPTY else clue for clue, mark in pairs]

    def load(self, board: Board, lines: FileLines) -> None:
        self.put_texts(board, lines.tokens(self._clues.widths(board)))

    def save(self, board: Board) -> list[str]:
        return spaced(self.texts(board), self._clues.widths(board))


class Framed(Codec):
    """A block of cells with the outside clues round it."""

    def __init__(self, margin: Outside, cells: Cells | Entries | Together) -> None:
        self._margin, self._cells = margin, cells

    def _layout(self, board: Board) -> tuple[list[Cell], list[int]]:
        """Every place in reading order, and the width of each row."""
        spans = zip(*self._margin.places(board), strict=True)
        rows, cols = (range(min(span), max(span) + 1) for span in spans)
        return list(product(rows, cols)), [len(cols)] * len(rows)

    def load(self, board: Board, lines: FileLines) -> None:
        places, widths = self._layout(board)
        texts = dict(zip(places, lines.tokens(widths), strict=True))
        margin = [texts[cell].removeprefix("c") for cell in self._margin.places(board)]  # ticked
        self._margin.put_texts(board, margin)
        self._cells.put_texts(board, [texts[cell] for cell in board.grid.cells])

    def save(self, board: Board) -> list[str]:
        places, widths = self._layout(board)
        texts = dict(zip(self._margin.places(board), self._margin.texts(board), strict=True))
        texts.update(zip(board.grid.cells, self._cells.texts(board), strict=True))
        return spaced([texts.get(place, EMPTY) for place in places], widths)
