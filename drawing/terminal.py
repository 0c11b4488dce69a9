"""Pictures as text. Colour only adds to a drawing that is already clear without it."""

import os
import sys
from collections.abc import Sequence
from functools import cache
from itertools import groupby, zip_longest
from typing import NamedTuple

from ..model.errors import printable
from ..model.grid import Cell, cell_name, edge, sides
from ..model.picture import Arrow, Cage, Paint, Picture, Shape, Stroke, Symbol, Text, Trail
from ..model.places import Place, between, place_name

GUTTER = 4  # between two pictures
PIPE_WIDTH = 100

# Each is indexed by the ways that meet: north 1, east 2, south 4, west 8.
THIN = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
THREAD = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"
DOUBLE = " ║═╚║║╔╠═╝═╩╗╣╦╬"

ARROWS = {"^": "↑", ">": "→", "v": "↓", "<": "←"}
SPOT_ARROWS = {"top": "↑", "right": "→", "bottom": "↓", "left": "←"}
SIGNS = {"star": "★", "target": "◉", "bulb": "●", "disc": "●", "ring": "○"}
TEXTURES: dict[Paint | None, str] = {
    "wall": "█",
    "shade": "▓",
    "grey": "░",
    "void": "╱",
    "ice": "~",
}
ASCII = str.maketrans(
    dict.fromkeys(THIN[1:] + HEAVY[1:] + THREAD[1:] + DOUBLE[1:], "+")
    | dict(zip("─╶╴━╺╸═│╵╷┃╹╻║↑→↓←★◉●○█▓░╱·×", "---====|||IIIH^>v<**@o##:/.x", strict=True))
    | dict(zip("◤◥◣◢▲▶▼◀■□△", "F7LJ^>v<#ot", strict=True))
)

# Parameters of the terminal's "select graphic rendition" sequence.
FAINT, BOLD, ANSWER, LINE, HIGHLIGHT = "2", "1", "36", "1;31", "1;97;45"
BACKGROUNDS: dict[str | None, str] = {
    paint: f"38;5;{ink};48;5;{ground}"
    for paint, ink, ground in (
        ("wall", 231, 238), ("shade", 231, 60), ("grey", 16, 250), ("lit", 16, 229),
        ("ice", 16, 153),
        ("white", 16, 231), ("cyan", 16, 123), ("magenta", 16, 213), ("yellow", 16, 227),
        ("red", 16, 203), ("green", 16, 77), ("blue", 231, 27), ("black", 231, 234),
    )
}  # fmt: skip


class Run(NamedTuple):
    text: str
    style: str = ""


def draw(pictures: Sequence[Picture], colour: bool) -> str:
    """The pictures side by side where they fit the terminal, and otherwise one below another."""
    room = _terminal_width()
    blocks = [_Sheet(picture, colour, room).lines() for picture in pictures]
    widths = [max(map(_length, block)) + GUTTER for block in blocks]
    if sum(widths) - GUTTER <= room:
        lines = [
            [
                run
                for part, width in zip(parts, widths, strict=True)
                for run in (*part, Run(" " * (width - _length(part))))
            ]
            for parts in zip_longest(*blocks, fillvalue=list[Run]())
        ]
    else:
        lines = [line for block in blocks for line in (*block, [])][:-1]
    written = [_styled(line, colour) for line in lines]
    written += map(printable, dict.fromkeys(note for shown in pictures for note in _notes(shown)))
    return _encodable("\n".join(written))


def _notes(picture: Picture) -> list[str]:
    trails = [shape.cells for shape in picture.shapes if isinstance(shape, Trail)]
    legend = [", ".join(picture.legend)] if picture.legend else []
    legend += ["shapes: " + " ".join(picture.bank)] if picture.bank else []
    legend += [it.text for it in picture.shapes if isinstance(it, Stroke) and len(it.text) > 1]
    return legend + ["arrow: " + " → ".join(map(cell_name, cells)) for cells in trails]


def _terminal_width() -> int:
    try:
        return int(os.environ.get("COLUMNS") or os.get_terminal_size(1).columns) or PIPE_WIDTH
    except (OSError, ValueError):
        return PIPE_WIDTH


def _length(line: Sequence[Run]) -> int:
    return sum(len(run.text) for run in line)


