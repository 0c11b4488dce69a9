"""A model as a DIMACS CNF file, for other solvers."""

from collections.abc import Iterator, Sequence

from ..model.grid import cell_name
from ..model.model import Model


def dimacs_lines(model: Model, variables: int, clauses: Sequence[Sequence[int]]) -> Iterator[str]:
    """The whole formula, led by comments that say which literals spell the answer."""
    for cell, tokens in model.cells.items():
        for token, literal in tokens.items():
            yield f"c cell {cell_name(cell)} {token} {literal}\n"
    for (one, other), strands in model.lines.items():
        for literal in strands:
            yield f"c line {cell_name(one)} {cell_name(other)} {literal}\n"
    for (one, other), literal in model.borders.items():
        yield f"c border {cell_name(one)} {cell_name(other)} {literal}\n"
    yield f"p cnf {variables} {len(clauses)}\n"
    for clause in clauses:
        yield " ".join(map(str, (*clause, 0))) + "\n"
