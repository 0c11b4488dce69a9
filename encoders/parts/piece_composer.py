"""Composing a `Piecemeal` genre: pieces are laid at random, and lifted where they leave doubt."""

from collections.abc import Iterator, Sequence
from random import Random

from ...companions.composer import Change, Planter
from ...model.answer import ON_LINE, Marks
from ...model.errors import PuzzleError
from ...model.grid import Cell, edge, sides
from .composer import LayerComposer
from .genre import Genre
from .pieces import Laid, Piece, Piecemeal
from .signs import BLANK

TRIES = 6  # to cover one cell, before a neighbouring piece is lifted
STEPS_A_CELL = 6  # before a grid is given up
REWORKINGS = 5


class PieceComposer(LayerComposer):
    def blank(self) -> Piecemeal:
        puzzle = super().blank()
        assert isinstance(puzzle, Piecemeal)
        if puzzle.even and len(self.grid.cells) % 2:
            raise PuzzleError(f"{puzzle.genre} needs a grid with an even number of cells")
        return puzzle

    def impossibility(self) -> str | None:
        if len(self.orbits()) < len(self.grid.cells):
            return "Its layout follows from its answer, and cannot be given a symmetry."
        return super().impossibility()

    def start(self, rng: Random, plant: Planter) -> tuple[Genre, Marks] | None:
        return self._covered(self.blank(), {}, rng)

    def reworked(
        self, puzzle: Genre, answer: Marks, cells: Sequence[Cell], rng: Random, plant: Planter
    ) -> tuple[Genre, Marks] | None:
        assert isinstance(puzzle, Piecemeal)
        pieces = list(self._pieces(puzzle, answer))
        for _ in range(REWORKINGS):
            cell = rng.choice(cells)
            lifted = {cell, *rng.sample(sides(cell), 2)}
            laid = {at: it for it in pieces if lifted.isdisjoint(it.cells) for at in it.cells}
            if (draft := self._covered(puzzle, laid, rng)) and draft != (puzzle, answer):
                return draft
        return None

    def nudges(self, puzzle: Genre) -> Iterator[Change]:
        assert isinstance(puzzle, Piecemeal)
        for cell in self.grid.cells:
            yield from (Change(edit, blemish=len(edit)) for edit in puzzle.nudges(cell))

    def finished(self, puzzle: Genre) -> Genre:
        assert isinstance(puzzle, Piecemeal)
        return puzzle.tidied()

    def _pieces(self, puzzle: Piecemeal, answer: Marks) -> Iterator[Piece]:
        layout = self.loosened(puzzle).entries()
        for cells in puzzle.pieces(answer):
            yield Piece(
                cells,
                {key: it for key, it in layout.items() if self.cells_at(key)[0] in cells},
                [pair for pair, strands in answer.lines.items() if strands and pair[0] in cells],
                {cell: answer.cells[cell] for cell in cells},
            )

    def _covered(
        self, puzzle: Piecemeal, laid: dict[Cell, Piece], rng: Random
    ) -> tuple[Genre, Marks] | None:
        """Cover the free cells, the most hemmed in first."""
        free = set(self.grid.cells) - laid.keys()
        for _ in range(STEPS_A_CELL * len(self.grid.cells)):
            if not free:
                return self._draft(puzzle, laid, rng)
            start = min(sorted(free), key=lambda it: len(free & {*sides(it)}) + rng.random())
            tries = (puzzle.piece(start, free, laid, rng) for _ in range(TRIES))
            if piece := next(filter(None, tries), None):
                free.difference_update(piece.cells)
                laid.update(dict.fromkeys(piece.cells, piece))
            elif beside := [laid[near] for near in sides(start) if near in laid]:
                for cell in rng.choice(beside).cells:
                    free.add(cell)
                    del laid[cell]
        return None

    def _draft(self, old: Genre, laid: Laid, rng: Random) -> tuple[Genre, Marks] | None:
        pieces = [piece for cell, piece in laid.items() if cell == piece.cells[0]]
        printed = {key: token for piece in pieces for key, token in piece.printed.items()}
        puzzle = old.with_entries(dict.fromkeys(old.entries(), BLANK) | printed)
        answer = Marks(dict.fromkeys(self.grid.cells, BLANK) | puzzle.settled)
        if puzzle.draws_lines:
            drawn = {edge(*pair) for piece in pieces for pair in piece.line}
            answer.lines = {pair: int(pair in drawn) for pair in self.grid.edges}
            answer.cells |= {cell: ON_LINE for pair in drawn for cell in pair}
        else:
            answer.borders = {(a, b): laid[a] is not laid[b] for a, b in self.grid.edges}
        for piece in pieces:
            answer.cells |= piece.tokens
        puzzle = self._with_true_clues(puzzle, answer, rng)
        return None if any(puzzle.check(answer)) else (puzzle, answer)
