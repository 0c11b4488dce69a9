"""How hints are put into words. A genre's tutor overrides what it can say better."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ..model.answer import ON_LINE, Marks
from ..model.constraints import Rule
from ..model.deadline import Deadline
from ..model.grid import Cell, cell_name
from ..model.model import Model
from ..model.picture import Picture
from ..model.puzzle import Puzzle
from . import phrases
from .phrases import amount, area_name, cell_list, number
from .steps import Fact, Step, Technique, cells_of

BOOKKEEPING = Technique("bookkeeping", 0, "Note what the marks already show.")
ONE_RULE = Technique("one rule", 1, "A single rule settles something here.")
ONE_CLUE = Technique("one clue", 1, "This clue alone settles something.")
LAST_CANDIDATE = Technique("last candidate", 1, "See what this cell can still be.")
MARKS_DECIDE = Technique("marks decide", 1, "The marks round here already settle this edge.")
COUNT_MET = Technique("count met", 1, "It has all that it may have.")
LAST_PLACES = Technique("last places", 1, "Count the places left for what it still needs.")
EARLY_LOOP = Technique("early loop", 2, "A line must not close while more is to be joined.")
CONNECTION = Technique("connection", 2, "See what would be cut off from the rest.")

PASSING = "passing"  # the rule that the kit's loops state at each cell

# A loop would close early; it has closed; a piece has one way out; it has none.
CutKind = Literal["loop", "finished", "exit", "pocket"]


class Tally(NamedTuple):
    """An inference from a count of like marks: it is `full`, or else it has no place to spare."""

    members: tuple[Fact, ...]
    bound: int
    full: bool


class Cut(NamedTuple):
    """An inference from connectivity, about the piece that includes `cell`."""

    kind: CutKind
    cell: Cell | None


class Inference(NamedTuple):
    """Rules applied once. With no `facts`, the premises break them."""

    rules: tuple[Rule, ...]  # the deciding one first; none where the marks alone decide
    premises: tuple[Fact, ...]
    facts: tuple[Fact, ...]
    detail: Tally | Cut | None = None

    @property
    def rule_name(self) -> str:
        return self.rules[0].name if self.rules else ""


class Refutation(NamedTuple):
    """A supposed mark, the bookkeeping that it brings, and the rule that this breaks."""

    supposed: Fact
    effects: tuple[Fact, ...]
    breach: Inference


class Tutor:
    """Besides answer tokens, a genre's `words` may name its "line" and its "border"."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.clues = {clue.key: clue for clue in puzzle.clues()}
        self.line = puzzle.words.get("line", "line")
        self.border = puzzle.words.get("border", "border")

    def understood(self, facts: Iterable[Fact]) -> list[Fact]:
        """A player's marks, with any that the model has in another form put into that form."""
        return list(facts)

    def narrowed(self, model: Model) -> Model:
        """The model to reason with. `step` must make any marks that this leaves out."""
        return model

    def step(self, marks: Marks, deadline: Deadline) -> Step | None:
        """The simplest step by the genre's own techniques, which are tried before all others."""
        return None

    def step_within(self, level: int, marks: Marks, deadline: Deadline) -> Step | None:
        """Likewise up to a level, and tried only when the engine has nothing easier."""
        return None

    def harder_step(self, marks: Marks, deadline: Deadline) -> Step | None:
        """Likewise at any level, and tried when no single clue or rule gives anything."""
        return None

    def because(self, inference: Inference) -> str | None:
        """The genre's own words for why the facts follow, to go before ", so ..."."""
        if (cell := self.passed(inference)) is None:
            return None
        name, line, fact = cell_name(cell), self.line, inference.facts[0]
        if fact.kind == "cell":
            verb = "enters" if fact.token == ON_LINE else "cannot both enter and leave"
            return f"the {line} {verb} {cell_list(cells_of(inference.facts))}"
        if fact.holds:
            ways = "one way on" if len(inference.facts) == 1 else "two ways in and out"
            return f"the {line} passes through {name}, which has only {ways}"
        if any(premise.kind == "cell" for premise in inference.premises):
            return self.state(inference.premises)
        return f"the {line} already enters and leaves {name}"

    def breach(self, inference: Inference) -> str | None:
        """The genre's own words for how the premises break a rule, to go after "But now ..."."""
        if (cell := self.passed(inference)) is None:
            return None
        premises, name = inference.premises, cell_name(cell)
        if off := [fact.token for fact in premises if fact.token not in ("", ON_LINE)]:
            return f"the {self.line} runs into {name}, which is {self.word(off[0])}"
        fault = "branches" if all(fact.holds for fact in premises) else "has a dead end"
        return f"the {self.line} {fault} at {name}"

    def passed(self, inference: Inference) -> Cell | None:
        """The cell, if the inference is only that a line enters and leaves it or keeps out."""
        if len(inference.rules) == 1 and inference.rule_name == PASSING and self.puzzle.draws_lines:
            return min(inference.rules[0].cells, default=None)
        return None

    def passage(self, cells: Sequence[Cell], lines: Iterable[Fact]) -> str:
        """Words for a line that is forced on from each of these cells in turn."""
        names, route = phrases.listed(map(cell_name, cells)), phrases.routes(f.cells for f in lines)
        return f"the {self.line} has no other way at {names}, so it runs {route}"

    def pattern(self, inference: Inference) -> str | None:
        """The genre's own words for why a local pattern holds, to go before ", so ..."."""
        return None

    def cases(self, inference: Inference) -> str | None:
        """The genre's own words for "all the ways to meet this clue agree that ..."."""
        return None

    def refuting(self, refutations: Sequence[Refutation]) -> str | None:
        """The genre's own sentence for marks that each break the same rule straight away."""
        return None

    def supposing(self, facts: Sequence[Fact]) -> str:
        """Words to go after "Suppose that ..."."""
        text = self.state(facts).replace("cannot be", "is not").replace("must be", "is")
        return text.replace("cannot hold", "does not hold").replace("must hold", "holds")

    def technique(self, inference: Inference) -> Technique:
        """What to call an inference. Hints pass over `BOOKKEEPING`, which players do by eye."""
        rules, premises, facts, detail = inference
        if isinstance(detail, Cut):
            return EARLY_LOOP if detail.kind in ("loop", "finished") else CONNECTION
        if not rules:
            if len(cells_of(premises)) > 1 and facts[0].kind == "border" and facts[0].holds:
                return MARKS_DECIDE
            is_last = cells_of(premises) == cells_of(facts) and facts[0].holds
            is_last &= all(fact.is_elimination for fact in premises)
            return LAST_CANDIDATE if is_last else BOOKKEEPING
        if len(rules) == 1 and all(self._is_plain(fact, inference) for fact in facts):
            return BOOKKEEPING
        if detail:
            return COUNT_MET if detail.full else LAST_PLACES
        return ONE_RULE if rules[0].clue is None else ONE_CLUE

    def _is_plain(self, fact: Fact, inference: Inference) -> bool:
        """A given copied out, a candidate struck by one mark, or an edge that its cells decide."""
        rule, premises = inference.rules[0], inference.premises
        if fact.kind == "cell":
            if not premises and fact.cells[0] == rule.clue:
                return True
            if not fact.holds:
                return len(premises) == 1 and premises[0].holds
        if fact.kind == "border" and rule.clue is None:
            return all(one.kind == "cell" and one.cells[0] in fact.cells for one in premises)
        if self.passed(inference):
            return fact.is_blank if fact.kind == "line" else fact.token == ON_LINE
        return False

    def annotate(self, picture: Picture) -> None:
        """Draw the names that the hints use and the puzzle's own picture lacks."""

    def word(self, token: str) -> str:
        """What a cell with this token is: "a pit", "shaded", "a 5"."""
        if token in self.puzzle.words:
            return self.puzzle.words[token]
        if token.isdecimal():
            return f"{'an' if token[0] == '8' or token in ('11', '18') else 'a'} {token}"
        return {"#": "shaded", ".": "empty", ON_LINE: "on the line"}.get(token, f'"{token}"')

    def filling(self, token: str, many: bool) -> str:
        """What follows the names of cells with this token: "is a pit", "are shaded"."""
        word = self.word(token)
        return f"are {phrases.plural(word)}" if many else f"is {word}"

    def state(self, facts: Iterable[Fact]) -> str:
        return phrases.statement(facts, self.filling, self.exclusion, self.line, self.border)

    def exclusion(self, cell: Cell, tokens: set[str]) -> str:
        """What a cell cannot be, or what it can where that is shorter."""
        possible = sorted(self.puzzle.answer_tokens(cell), key=lambda token: (len(token), token))
        left = [token for token in possible if token not in tokens]
        if 1 < len(left) < len(tokens):
            return f"can only be {self.choice(left)}"
        return f"cannot be {self.choice([token for token in possible if token in tokens])}"

    def choice(self, tokens: list[str]) -> str:
        bare = len(tokens) > 1 and all(token.isdecimal() for token in tokens)
        return phrases.listed(tokens if bare else map(self.word, tokens), "or")

    def subject(self, rule: Rule) -> str:
        """The clue or the place that one use of a rule is about."""
        if rule.clue in self.clues:
            return self.clues[rule.clue].text
        return rule.about or area_name(rule.cells)

    def counting(self, inference: Inference, tally: Tally) -> str:
        """Words for a count that is met, has no place to spare, or is broken."""
        subject = self.subject(inference.rules[0])
        wanted = self._amount(tally.bound, tally.members[0])
        held = [fact for fact in tally.members if fact in inference.premises]
        if not inference.facts:
            limit = f"where it allows {'only ' + number(tally.bound) if tally.bound else 'none'}"
            if not tally.full or not held:
                return f"{subject} has no room for {wanted}"
            return f"{subject} has {self._amount(len(held), held[0])}, {limit}"
        if tally.full and tally.bound == 0:
            return f"{subject} allows {wanted}"
        if tally.full:
            shown = f" ({cell_list(cells_of(held))})" if held and held[0].kind == "cell" else ""
            return f"{subject} already has {wanted}{shown}"
        left = " left" if tally.bound < len(tally.members) and inference.premises else ""
        them = "it" if tally.bound == 1 else "them"
        return (
            f"{subject} needs {wanted} and has only {amount(tally.bound, 'place')}{left} for {them}"
        )

    def _amount(self, count: int, kind: Fact) -> str:
        if kind.kind != "cell":
            return amount(count, self.line if kind.kind == "line" else self.border)
        word = self.word(kind.token)
        if count != 1:
            return f"{number(count)} {self._plural(kind.token)}"
        if word.startswith(("a ", "an ", "the ")):
            return word
        return f"one cell {word}" if " " in word else f"one {word} cell"

    def _plural(self, token: str) -> str:
        """pits, shaded cells, cells on the loop."""
        word = self.word(token)
        if (plural := phrases.plural(word)) != word:
            return plural
        return f"cells {word}" if " " in word else f"{word} cells"

    def connecting(self, inference: Inference, cut: Cut) -> str:
        """Words for a piece that would close early or be cut off."""
        place = "" if cut.cell is None else f" at {cell_name(cut.cell)}"
        if cut.kind == "finished":
            return f"the {self.line}{place} is complete"
        if cut.kind == "loop" and inference.facts:
            return f"joining the two ends of the {self.line}{place} would close it too soon"
        if cut.kind == "loop":
            return f"the {self.line}{place} closes too soon"
        if cut.kind == "pocket" and inference.facts:
            return f"the pocket{place} is cut off"
        held = [
            fact.token for fact in inference.premises if fact.cells == (cut.cell,) and fact.holds
        ]
        group = f"the group of {self._plural(held[0])}" if held else "the part"
        rule = inference.rules[0]
        goal = self.subject(rule) if rule.clue in self.clues else ""
        if cut.kind == "exit":
            return (
                f"{group}{place} has only one way left to {f'reach {goal}' if goal else 'connect'}"
            )
        return f"{group}{place} is cut off" + f" from {goal}" * bool(goal)


def tutor_for(puzzle: Puzzle) -> Tutor:
    tutor: Tutor = (puzzle.tutor or Tutor)(puzzle)
    return tutor
