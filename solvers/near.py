"""Looking near a known answer: keep most of it, and let the solver choose the rest.

Such a search can find solutions, but never shows that there are none.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

from ..model.answer import Marks
from ..model.constraints import FALSE
from ..model.deadline import Deadline
from ..model.grid import Cell
from ..model.model import Model
from .session import OverBudget, Session

FIRST_TURN_CONFLICTS, TURN_CONFLICTS = 2500, 5000
GLANCE_CONFLICTS = 300
MENDING_CONFLICTS = 2000
MENDING_REACHES = (0, 1, 1, 2, 2, 4, 8, 16)  # how far round each fault is freed, try by try
WINDOW_CONFLICTS = 200
OVERRUNS_A_TURN = 4
FEWEST_JOINED_CELLS = 400  # on a smaller grid, rounds of cuts soon end by luck
WINDOW_SHARES = ((4, 4), (2, 2), (4, 1), (1, 4))  # a quarter of the height and of the width, ...


class Guide:
    """Takes turns with the search of a whole model, once that has proved hard.

    It mends an answer that was given or guessed, tries the model's bets, looks for each
    further solution near the last, and joins up the pieces of one that is not yet a solution.
    """

    turn = FIRST_TURN_CONFLICTS  # what the whole search gets between two looks
    is_hopeful = False  # it expects to succeed before a second process could

    def __init__(self, model: Model, near: Marks | None = None) -> None:
        self._model = model
        self._near = near
        self._guesses: Iterator[Marks] = model.guesses() if model.guesses else iter(())
        self._guessed_well = False  # so the next guess may give the next solution
        self._bets = iter(model.bets)
        self._joins = 0  # turns on which one was due
        self._last: set[int] | None = None  # the last solution
        self._is_fresh = False  # no windows have been made of that yet
        self._windows: Iterator[list[int]] = iter(())
        self.leads = bool(near or model.guesses or model.bets)  # it takes the first turn

    def follow(self, true: set[int]) -> None:
        """Hear of a solution, whoever found it. Another is wanted now."""
        self._last, self._is_fresh = true, not self._model.holds_twin
        self.turn = TURN_CONFLICTS
        if not self._guessed_well:
            self._guesses = iter(())
        if self.leads:  # the whole search may settle at a glance what takes a look in many windows
            self.leads, self.turn = False, GLANCE_CONFLICTS

    def look(self, session: Callable[[], Session], deadline: Deadline) -> set[int] | None:
        """A solution of the whole model, if one turns up in a turn's work."""
        self.turn = TURN_CONFLICTS
        if near := self._near or next(self._guesses, None):
            self._near = None
            true = _mended(session(), _placed(self._model, near), deadline)
            self._guessed_well = true is not None
            return true
        with suppress(OverBudget):
            for bet in self._bets:
                if true := session().solve(bet, deadline, TURN_CONFLICTS):
                    return true
        if true := self._join(session(), deadline):
            return true
        if self._last and self._is_fresh:
            self._windows = _windows(self._model, self._model.marks(self._last))
            self._is_fresh = False
        overruns = 0
        while overruns < OVERRUNS_A_TURN and (kept := next(self._windows, None)) is not None:
            try:
                if true := session().solve(kept, deadline, WINDOW_CONFLICTS):
                    return true
            except OverBudget:
                overruns += 1
        return None

    def _join(self, session: Session, deadline: Deadline) -> set[int] | None:
        """Join up the session's last rough solution, on the first turn and ever more rarely.

        A model that has guesses knows a better way.
        """
        self._joins += 1
        is_due = self._joins.bit_count() == 1 and len(self._model.cells) >= FEWEST_JOINED_CELLS
        if session.rough is None or not is_due or self._model.guesses:
            return None
        from .joining import Joiner

        with Joiner(self._model) as joiner:
            if self._last:
                joiner.add_clause([-it for it in self._model.answer_literals(self._last)])
            marks = self._model.marks(joiner.joined(session.rough, deadline).true)
        return _mended(session, _placed(self._model, marks), deadline)

    def close(self) -> None:
        pass


def _placed(model: Model, marks: Marks) -> dict[int, Cell]:
    """The literals that the marks assert, each with a cell that it is about."""
    parts = [(cell, Marks(cells={cell: token})) for cell, token in marks.cells.items()]
    parts += [(pair[0], Marks(lines={pair: count})) for pair, count in marks.lines.items()]
    parts += [(pair[0], Marks(borders={pair: drawn})) for pair, drawn in marks.borders.items()]
    places = {literal: cell for cell, part in parts for literal in model.literals(part)}
    places.pop(FALSE, None)
    return places


def _mended(session: Session, kept: dict[int, Cell], deadline: Deadline) -> set[int] | None:
    """Free ever more round the places that the solver blames."""
    with suppress(OverBudget):
        for reach in MENDING_REACHES:
            if true := session.solve(list(kept), deadline, MENDING_CONFLICTS):
                return true
            freed = {kept[literal] for literal in session.core() if literal in kept}
            if not freed:
                break
            steps = range(-reach, reach + 1)
            freed = {(row + step, col) for row, col in freed for step in steps}
            freed = {(row, col + step) for row, col in freed for step in steps}
            kept = {literal: cell for literal, cell in kept.items() if cell not in freed}
    return None


def _windows(model: Model, marks: Marks) -> Iterator[list[int]]:
    """What to keep of an answer: all but each of some overlapping blocks and bands."""
    places = _placed(model, marks)
    height, width = (1 + max((at[axis] for at in places.values()), default=0) for axis in (0, 1))
    for down, across in WINDOW_SHARES:
        for rows, cols in product(_stretches(height, down), _stretches(width, across)):
            yield [lit for lit, (row, col) in places.items() if row not in rows or col not in cols]


def _stretches(side: int, parts: int) -> list[range]:
    length = max(2, -(-side // parts))
    step = -(-length // 2)
    return [range(start, start + length) for start in range(0, max(1, side - length + step), step)]
