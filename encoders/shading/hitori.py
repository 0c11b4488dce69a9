"""Hitori: shade cells until no number is twice in a row or column."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from .. import links
from ..kit import Cell, ClueKey, Companion, Link, Violation, numbers
from ..parts import Apart, Board, Cells, Connected, Encoding, Genre, Law, Number, Shading


class NoRepeats(Law):
    says = {"repeat": "No number is left unshaded twice in one row or column."}
    fitted = True

    def encode(self, encoding: Encoding) -> None:
        model, written = encoding.model, numbers(encoding.puzzle.tokens)
        # A repeat takes two clues, so each clue says for itself that its number shows.
        shows = encoding.holding(".") if model.plain else model.new_for(written)
        for cell in () if model.plain else written:
            model.rule("repeat", (cell,), clue=cell).clause(encoding.holds(cell, "#"), shows[cell])
        alike: dict[tuple[int, int], list[int]] = defaultdict(list)
        for cell, number in written.items():
            alike[cell[0], number].append(shows[cell])
            alike[~cell[1], number].append(shows[cell])  # columns count down from -1
        for twins in alike.values():
            if len(twins) == 2:
                model.definitions.clause(-twins[0], -twins[1])
            elif len(twins) > 2:
                model.definitions.at_most(1, twins)

    def faults(self, board: Board) -> Iterator[Violation]:
        showing = numbers({cell: board.puzzle.tokens[cell] for cell in board.holding(".")})
        for name, line in board.grid.lines.items():
            seen = [showing[cell] for cell in line if cell in showing]
            if len(set(seen)) == len(seen):
                continue
            for number in sorted({n for n in seen if seen.count(n) > 1}):
                cells = [cell for cell in line if showing.get(cell) == number]
                yield Violation("repeat", cells, f"{name} shows {number} more than once")

    def fit(self, board: Board, rng: Random) -> Genre:
        """A shuffled Latin square, with a number from its row or column in each shaded cell."""
        side = max(board.grid.height, board.grid.width)
        rows, columns, names = (rng.sample(range(side), side) for _ in range(3))
        square = {(r, c): str(names[(rows[r] + columns[c]) % side] + 1) for r, c in board.cells}
        for cell in sorted(board.holding("#")):
            square[cell] = square[rng.choice(_unshaded_in_line(board, cell) or [cell])]
        return board.puzzle.rewritten(square)

    def edits(self, board: Board, cell: Cell) -> Iterator[dict[ClueKey, str]]:
        tokens = board.puzzle.tokens
        seen = {tokens[other] for other in _unshaded_in_line(board, cell)}
        for token in sorted(set(tokens.values()) - {tokens[cell], ".", "?"}):
            if (token in seen) == (board.cells[cell] == "#"):
                yield {cell: token}


def _unshaded_in_line(board: Board, cell: Cell) -> list[Cell]:
    line = board.grid.rows[cell[0]] + board.grid.columns[cell[1]]
    return [other for other in line if other != cell and board.cells[other] == "."]


class Hitori(Genre):
    """Any cell may be shaded, whether or not its number repeats. `.` and `?` repeat nothing."""

    genre, display_name, inventor = "hitori", "Hitori", "Nikoli"
    gives = (Cells(Number(), complete=True),)
    finds = Shading(density=1)
    sheet = NoRepeats(), Apart("#"), Connected(".")
    usual_side = 8
    link = Link(("hitori",), (links.Cells(links.HITORI),), answer=(links.Shaded(),))
    tatham = Companion("..tatham", "SINGLES")