def _styled(line: Sequence[Run], colour: bool) -> str:
    parts = []
    for style, runs in groupby(line, lambda run: run.style if colour else ""):
        text = "".join(run.text for run in runs)
        parts.append(f"\x1b[{style}m{text}\x1b[0m" if style else text)
    return "".join(parts).rstrip()


def _encodable(text: str) -> str:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return text.translate(ASCII).encode(encoding, "backslashreplace").decode(encoding)
    return text


def _writing(shapes: Sequence[Shape]) -> str:
    """All that stands in one cell, as one piece of text."""
    texts = [shape for shape in shapes if isinstance(shape, Text)]
    symbols = {shape.name: shape.text for shape in shapes if isinstance(shape, Symbol)}
    if "diagonal" in symbols:
        halves = {text.spot: text.text for text in texts}
        return f"{halves.get('lower-left', '')}\\{halves.get('upper-right', '')}"
    if "saltire" in symbols and texts:
        return "".join(SPOT_ARROWS.get(text.spot, "") + text.text for text in texts)
    words = " ".join(text.text for text in texts)
    if words and "ring" in symbols:
        return f"({words})" + "".join(text for name, text in symbols.items() if "spot" in name)
    signs = "".join(SIGNS.get(name, text) for name, text in symbols.items())
    return words + signs + "".join(ARROWS[s.way] for s in shapes if isinstance(s, Arrow))


@cache
def _junction(rules: tuple[str, ...]) -> Run:
    """Where rules meet from north, east, south and west, the heaviest of them are joined."""
    kind, style = (HEAVY, "") if HEAVY in rules else (THIN, FAINT)
    return Run(kind[sum(1 << way for way, rule in enumerate(rules) if rule == kind)], style)


