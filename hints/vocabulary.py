"""Between a model's answer literals and the marks that they stand for."""

from collections.abc import Iterable

from ..companions.steps import Fact
from ..model.constraints import FALSE, TRUE
from ..model.model import Model


class Vocabulary:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._literals: dict[Fact, int] = {}
        self.facts: dict[int, list[Fact]] = {}  # one literal may span several cells or edges
        self.rivals: dict[int, list[int]] = {}  # the other tokens of a literal's cell
        for cell, tokens in model.cells.items():
            for token, literal in tokens.items():
                self._add(Fact.at(cell, token), literal, -literal in tokens.values())
                others = [other for other in tokens.values() if abs(other) != abs(literal)]
                self.rivals.setdefault(literal, []).extend(others)
        for pair, strands in model.lines.items():
            for count, literal in enumerate(strands or (FALSE,), 1):
                self._add(Fact("line", pair, strands=count), literal)
        for pair, literal in model.borders.items():
            self._add(Fact("border", pair), literal)
        self.fixed = self.facts.pop(TRUE, [])  # what is so on any grid of this shape
        self.facts.pop(FALSE, None)

    def _add(self, fact: Fact, literal: int, has_opposite: bool = False) -> None:
        self._literals[fact] = literal
        self.facts.setdefault(literal, []).append(fact)
        if not has_opposite:
            self.facts.setdefault(-literal, []).append(fact.negated())

    def literal(self, fact: Fact) -> int:
        """FALSE for a mark that the answer cannot have."""
        if fact.holds:
            return self._literals.get(fact, FALSE)
        return -self._literals.get(fact.negated(), FALSE)

    def can_tell(self, fact: Fact) -> bool:
        """A model may lump rare tokens together, and then cannot judge a mark of one."""
        return fact.kind != "cell" or fact._replace(holds=True) in self._literals

    def said(self, literals: Iterable[int]) -> tuple[Fact, ...]:
        return tuple(fact for literal in literals for fact in self.facts[literal])
