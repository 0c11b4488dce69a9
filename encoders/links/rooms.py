"""What is given on the edges between cells: rooms, walls and arrows."""

from collections.abc import Collection
from itertools import chain

from ...model.answer import by_cell
from ...model.errors import PuzzleError, quoted
from ...model.grid import Edge, edge_name, grouped
from ...model.rows import in_rows
from .board import Board, Body, Codec, FileLines, spaced
from .codes import BITS, EMPTY, Code, Distances
from .slots import Cells
from .walls import label_regions, named_edges, walls_between, whole_regions

_LABELS = Code("[^/]", lambda text: [f"={text}"], str, "")
_ARROW_GAPS = Distances("z", 35)


def load_edges(
    board: Board, lines: FileLines, known: Collection[str], blank: str = "", outer: bool = False
) -> dict[Edge, str]:
    """A file's text for each inner edge, all among `known`. `outer` passes over the frame."""
    written = lines.tokens(board.edge_widths(outer), blank)
    texts = dict(zip(board.edges(outer), written, strict=True))
    for pair, text in texts.items():
        if text not in known:
            raise PuzzleError(f"{edge_name(pair)}: {quoted(text)} is no pzprv3 edge of this genre")
    return {pair: texts[pair] for pair in board.edges()} if outer else texts


def _upright(board: Board) -> int:
    return board.height * (board.width - 1)


class Walls(Codec):
    """`walls`, a list of edges."""

    def __init__(self, optional: bool = False, outer: bool = False) -> None:
        self._optional = optional  # an address leaves it out if there are none
        self._outer = outer  # a file has the edges of the frame too

    def get(self, board: Board) -> set[Edge]:
        return named_edges(board.grid, board.data.get("walls", ()))

    def put(self, board: Board, bits: str) -> None:
        """`bits` has a 1 or a 0 for each of the board's edges."""
        if "1" in bits:
            walls = [pair for pair, bit in zip(board.edges(), bits, strict=True) if bit == "1"]
            board.data["walls"] = list(map(edge_name, sorted(walls)))

    def read(self, board: Board, body: Body) -> None:
        if body.rest or not self._optional:
            counts = _upright(board), (board.height - 1) * board.width
            bits = "".join(["".join(body.take(BITS, count)) for count in counts])
            self.put(board, bits.replace(EMPTY, "0"))

    def write(self, board: Board) -> str:
        walls = self.get(board)
        if self._optional and not walls:
            return ""
        bits = ["1" if pair in walls else EMPTY for pair in board.edges()]
        return BITS.spell(bits[: _upright(board)]) + BITS.spell(bits[_upright(board) :])

    def load(self, board: Board, lines: FileLines) -> None:
        self.put(board, "".join(load_edges(board, lines, ("0", "1"), outer=self._outer).values()))

    def save(self, board: Board) -> list[str]:
        walls = self.get(board)
        texts = ["01"[pair in walls] for pair in board.edges(self._outer)]
        return spaced(texts, board.edge_widths(self._outer))


