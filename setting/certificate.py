"""A proof of a verdict that someone else's checker can confirm."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from ..formats.files import write_atomically
from ..formats.native import write_toml
from ..model.answer import Answer
from ..model.constraints import FALSE
from ..model.deadline import Deadline
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..solvers.cnf import complete_cnf
from ..solvers.dimacs import dimacs_lines
from ..solvers.engines import Engine
from ..solvers.search import EncodingError


def write_certificate(
    puzzle: Puzzle, solution: Answer | None, folder: str | os.PathLike[str], deadline: Deadline
) -> None:
    """Prove that there is no answer but `solution`, or with None no answer at all."""
    # Not the plain model: what an encoder deduces in Python would be missing from the proof.
    model = puzzle.model(deadline)
    variables, clauses = complete_cnf(model)
    if solution:
        clauses.append([-literal for literal in model.literals(puzzle.marks(solution))] or [FALSE])
    files = {
        "puzzle.toml": write_toml(puzzle),
        "solution.json": json.dumps(solution.to_json() if solution else None) + "\n",
        "formula.cnf": "".join(dimacs_lines(model, variables, clauses)),
        "proof.drat": _refutation(clauses, deadline),
    }
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise PuzzleError(f"{folder}: cannot make this folder: {error.strerror}") from None
    for name, content in files.items():
        write_atomically(Path(folder, name), content)


def _refutation(clauses: list[Sequence[int]], deadline: Deadline) -> str:
    engine = Engine("cadical195", with_proof=True)
    try:
        engine.solver.append_formula(clauses)
        while (satisfiable := engine.run(())) is None:
            deadline.check()
        if satisfiable:
            raise EncodingError("the complete formula has a solution that the search did not find")
        steps = engine.solver.get_proof()
    finally:
        engine.close()
    if steps[-1:] != ["0"]:
        steps.append("0")
    return "".join(f"{step}\n" for step in steps)
