"""Slalom on puzz.link, in each of the forms that its addresses and files have had."""

import re
from collections.abc import Mapping

from .. import links
from ..kit import ARROWS, Cell, PuzzleError, cell_name, moved, quoted
from ..links.codes import ARROWS as DIRECTIONS
from ..links.codes import DIGITS, EMPTY
from .gates import BLACK, ENDS, LEVEL, START, UPRIGHT, Gate, gates_of

_KINDS = links.Spelling({"1": BLACK, "2": UPRIGHT, "3": LEVEL})
_IN_FILE = {".": EMPTY, "o": START, "i": UPRIGHT, "-": LEVEL, "#": BLACK}


def _write_number(token: str) -> str:
    number = int(token.rstrip("^v<>"))
    direction = DIRECTIONS.index(token.lstrip("0123456789"))
    return f"{direction + 5 * (number > 15)}{number:x}"


_LAYOUT = links.Code("[123]", lambda text: [_KINDS.read(text)], _KINDS.write, DIGITS[4:])
_NUMBERS = links.Code(links.ARROW_NUMBER.clue, links.ARROW_NUMBER.read, _write_number)


def _black(number: str) -> str:
    """The site takes 0 and ? for no number."""
    return number if number[0] in "123456789" else BLACK


class Course(links.Cells):
    """The flag d has numbers with arrows, p numbers alone, and neither a number for each gate."""

    flags = "dp"

    def read(self, board: links.Board, body: links.Body) -> None:
        cells = board.grid.cells
        tokens = dict(zip(cells, body.take(_LAYOUT, len(cells)), strict=True))
        if set(self.flags).isdisjoint(board.flags):
            gates = gates_of(board.grid, tokens)
            _post(tokens, dict(zip(gates, body.take(links.NUMBER16, len(gates)), strict=True)))
        else:
            black = [cell for cell in cells if tokens[cell] == BLACK]
            numbers = body.take(_NUMBERS if "d" in board.flags else links.NUMBER16, len(black))
            tokens.update(zip(black, map(_black, numbers), strict=True))
        index = int(body.match(r"/([0-9]{1,6})|\Z", "the place of the start")[1] or 0)
        if index >= len(cells) or tokens[cells[index]] != EMPTY:
            raise PuzzleError("the link's start is not on an empty cell")
        self.put(board, list((tokens | {cells[index]: START}).values()))

    def write(self, board: links.Board) -> str:
        tokens = self.get(board)
        if START not in tokens:
            raise PuzzleError("it needs a circle to start from")
        board.flags += "d"
        layout = [BLACK if it[0].isdecimal() else it.replace(START, EMPTY) for it in tokens]
        numbers = [it.replace(BLACK, EMPTY) for it in tokens if it == BLACK or it[0].isdecimal()]
        return f"{_LAYOUT.spell(layout)}{_NUMBERS.spell(numbers)}/{tokens.index(START)}"

    def version(self, board: links.Board) -> int:
        return 3

    def load(self, board: links.Board, lines: links.FileLines) -> None:
        tokens, on_gates = {}, {}
        for cell, text in zip(board.grid.cells, lines.tokens(self.widths(board)), strict=True):
            if not board.version and re.fullmatch("[iw][0-9]{0,3}", text):
                tokens[cell], on_gates[cell] = UPRIGHT if text[0] == "i" else LEVEL, text[1:]
            elif text in _IN_FILE:
                tokens[cell] = _IN_FILE[text]
            elif text.isdecimal() or links.ARROW_NUMBER.file.holds(text):
                tokens[cell] = _black(links.ARROW_NUMBER.file.read(text) if "," in text else text)
            else:
                raise PuzzleError(f"{cell_name(cell)}: {quoted(text)} is no pzprv3 clue of Slalom")
        gates = gates_of(board.grid, tokens)
        _post(tokens, {it: max(on_gates.get(cell) or EMPTY for cell in it.cells) for it in gates})
        self.put(board, list(tokens.values()))

    def texts(self, board: links.Board) -> list[str]:
        plain = {token: text for text, token in _IN_FILE.items()}
        return [plain.get(it) or links.ARROW_NUMBER.file.write(it) for it in self.get(board)]


def _post(tokens: dict[Cell, str], numbers: Mapping[Gate, str]) -> None:
    """Write each gate's own number on a black cell at its end."""
    for gate, number in numbers.items():
        if _black(number) != BLACK:
            back, ahead = tuple(ENDS[gate.token])
            posts = {
                moved(gate.cells[0], ARROWS[back]): ahead,
                moved(gate.cells[-1], ARROWS[ahead]): back,
            }
            free = [post for post in posts if tokens.get(post) == BLACK]
            if not free:
                name = cell_name(gate.cells[0])
                raise PuzzleError(f"the gate at {name} has no black cell to bear its number")
            tokens[free[0]] = number + posts[free[0]]