class Rooms(Walls):
    """A grid of labels, and in `walls` those walls that have one room on both sides.

    A genre without that key refuses such a wall, unless it says that they change nothing. Files
    hold walls from version `since` on, and before that, or with None, a number for each room.
    """

    def __init__(
        self,
        key: str = "regions",
        since: int | None = 1,
        ignore_inner_walls: bool = False,
        outer: bool = False,
    ) -> None:
        super().__init__(outer=outer)
        self._key, self._since, self._lenient = key, since, ignore_inner_walls
        self.respelled = (key, "walls")

    def _between_rooms(self, board: Board) -> set[Edge]:
        return walls_between(board.grid, whole_regions(board.data[self._key]))

    def get(self, board: Board) -> set[Edge]:
        walls = self._between_rooms(board) | super().get(board)
        bits = "".join(["01"[pair in walls] for pair in board.edges()])
        if len(set(self._labels(board, bits, []))) != len(set(chain(*board.data[self._key]))):
            raise PuzzleError("it would take walls that cut a room in two for two rooms")
        return walls

    def _labels(self, board: Board, bits: str, warnings: list[str]) -> list[str]:
        return label_regions(
            board.width, bits[: _upright(board)], bits[_upright(board) :], warnings
        )

    def put(self, board: Board, bits: str) -> None:
        warnings: list[str] = []
        rows = board.data[self._key] = in_rows(self._labels(board, bits, warnings), board.width)
        if not warnings:
            return
        inner = [
            edge_name((one, other))
            for (one, other), bit in sorted(zip(board.edges(), bits, strict=True))
            if bit == "1" and rows[one[0]][one[1]] == rows[other[0]][other[1]]
        ]
        if "walls" in board.keys:
            board.data["walls"] = inner
        elif self._lenient:
            board.warnings += warnings
        else:
            raise PuzzleError(f"the wall {inner[0]} ends inside a room, which this genre lacks")

    def put_labels(self, board: Board, labels: list[str]) -> None:
        label = dict(zip(board.grid.cells, labels, strict=True))
        self.put(board, "".join(["01"[label[a] != label[b]] for a, b in board.edges()]))

    def _has_walls(self, board: Board) -> bool:
        return self._since is not None and board.version >= self._since

    def version(self, board: Board) -> int:
        if self.get(board) == self._between_rooms(board):
            return 0
        if self._since is None:
            raise PuzzleError("it has no walls that end inside a room in this genre")
        return self._since

    def load(self, board: Board, lines: FileLines) -> None:
        if self._has_walls(board):
            return super().load(board, lines)
        lines.number("the number of regions")
        labels = lines.tokens([board.width] * board.height)
        if odd := next((label for label in labels if not label.isdecimal()), ""):
            raise PuzzleError(f"{quoted(odd)} is not the number of a region")
        return self.put_labels(board, labels)

    def save(self, board: Board) -> list[str]:
        if self._has_walls(board):
            return super().save(board)
        labels = list(chain(*board.data[self._key]))
        number = {label: str(index) for index, label in enumerate(dict.fromkeys(labels))}
        rows = spaced(map(number.__getitem__, labels), [board.width] * board.height)
        return [str(len(number)), *rows]


class RoomLabels(Rooms):
    """Rooms as old addresses hold them, a character a cell."""

    def read(self, board: Board, body: Body) -> None:
        self.put_labels(board, body.take(_LABELS, board.height * board.width))


class RoomNumbers(Cells):
    """A number in any one cell of a room. It follows `Rooms`."""

    respelled = ("grid",)

    def read(self, board: Board, body: Body) -> None:
        rooms = grouped(by_cell(board.data["regions"])).values()
        tokens = [EMPTY] * (board.height * board.width)
        for ((row, col), *_), value in zip(rooms, body.take(self.code, len(rooms)), strict=True):
            tokens[row * board.width + col] = self._token(board, value)
        self.put(board, tokens)

    def write(self, board: Board) -> str:
        tokens = by_cell(board.data[self.key])
        values = []
        for label, cells in grouped(by_cell(board.data["regions"])).items():
            given = {tokens[cell] for cell in cells} - {EMPTY}
            if len(given) > 1:
                raise PuzzleError(f"its rooms have one number, and room {quoted(label)} has more")
            values.append(self._value(board, min(given, default=EMPTY)))
        return self.code.spell(values)


class EdgeArrows(Codec):
    """A list of arrows across edges, each from its first cell to its second: "r1c2-r1c1"."""

    def __init__(self, key: str = "arrows") -> None:
        self._key = key

    def _ways(self, board: Board) -> list[str]:
        """For each edge: 1 up or left, 2 down or right, 0 no arrow."""
        arrows = set(board.data.get(self._key, ()))
        return [
            "1" if edge_name(pair[::-1]) in arrows else "2" if edge_name(pair) in arrows else "0"
            for pair in board.edges()
        ]

    def _put(self, board: Board, ways: Collection[str]) -> None:
        pairs = sorted(zip(board.edges(), ways, strict=True))
        arrows = [pair if way == "2" else pair[::-1] for pair, way in pairs if way != "0"]
        board.data[self._key] = list(map(edge_name, arrows))

    def read(self, board: Board, body: Body) -> None:
        back, forth = (body.take(_ARROW_GAPS, sum(board.edge_widths())) for _ in "12")
        pairs = zip(back, forth, strict=True)
        self._put(board, ["2" if on == "1" else "1" if off == "1" else "0" for off, on in pairs])

    def write(self, board: Board) -> str:
        ways = self._ways(board)
        halves = (["1" if way == wanted else EMPTY for way in ways] for wanted in "12")
        return "".join(map(_ARROW_GAPS.spell, halves))

    def load(self, board: Board, lines: FileLines) -> None:
        self._put(board, load_edges(board, lines, ("0", "1", "2")).values())

    def save(self, board: Board) -> list[str]:
        return spaced(self._ways(board), board.edge_widths())
