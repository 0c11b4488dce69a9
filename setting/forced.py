"""What all solutions share."""

from contextlib import suppress
from typing import Any, NamedTuple

from ..model.answer import UNSETTLED, Marks, by_cell
from ..model.constraints import TRUE
from ..model.deadline import Deadline, OutOfTime
from ..model.grid import Cell, cells_json
from ..model.model import Model
from ..model.puzzle import Puzzle
from ..solvers.backbone import dissenters
from ..solvers.search import Interrupted, Status, checked_answer
from ..solvers.session import Config, OverBudget, Session, open_session
from .candidates import Candidates
from .effort import Progress, easiest_first

CHUNK = 32  # candidates put to the solver in one question


class Forced(NamedTuple):
    """`marks` hold in every solution. Unless `final`, more might."""

    status: Status
    marks: Marks
    final: bool
    candidates: dict[Cell, list[str]] | None = None
    all_candidates: bool = False  # otherwise there may be more

    def unsettled(self, puzzle: Puzzle) -> list[Cell]:
        answer = puzzle.answer(self.marks)
        parts = [by_cell(rows) for rows in answer if rows]
        return [cell for cell in puzzle.grid.cells if any(p[cell] == UNSETTLED for p in parts)]

    def to_json(self, puzzle: Puzzle) -> dict[str, Any]:
        """`lines` and `borders` list the settled edges, drawn or not."""
        record: dict[str, Any] = {"status": self.status, "final": self.final}
        if self.status == "none":
            return record | {"grid": None, "candidates": None}
        found = self.candidates
        record["candidates"] = found and [[found[c] for c in row] for row in puzzle.grid.rows]
        record["all_candidates"] = self.all_candidates
        record |= puzzle.answer(self.marks).to_json()
        for key, edges in ("lines", self.marks.lines), ("borders", self.marks.borders):
            record[key] = [
                {"cells": cells_json(pair), "drawn": drawn} for pair, drawn in sorted(edges.items())
            ]
        return record


class _Sieve:
    """Narrows the first solution's literals down to those that no solution contradicts."""

    def __init__(self, model: Model, session: Session, first: set[int]) -> None:
        self._session = session
        self.literals = model.answer_literals(first)
        self.candidates = set(self.literals)
        self.proven = {TRUE}
        self.varies = False

    def settle(self, chunk: list[int], conflicts: int) -> None:
        try:
            self._settle(chunk, conflicts)
        except OverBudget:
            for literal in chunk:  # keep the easy ones of a hard chunk
                with suppress(OverBudget):
                    self._settle([literal], conflicts // CHUNK)
            raise

    def _settle(self, chunk: list[int], conflicts: int) -> None:
        doubted = [literal for literal in chunk if literal in self.candidates]
        for true in dissenters(self._session, doubted, conflicts=conflicts):
            self.candidates &= true
            self.varies = True
        for literal in doubted:
            if literal in self.candidates:
                self.candidates.remove(literal)
                self.proven.add(literal)
                self._session.add_clause([literal])


def forced(
    puzzle: Puzzle,
    config: Config | None = None,
    deadline: Deadline | None = None,
    progress: Progress | None = None,
    *,
    candidates: bool = False,
    most_conflicts: int | None = None,
) -> Forced:
    """With `candidates`, also every token that some solution has in each cell."""
    sieve: _Sieve | None = None
    found: Candidates | None = None

    def outcome(final: bool) -> Forced:
        if sieve is None:
            return Forced("none" if final else "unknown", Marks(), final)
        status: Status = "multiple" if sieve.varies else "unique" if final else "unknown"
        tokens = {c: sorted(it, key=_natural) for c, it in found.tokens.items()} if found else None
        return Forced(
            status, model.marks(sieve.proven), final, tokens, bool(final and found and found.exact)
        )

    try:
        model = puzzle.model(deadline, plain=True)
        with open_session(model, config) as session:
            first = None if puzzle.impossibility() else session.solve()
            if first is not None:
                checked_answer(puzzle, model, first)
                sieve = _Sieve(model, session, first)
                if candidates:
                    found = Candidates(puzzle, model, session)
                    found.note(first)
                literals = sieve.literals
                chunks = [literals[at : at + CHUNK] for at in range(0, len(literals), CHUNK)]
                if easiest_first(chunks, sieve.settle, most_conflicts, progress):
                    return outcome(final=False)
                if found:
                    easiest_first(outcome(False).unsettled(puzzle), found.exhaust, None, progress)
    except OutOfTime:
        return outcome(final=False)
    except KeyboardInterrupt:
        raise Interrupted(outcome(final=False)) from None
    return outcome(final=True)


def _natural(token: str) -> tuple[int, str]:
    return len(token), token
