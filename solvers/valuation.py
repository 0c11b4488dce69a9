"""What a SAT solver has just found, in the forms in which cutters read it."""

from collections.abc import Sequence
from operator import itemgetter
from struct import Struct

from ..model.bitboard import packed

_SIGNS = b"1" * 128 + b"0" * 128  # the digit for a number's leading byte: 1 if it is positive


class Valuation:
    """The literals that hold. If `in_order`, there is one for each variable, from the first."""

    def __init__(self, literals: Sequence[int], in_order: bool = False) -> None:
        self.literals, self.in_order = literals, in_order
        self._true: set[int] | None = None

    @property
    def true(self) -> set[int]:
        if self._true is None:
            self._true = set(self.literals)
        return self._true

    def holds_all(self, literals: Sequence[int]) -> bool:
        return not literals or self.true.issuperset(literals)


class Flags:
    """Reads two or more literals at once. In order, that takes less time than making the set."""

    def __init__(self, literals: Sequence[int]) -> None:
        self._literals = literals
        backwards = literals[::-1]
        self._pack = Struct(f">{len(literals)}i").pack
        self._pick = itemgetter(*[abs(literal) - 1 for literal in backwards])
        self._negated = self._positive(backwards) ^ (1 << len(literals)) - 1

    def _positive(self, numbers: Sequence[int]) -> int:
        return int(self._pack(*numbers)[::4].translate(_SIGNS), 2)

    def holding(self, valuation: Valuation) -> int:
        """A bit for each literal that holds, the first the lowest."""
        if valuation.in_order:
            return self._positive(self._pick(valuation.literals)) ^ self._negated
        return packed(map(valuation.true.__contains__, self._literals))
