"""The forced marks that are still to be made."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..companions.steps import Fact
from ..model.grid import Cell
from .vocabulary import Vocabulary

NEARBY = 10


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
        for ring in self._rings():
            literals: list[int] = []
            for cell in ring:
                if waiting := [literal for literal in self._at[cell] if not self._true[literal]]:
                    literals += waiting
                else:
                    del self._at[cell]
            yield from sorted(literals, key=self._rank.__getitem__)

    def _rings(self) -> Iterator[Iterable[Cell]]:
        """Cells by their distance. A search that ends nearby never pays for a large grid."""
        row, col = self.centre
        for radius in range(NEARBY):
            ring = {
                (row + down, col + side * (radius - abs(down)))
                for down in range(-radius, radius + 1)
                for side in (-1, 1)
            }
            yield [cell for cell in ring if cell in self._at]
        rings: defaultdict[int, list[Cell]] = defaultdict(list)
        for cell in self._at:
            rings[abs(cell[0] - row) + abs(cell[1] - col)].append(cell)
        yield from (rings[radius] for radius in sorted(rings) if radius >= NEARBY)
