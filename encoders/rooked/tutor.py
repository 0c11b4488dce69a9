"""The words of Totally Rooked and Akari hints."""

from collections.abc import Iterable, Sequence

from ...companions.logician import Logician, LogicianTutor
from ...companions.phrases import amount, cell_list, concluding, listed, noun_of, number, plural
from ...companions.steps import EMPTY, Fact, Technique, cells_of
from ...companions.tutor import BOOKKEEPING, Inference, Refutation, Tally
from ...model.grid import Cell, cell_name
from .counting import LAST_COVER, LAST_NEIGHBOURS, NUMERAL_MET, ONE_KIND
from .genre import TotallyRooked
from .reasoning import RookedLogician

MOST_CELLS = 900  # beyond this the general engine, which only looks near the last mark, is faster


class RookedTutor(LogicianTutor):
    puzzle: TotallyRooked

    def __init__(self, puzzle: TotallyRooked) -> None:
        super().__init__(puzzle)
        self._noun = puzzle.noun
        self._verb = "light" if puzzle.noun == "bulb" else "attack"

    def logician(self) -> Logician | None:
        """Akari has no kinds to reason about."""
        puzzle = self.puzzle
        if puzzle.noun == "bulb" or not 0 < len(puzzle.open) <= MOST_CELLS:
            return None
        return RookedLogician(self, puzzle)

    def word(self, token: str) -> str:
        if token not in self.puzzle.words and token in self.puzzle.pieces:
            return f"a {self.puzzle.pieces[token].name}"
        return super().word(token)

    def filling(self, token: str, many: bool) -> str:
        if token not in self.puzzle.pieces:
            return super().filling(token, many)
        return f"hold {plural(self.word(token))}" if many else f"holds {self.word(token)}"

    def exclusion(self, cell: Cell, tokens: set[str]) -> str:
        if tokens == {EMPTY}:
            return "must be occupied"
        must = EMPTY in tokens
        pieces = [one for one in self.puzzle.pieces if (one in tokens) != must]
        if not pieces:
            return f"cannot be {self.choice(sorted(tokens))}"
        return f"{'must' if must else 'cannot'} hold {self.choice(pieces)}"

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
        if [one.name for one in inference.rules] == ["peace", "cover"]:
            return f"whatever attacks {cell_list(inference.rules[1].cells)} must attack no piece"
        if len(inference.rules) > 1:
            return None
        if rule.name == "numeral" and rule.clue in self.clues:
            return self._numeral(inference)
        if rule.name == "peace":
            return self._peace(inference)
        if rule.name == "kind" and (placed := self._placed(inference.premises)):
            return f"every piece beside {rule.about} must match {self._pieces(placed)}"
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
            placed = self._placed(premises)
            is_strike = all(fact.is_elimination and fact.token != EMPTY for fact in facts)
            if placed and is_strike and cells_of(premises) == cells_of([*placed[:1], *facts]):
                return f"nothing may attack {self._pieces(placed)}"
            return f"{self.state(premises)}, and no piece may attack another"
        if premises[0].holds and all(fact.holds for fact in facts):
            return f"{self._pieces(premises)} {self._verb}s {cell_list(cells_of(facts))}"
        return f"nothing may attack {self._pieces(premises)}"

    def cases(self, inference: Inference) -> str | None:
        if inference.rule_name == "cover":
            return f"however {cell_list(inference.rules[0].cells)} is occupied or attacked,"
        if inference.rule_name == "peace" and inference.premises:
            return f"{self.state(inference.premises)}, and no piece may attack another, so"
        return None

    def refuting(self, refutations: Sequence[Refutation]) -> str | None:
        tried = [one.supposed for one in refutations]
        _, effects, breach = refutations[0]
        if tried[0].is_blank and tried[0].holds and breach.rule_name == "cover":
            if len(tried) > 1 or effects or len(breach.rules) > 1:
                return None
            place, bare = cell_list(tried[0].cells), cell_list(breach.rules[0].cells)
            reason = f"nothing can {self._verb} {bare}"
            reason += f" while {place} is empty" * (place != bare)
            return concluding(reason, self.state([tried[0].negated()]), tried[0].cells)
        if self._placed(tried) != tried:
            return None
        if breach.rule_name == "cover":
            harm = f"no way to occupy or {self._verb} {cell_list(breach.rules[0].cells)}"
        elif breach.rule_name == "numeral" and all(fact.is_blank for fact in breach.premises):
            harm = f"{self.subject(breach.rules[0])} too few free neighbours"
        else:
            return None
        places: dict[str, list[Cell]] = {}
        for fact in tried:
            places.setdefault(self.word(fact.token), []).append(fact.cells[0])
        pieces = ", or ".join(f"{word} at {cell_list(at, 'or')}" for word, at in places.items())
        if len(tried) > 1:
            return f"{pieces}{',' * (len(places) > 1)} would leave {harm}, so rule these out"
        hit = cell_list(cells_of(fact for fact in effects if fact.holds))
        how = f"{self._verb} {hit}, leaving" if hit else "leave"
        return f"{pieces} would {how} {harm}, so rule it out"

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
            case "quantity" if isinstance(inference.detail, Tally):
                fault = "there are more than" if inference.detail.full else "there is no room for"
                return f"{fault} {rule.about} that the list gives"
            case "quantity":
                return f"{rule.about} that the list gives cannot be placed"
        return None

    def _placed(self, facts: Iterable[Fact]) -> list[Fact]:
        return [fact for fact in facts if fact.holds and fact.token in self.puzzle.pieces]

    def _name(self, fact: Fact) -> str:
        return (noun_of(self.word(fact.token)) if fact.holds else None) or self._noun

    def _pieces(self, facts: Iterable[Fact]) -> str:
        return listed(f"the {self._name(fact)} at {cell_name(fact.cells[0])}" for fact in facts)
