"""Shrinking a set of assumptions that cannot all hold."""

from collections.abc import Sequence
from contextlib import suppress

from .session import OverBudget, Session


class Shrinker:
    """If the switches cannot hold together with `fixed`, nor can `core`, at every moment."""

    def __init__(
        self, session: Session, switches: Sequence[int], fixed: Sequence[int] = ()
    ) -> None:
        self._session = session
        self._fixed = fixed
        self.core = list(switches)
        self._needed: set[int] = set()

    @property
    def minimal(self) -> bool:
        return self._needed.issuperset(self.core)

    def refute(self, conflicts: int) -> bool | None:
        """Whether the core cannot hold. None if that takes more than this budget."""
        with suppress(OverBudget):
            return self._narrow_to(self.core, conflicts)
        return None

    def _narrow_to(self, switches: list[int], conflicts: int | None) -> bool:
        if self._session.solve([*self._fixed, *switches], conflicts=conflicts) is not None:
            return False
        used = set(self._session.core())
        self.core = [switch for switch in switches if switch in used]
        return True

    def run(
        self, conflicts: int | None = None, patience: int | None = None, most: int = 1000
    ) -> list[int]:
        """Try dropping each switch. Give up once `patience` questions have overrun `conflicts`,
        or `most` switches have proved to be needed. Returns the core."""
        overruns = 0
        needed = self._needed
        for switch in [None, *self.core]:
            if switch in needed or (switch is not None and switch not in self.core):
                continue
            rest = [other for other in self.core if other != switch]
            try:
                if not self._narrow_to(rest, conflicts) and switch is not None:
                    needed.add(switch)
            except OverBudget:
                overruns += 1
            if overruns == patience or len(needed) > most:
                break
        return self.core
