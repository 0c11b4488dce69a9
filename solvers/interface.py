"""What both back ends offer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Self

from ..model.deadline import Deadline
from .valuation import Valuation


class OverBudget(Exception):
    """A question was still undecided after the conflicts allowed for it."""


class Session(ABC):
    """A model loaded into a solver, which can be asked again and again."""

    rough: Valuation | None = None  # the last solution that broke only rules of whole graphs

    @abstractmethod
    def solve(
        self,
        assumptions: Sequence[int] = (),
        deadline: Deadline | None = None,
        conflicts: int | None = None,
    ) -> set[int] | None:
        """The true literals of a solution, or None if there is none. Raises OutOfTime.

        The model's deadline holds unless another is given. After about `conflicts` conflicts it
        raises OverBudget, which unlike a time limit happens alike on every machine.
        """

    @abstractmethod
    def core(self) -> list[int]:
        """After None: assumptions that cannot all hold, not always the fewest."""

    @abstractmethod
    def new(self) -> int:
        """A variable that nothing uses yet."""

    @abstractmethod
    def add_clause(self, literals: Sequence[int]) -> None: ...

    def prefer(self, literals: Sequence[int]) -> None:  # noqa: B027 (a back end may ignore it)
        """Try these literals first. It changes which solution is found, never whether one is."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
