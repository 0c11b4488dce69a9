"""Every answer token that some solution has in each cell."""

from random import Random

from ..model.answer import ON_LINE, by_cell
from ..model.constraints import TRUE
from ..model.grid import Cell
from ..model.model import Model
from ..model.puzzle import Puzzle
from ..solvers.session import Session

MOST_SPELLINGS = 500  # of one cell; with more, `exact` is given up


class Candidates:
    """`tokens` grows with each solution that is noted, and `exhaust` completes it for a cell."""

    def __init__(self, puzzle: Puzzle, model: Model, session: Session) -> None:
        self._puzzle = puzzle
        self._model = model
        self._session = session
        self.exact = True
        self._rng = Random(0)
        self.tokens: dict[Cell, set[str]] = {cell: set() for cell in puzzle.grid.cells}
        # The literals that spell a cell's token, which on a line is its exits.
        self._spelling = {cell: [*model.cells.get(cell, {}).values()] for cell in self.tokens}
        for pair, strands in model.lines.items() if puzzle.draws_lines else ():
            for cell in pair:
                self._spelling.get(cell, []).extend(strands)
        self._seen: dict[Cell, set[tuple[int, ...]]] = {cell: set() for cell in self.tokens}

    def note(self, true: set[int]) -> None:
        marks, whole = self._model.marks(true), tuple(self._model.answer_literals(true))
        for cell, token in by_cell(self._puzzle.answer(marks).grid).items():
            self.tokens[cell].add(token)
            spelling = tuple(it if it in true else -it for it in self._spelling[cell])
            # A token that is worked out from the borders may depend on all of them.
            self._seen[cell].add(spelling if marks.cells.get(cell) in (token, ON_LINE) else whole)

    def exhaust(self, cell: Cell, conflicts: int) -> None:
        session, asking = self._session, self._session.new()
        barred: set[tuple[int, ...]] = set()
        while len(self._seen[cell]) < MOST_SPELLINGS:
            for spelling in sorted(self._seen[cell] - barred):
                session.add_clause([-asking, *(-it for it in spelling if it != TRUE)])
                barred.add(spelling)
            if not self._model.search_heavy:  # a scattered solution also serves other cells
                choices = (list(tokens.values()) for tokens in self._model.cells.values())
                session.prefer([self._rng.choice(it) for it in choices if len(it) > 1])
            if (true := session.solve([asking], conflicts=conflicts)) is None:
                return
            self.note(true)
        self.exact = False
