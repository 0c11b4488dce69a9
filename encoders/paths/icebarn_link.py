"""Icebarn on puzz.link, which numbers the edges of the frame and draws the path across them."""

from ...model.grid import edge_name
from ...model.places import INWARDS, margin
from .. import links
from ..kit import Edge, Link, PuzzleError, edge, moved
from ..links.rooms import load_edges
from .gates import IN, OUT


def _frame(board: links.Board) -> list[tuple[str, int, Edge]]:
    """The side, the place along it and the cells of each edge of the frame, in the site's order."""
    return [
        (side, index, edge(place, moved(place, step)))
        for side, step in INWARDS.items()
        for index, place in enumerate(margin(board.grid, side))
    ]


def _gates(board: links.Board) -> list[int]:
    tokens = [side in board.data and board.data[side][at] for side, at, _ in _frame(board)]
    if tokens.count(IN) != 1 or tokens.count(OUT) != 1:
        raise PuzzleError("it needs one IN and one OUT")
    return [tokens.index(IN), tokens.index(OUT)]


class GateNumbers(links.Codec):
    def _put(self, board: links.Board, numbers: list[int]) -> None:
        frame = _frame(board)
        if numbers[0] == numbers[1] or not all(0 <= it < len(frame) for it in numbers):
            raise PuzzleError("IN and OUT must be at two places on the frame")
        for token, number in zip((IN, OUT), numbers, strict=True):
            side, index, _ = frame[number]
            board.data.setdefault(side, [""] * len(margin(board.grid, side)))[index] = token

    def read(self, board: links.Board, body: links.Body) -> None:
        found = body.match("/([0-9]{1,5})/([0-9]{1,5})", "the places of IN and OUT")
        self._put(board, [int(number) for number in found.groups()])

    def write(self, board: links.Board) -> str:
        return "/{}/{}".format(*_gates(board))

    def load(self, board: links.Board, lines: links.FileLines) -> None:
        inner = len(board.edges())
        self._put(board, [lines.number(f"the place of {it}") - inner for it in ("IN", "OUT")])

    def save(self, board: links.Board) -> list[str]:
        return [str(number + len(board.edges())) for number in _gates(board)]


class FramedArrows(links.EdgeArrows):
    """A file has the frame's edges too, whose arrows only repeat the gates."""

    def load(self, board: links.Board, lines: links.FileLines) -> None:
        self._put(board, load_edges(board, lines, ("0", "1", "2"), outer=True).values())

    def save(self, board: links.Board) -> list[str]:
        ways = dict(zip(board.edges(), self._ways(board), strict=True))
        return links.spaced(
            [ways.get(it, "0") for it in board.edges(True)], board.edge_widths(True)
        )


class GatedLines(links.Lines):
    """The path crosses the frame at its gates, which our answers take for granted."""

    def load(self, board: links.Board, lines: links.FileLines) -> None:
        super().load(board, lines)
        gates = _gates(board)
        for number, (_, _, pair) in enumerate(_frame(board)):
            if board.marks.lines.pop(pair) != (number in gates):
                (cell,) = filter(board.grid.__contains__, pair)
                fault = "does not reach its gate" if number in gates else "leaves the grid"
                board.fault([cell], f"the path {fault} at {edge_name([cell])}")

    def save(self, board: links.Board) -> list[str]:
        drawn = dict(board.marks.lines)
        drawn |= {_frame(board)[number][2]: 1 for number in _gates(board) if any(drawn.values())}
        texts = [str(drawn.get(pair, 0)) for pair in board.edges(True)]
        return links.spaced(texts, board.edge_widths(True))


_ICE = links.Cells(links.BITS, {"1": "i"}, blank="0")
LINK = Link(
    ("icebarn",),
    (_ICE, FramedArrows(), GateNumbers()),
    file=(GateNumbers(), _ICE, FramedArrows(), GatedLines(outer=True)),
)
