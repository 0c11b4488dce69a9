"""The scout's first stage."""

from contextlib import closing

from puzzlesat.encoders.registry import find_genre
from puzzlesat.model.deadline import Deadline
from puzzlesat.model.sketch import Sketch
from puzzlesat.solvers import outlines
from puzzlesat.solvers.outlines import Outlines
from puzzlesat.solvers.sat import SatSession
from puzzlesat.solvers.session import OverBudget

SIDE = 6


def blank_outlines():
    puzzle = find_genre("chaos-construction")({"grid": [["."] * SIDE] * SIDE})
    puzzle.encode(sketch := Sketch(plain=True))
    return puzzle.grid, closing(Outlines(sketch, []))


def test_later_outlines_have_ever_flatter_regions():
    grid, opened = blank_outlines()
    with opened as search:
        *_, last = (search.step(Deadline()) for _ in range(SIDE))
    assert sorted(map(sorted, last.regions(grid.cells))) in (grid.rows, grid.columns)


def test_a_solver_that_stalls_is_replaced(monkeypatch):
    solve, asked = SatSession.solve, []

    def stall_the_first(session, *question):
        asked.append(session)
        if session is asked[0]:
            raise OverBudget
        return solve(session, *question)

    monkeypatch.setattr(SatSession, "solve", stall_the_first)
    grid, opened = blank_outlines()
    with opened as search:
        *stalled, found = (search.step(Deadline()) for _ in range(outlines.STALLED_STEPS + 1))
    assert not any(stalled)
    assert list(map(len, found.regions(grid.cells))) == [SIDE] * SIDE
