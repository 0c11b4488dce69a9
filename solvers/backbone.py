"""The literals that all solutions share."""

from collections.abc import Iterable, Iterator, Sequence

from .session import Session


def dissenters(
    session: Session,
    literals: Iterable[int],
    assumed: Sequence[int] = (),
    conflicts: int | None = None,
) -> Iterator[set[int]]:
    """Solutions that each lack one more of the literals. When it ends, the rest are in all."""
    doubted = list(literals)
    while doubted:
        asking = session.new()
        session.add_clause([-asking, *(-literal for literal in doubted)])
        true = session.solve([*assumed, asking], conflicts=conflicts)
        session.add_clause([-asking])
        if true is None:
            return
        yield true
        doubted = [literal for literal in doubted if literal in true]
