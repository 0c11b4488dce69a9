"""The words of Totally Rooked and Akari hints."""

from collections.abc import Iterable

from ...model.grid import Cell, cell_name
from ...model.phrases import amount, cell_list, listed, noun_of, number
from ...model.steps import EMPTY, Fact, Technique, cells_of
from ...model.tutor import BOOKKEEPING, Inference, Tally, Tutor
from .genre import TotallyRooked

NUMERAL_MET = Technique("numeral met", 1, "This numeral has all that it may have.")
LAST_NEIGHBOURS = Technique("last neighbours", 1, "Count this numeral's free neighbours.")
LAST_COVER = Technique("last cover", 1, "See what can still reach this cell.")
ONE_KIND = Technique("one kind", 1, "The pieces beside one wall are all alike.")


class RookedTutor(Tutor):
    puzzle: TotallyRooked

    def __init__(self, puzzle: TotallyRooked) -> None:
        super().__init__(puzzle)
        self._noun = puzzle.noun
        self._verb = "light" if puzzle.noun == "bulb" else "attack"

    def word(self, token: str) -> str:
        if token not in self.puzzle.words and token in self.puzzle.pieces:
            return f"a {self.puzzle.pieces[token].name}"
        return super().word(token)

    def exclusion(self, cell: Cell, tokens: set[str]) -> str:
        if EMPTY not in tokens:
            return super().exclusion(cell, tokens)
        if len(tokens) == 1:
            return "must be occupied"
        return f"must be {self.choice([one for one in self.puzzle.pieces if one not in tokens])}"

    def technique(self, inference: Inference) -> Technique:
        placing = not all(fact.is_blank for fact in inference.facts)
        if len(inference.rules) == 1:
            match inference.rule_name:
                case "peace" if len(inference.premises) == 1 and not placing:
                    return BOOKKEEPING
                case "numeral":
                    return LAST_NEIGHBOURS if placing else NUMERAL_MET
                case "cover":
                    return LAST_COVER
                case "kind":
                    return ONE_KIND
        return super().technique(inference)

    def because(self, inference: Inference) -> str | None:
        if not inference.rules:
            return None
        rule, noun = inference.rules[0], self._noun
        if rule.name == "cover":
            bare = cell_list(rule.cells)
            if cells_of(inference.facts) == list(rule.cells):
                return f"no other cell is left from which a {noun} could {self._verb} {bare}"
            return f"{bare} is empty, and only one way is left to {self._verb} it"
        if len(inference.rules) > 1:
            return None
        if rule.name == "numeral" and rule.clue in self.clues:
            return self._numeral(inference)
        if rule.name == "peace":
            return self._peace(inference)
        if rule.name == "kind":
            return f"{self.state(inference.premises)}, and all pieces beside {rule.about} are alike"
        tally = inference.detail
        if rule.name == "quantity" and isinstance(tally, Tally):
            name = self._name(tally.members[0])
            if tally.full:
                return f"the list has {amount(tally.bound, name)}, and none is left to place"
            return f"the list has {amount(tally.bound, name)}, and no other cell can take one"
        return None

    def _peace(self, inference: Inference) -> str:
        _, premises, facts, _ = inference
        if len(premises) != 1:
            return f"{self.state(premises)}, and no piece may attack another"
        if premises[0].holds and all(fact.holds for fact in facts):
            return f"{self._pieces(premises)} keeps others off the cells that it {self._verb}s"
        return f"nothing may attack {self._pieces(premises)}"

    def cases(self, inference: Inference) -> str | None:
        if inference.rule_name == "cover":
            return f"however {cell_list(inference.rules[0].cells)} is occupied or attacked"
        if inference.rule_name == "peace" and inference.premises:
            return f"as {self.state(inference.premises)}, and no piece may attack another"
        return None

    def _numeral(self, inference: Inference) -> str:
        subject = self.subject(inference.rules[0])
        wall = inference.rules[0].clue
        wanted = 0 if wall is None or isinstance(wall, str) else int(self.puzzle.walls[wall])
        if not wanted:
            return f"{subject} allows no {self._noun} beside it"
        if all(fact.is_blank for fact in inference.facts):
            held = cell_list(cells_of(inference.premises))
            return f"{subject} already has its {self._noun}{'s' * (wanted > 1)} ({held})"
        free = len(inference.facts)
        left = " left" * bool(inference.premises)
        more = f"needs {number(free)} more and " * (free < wanted)
        return f"{subject} {more}has only {amount(free, 'free neighbour')}{left}"

    def breach(self, inference: Inference) -> str | None:
        if not inference.rules:
            return None
        rule, noun = inference.rules[0], self._noun
        placed = [fact for fact in inference.premises if not fact.is_blank]
        match rule.name:
            case "cover":
                return f"no {noun} can stand on {cell_list(rule.cells)} or {self._verb} it"
            case "numeral" if placed:
                return f"{self.subject(rule)} has too many {noun}s beside it"
            case "numeral":
                return f"{self.subject(rule)} has too few free neighbours left"
            case "peace" if len(placed) == 2:
                return f"{self._pieces(placed)} clash: one {self._verb}s the other"
            case "peace":
                return f"some piece must attack another, near {cell_list(cells_of(placed))}"
            case "kind":
                return f"the pieces beside {rule.about} cannot be of one kind"
            case "quantity":
                fault = "there are more than" if placed else "there is no room for"
                return f"{fault} {rule.about} that the list gives"
        return None

    def _name(self, fact: Fact) -> str:
        return (noun_of(self.word(fact.token)) if fact.holds else None) or self._noun

    def _pieces(self, facts: Iterable[Fact]) -> str:
        return listed(f"the {self._name(fact)} at {cell_name(fact.cells[0])}" for fact in facts)