class _Sheet:
    """One picture, in rows of cells that alternate with rows of the edges between them."""

    def __init__(self, picture: Picture, colour: bool, room: int) -> None:
        self.picture = picture
        self.grid = grid = picture.grid
        self.inside = set(grid.cells)
        self.colour = colour
        self.notes: list[str] = []
        self.shapes: dict[Place, list[Text | Symbol | Arrow]] = {}
        self.cages: dict[Cell, int] = {}
        for number, shape in enumerate(picture.shapes):
            if isinstance(shape, Cage):
                self.cages |= dict.fromkeys(shape.cells, number)
                if shape.label:
                    corner = min(shape.cells)
                    self.shapes.setdefault(corner, []).insert(0, Text(corner, f"{shape.label}:"))
            elif isinstance(shape, Stroke) and len(shape.text) == 1:
                row, col = (round(sum(it) / len(it)) for it in zip(*shape.points, strict=True))
                self.shapes.setdefault((row, col), []).append(Text((row, col), shape.text))
            elif not isinstance(shape, Trail | Stroke):
                self.shapes.setdefault(shape.cell, []).append(shape)
        self.writing = {cell: printable(_writing(shapes)) for cell, shapes in self.shapes.items()}
        self.rows, self.columns = picture.extent()
        self.margins = (len(self.rows), len(self.columns)) != (grid.height, grid.width)
        longest = max(
            (len(text) + 2 * (cell in picture.highlights) for cell, text in self.writing.items()),
            default=1,
        )
        cramped = 4 * len(self.columns) + 5 > room and longest <= 1 and not picture.highlights
        self.width = 1 if cramped else max(3, longest) | 1
        # Full ruling would drown whatever else is drawn with lines.
        self.ruled = picture.lattice == "cells" and not (
            picture.borders or picture.lines or self.cages
        )
        self.framed = picture.lattice in ("cells", "dashed")

    def lines(self) -> list[list[Run]]:
        height = self.grid.height
        # Beside clues in the margin, bare numbers would look like more clues.
        r, c = ("r", "c") if self.margins else ("", "")
        indent = len(f"{r}{height} ")
        lines = [[Run(" " * indent), Run(self._column_numbers(c), FAINT)]]
        for row in self.rows:
            number = f"{r}{row + 1} " if 0 <= row < height else ""
            if row == 0:
                lines.append([Run(" " * indent), *self._edges_above(0)])
            lines.append([Run(number.rjust(indent), FAINT), *self._cells(row)])
            if number:
                lines.append([Run(" " * indent), *self._edges_above(row + 1)])
        return lines + [[Run(note)] for note in self.notes]

    def _column_numbers(self, prefix: str) -> str:
        pitch = self.width + 1
        every = 1 if len(f"{prefix}{self.grid.width}") < pitch else 5
        numbers = ""
        for number in range(every, self.grid.width + 1, every):
            middle = (number - 1 - self.columns.start) * pitch + pitch // 2
            label = f"{prefix}{number}"
            numbers = numbers.ljust(middle - len(label) // 2) + label
        return numbers

    def _cells(self, row: int) -> list[Run]:
        runs = [self._between((row, self.columns.start - 1), (row, self.columns.start))]
        for col in self.columns:
            runs += self._cell((row, col)), self._between((row, col), (row, col + 1))
        return runs

    def _edges_above(self, row: int) -> list[Run]:
        runs = [self._corner(row, self.columns.start)]
        for col in self.columns:
            runs += self._between((row - 1, col), (row, col)), self._corner(row, col + 1)
        return runs

    def _rule(self, one: Cell, other: Cell) -> str:
        """HEAVY, THIN, or nothing: what divides two neighbours."""
        if (one, other) in self.picture.borders:
            return HEAVY
        inside = (one in self.inside) + (other in self.inside)
        if inside == 1 and self.framed:
            return HEAVY if self.picture.borders else THIN
        divided = self.ruled or self.cages.get(one) != self.cages.get(other)
        return THIN if inside and divided else ""

    def _between(self, one: Cell, other: Cell) -> Run:
        beside = one[0] == other[0]
        width = 1 if beside else self.width
        if sign := self._sign_at(between(one, other), width):
            return sign
        if strands := self.picture.lines.get((one, other)):
            return Run(
                (THREAD if strands == 1 else DOUBLE)[10 if beside else 5].center(width), LINE
            )
        rule = self._rule(one, other)
        stroke = rule[5 if beside else 10] if rule else " "
        if (one, other) in self.picture.crosses:
            return Run("×".center(width, stroke), FAINT)
        return Run(stroke * width, FAINT if rule == THIN else "")

    def _sign_at(self, place: Place, width: int) -> Run | None:
        """What stands on an edge or a corner. If it does not fit, * points to a note below."""
        text = self.writing.get(place, "").removeprefix("(").removesuffix(")")
        if len(text) > width:
            self.notes.append(f"* {place_name(place)}: {text}")
        return Run((text if len(text) <= width else "*").center(width), BOLD) if text else None

    def _corner(self, row: int, col: int) -> Run:
        """The point at the upper left of a cell."""
        if sign := self._sign_at((row - 0.5, col - 0.5), 1):
            return sign
        nw, ne, sw, se = (row - 1, col - 1), (row - 1, col), (row, col - 1), (row, col)
        rules = self._rule(nw, ne), self._rule(ne, se), self._rule(sw, se), self._rule(nw, sw)
        if any(rules):
            return _junction(rules)
        dotted = self.picture.lattice in ("cells", "corners") and not self.picture.lines
        return Run("·", FAINT) if dotted and 0 <= col <= self.grid.width else Run(" ")

    def _cell(self, cell: Cell) -> Run:
        picture = self.picture
        text = self.writing.get(cell, "")
        shapes = [shape for shape in self.shapes.get(cell, ()) if not isinstance(shape, Arrow)]
        fill = picture.fills.get(cell)
        background = BACKGROUNDS.get(next((s.paint for s in shapes if s.paint), fill))
        style = background or (BOLD if all(shape.given for shape in shapes) else ANSWER)
        highlighted = cell in picture.highlights
        painted = self.colour and background and not highlighted
        bare = fill == "grey" and text  # a clue is easier to read without the texture
        left = right = " " if painted or bare else TEXTURES.get(fill, " ")

        around = sides(cell)
        strands = [picture.lines.get(edge(cell, near), 0) for near in around if picture.lines]
        if any(strands):
            left, right = (" ─═"[min(strands[way], 2)] for way in (3, 1))
            if not text:
                ways = sum(1 << way for way in range(4) if strands[way])
                text, style = (DOUBLE if max(strands) > 1 else THREAD)[ways], LINE
        elif not text and not fill and cell in self.grid and picture.lattice in ("dots", "dashed"):
            text, style = "·", FAINT

        spare = self.width - len(text)
        text = left * (spare - spare // 2) + text + right * (spare // 2)
        return Run(f"[{text[1:-1]}]", HIGHLIGHT) if highlighted else Run(text, style)
