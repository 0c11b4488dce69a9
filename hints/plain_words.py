"""Words for any genre, made from its rule sheet and the names of its clues."""

from collections.abc import Iterable, Sequence

from ..companions.phrases import area_name, aside
from ..companions.steps import Fact, cells_of
from ..companions.tutor import Inference, Tutor
from ..model.constraints import Rule
from ..model.words import listed

MOST_PREMISES_TOLD = 6


def _places(rules: Iterable[Rule]) -> list[str]:
    return list({rule.about: None for rule in rules if rule.about})


class PlainWords:
    def __init__(self, tutor: Tutor) -> None:
        self._tutor = tutor
        self._asides = {name: f" ({aside(text)})" for name, text in tutor.puzzle.rules.items()}

    def deduction(self, inference: Inference, with_premises: bool) -> str:
        rules, premises, facts, _ = inference
        outcome, clues = self._tutor.state(facts), self._clues(rules)
        if clues:
            outcome = f"{listed(clues)} mean{'s' * (len(clues) == 1)} that {outcome}"
        elif places := listed(_places(rules)):
            outcome = f"in {places}, {outcome}"
        outcome += self._spelled_out(rules)
        if not with_premises:
            return outcome if clues else f"then {outcome}"
        return self._given(premises) + outcome

    def _given(self, premises: Sequence[Fact]) -> str:
        if not premises:
            return ""
        if len({fact.cells for fact in premises}) > MOST_PREMISES_TOLD:
            return f"with the marks that {area_name(cells_of(premises))} now has, "
        if sum(fact.is_elimination for fact in premises) > 1:
            return "with the candidates that are left, "
        return f"{self._tutor.state(premises)}, so "

    def breach(self, rules: Sequence[Rule]) -> str:
        if clues := self._clues(rules):
            each = {1: "", 2: " both"}.get(len(clues), " all")
            return f"{listed(clues)} cannot{each} be met{self._spelled_out(rules)}"
        return f"a rule is broken in {self._place(rules)}{self._spelled_out(rules)}"

    def subjects(self, rules: Sequence[Rule]) -> str:
        """The clues, and where the other rules are used."""
        general = [rule for rule in rules if rule.clue is None]
        named = _places(general)
        if unnamed := [rule for rule in general if not rule.about]:
            named.append(f"the rules in {self._place(unnamed)}")
        return listed([*self._clues(rules), *named])

    def without_repeated_rules(self, text: str) -> str:
        for remark in self._asides.values():
            before, first, after = text.partition(remark)
            text = before + first + after.replace(remark, "")
        return text

    def _clues(self, rules: Iterable[Rule]) -> list[str]:
        return list({self._tutor.subject(rule): None for rule in rules if rule.clue is not None})

    def _place(self, rules: Sequence[Rule]) -> str:
        if all(rule.about for rule in rules):
            return listed(_places(rules))
        return area_name(cell for rule in rules for cell in rule.cells)

    def _spelled_out(self, rules: Iterable[Rule]) -> str:
        names = dict.fromkeys(rule.name for rule in rules if rule.clue is None)
        return "".join(self._asides.get(name, "") for name in names)
