"""The forced marks that are still to be made."""

from collections.abc import Iterable, Iterator, Sequence

from ..model.grid import Cell
from ..model.steps import Fact
from .vocabulary import Vocabulary


class Goals:
    """Literals, nearest to `centre` first, as a person would look."""

    def __init__(
        self, vocabulary: Vocabulary, forced: Iterable[Fact], true: Sequence[bool]
    ) -> None:
        self.centre = (0, 0)
        self._true = true
        literals = (lit for lit in map(vocabulary.literal, forced) if lit in vocabulary.facts)
        self._rank = {literal: rank for rank, literal in enumerate(dict.fromkeys(literals))}
        self._at: dict[Cell, list[int]] = {}
        for literal in self._rank:
            self._at.setdefault(vocabulary.facts[literal][0].cells[0], []).append(literal)

    def __contains__(self, literal: object) -> bool:
        return literal in self._rank and isinstance(literal, int) and not self._true[literal]

    def __iter__(self) -> Iterator[int]:
        """Ring by ring, so that a search which ends nearby never pays for a large grid."""
        true, at, (row, col) = self._true, self._at, self.centre
        unseen, radius = len(at), 0
        while unseen:
            ring: list[int] = []
            for down in range(-radius, radius + 1):
                across = radius - abs(down)
                for cell in {(row + down, col - across), (row + down, col + across)} & at.keys():
                    unseen -= 1
                    if waiting := [literal for literal in at[cell] if not true[literal]]:
                        ring += waiting
                    else:
                        del at[cell]
            yield from sorted(ring, key=self._rank.__getitem__)
            radius += 1
