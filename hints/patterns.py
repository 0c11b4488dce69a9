"""Local patterns: what a clue or two, and a mark or two, settle in a small patch of the grid.

People learn these once and then see them at a glance. They are found here as small
contradictions, so a genre needs no list of them.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from ..companions.phrases import listed, sentence
from ..companions.steps import Step, Technique
from ..companions.tutor import Inference, Tutor
from ..model.answer import ON_LINE
from ..model.constraints import ClueKey
from ..model.grid import Cell
from ..model.puzzle import Clue
from .probing import Chain, Deduction, Prober
from .propagation import Propagator, Support
from .telling import CHAINS, Teller
from .vocabulary import Vocabulary

LEVEL = 2
SIDE_BY_SIDE = Technique("clues side by side", LEVEL, "These clues form a pattern.")
NEAR_CLUES = Technique("clues close together", LEVEL, "These clues form a pattern.")
CORNER = Technique("clue in a corner", LEVEL, "The corner leaves this clue less choice.")
LOCAL = Technique("local pattern", LEVEL, "A few cells here form a pattern.")

REACH = 2  # rows and columns from the supposed mark
ROUNDS = 5
BUDGET = 40_000  # literals assigned in one look
MOST_CLUES = 2
MOST_RULES = 2  # in one move
MOST_PARTS = 5  # moves and earlier marks
MOST_SHAPES = 3  # different arguments told in one step
WEIGHTS = (0.5, 2)  # in a rating, of a pattern that needs at most one mark, and of any other


class Patterns:
    def __init__(
        self, tutor: Tutor, teller: Teller, vocabulary: Vocabulary, propagator: Propagator
    ) -> None:
        self._tutor, self._teller, self._vocabulary = tutor, teller, vocabulary
        facts = vocabulary.facts
        # A pattern is made of plain marks, never of struck candidates.
        self._spots = {
            literal: facts[literal][0].cells
            for literal in facts
            if not facts[literal][0].is_elimination and not facts[-literal][0].is_elimination
        }
        self._given = {reason.clause[0] for reason in propagator.units}
        self._loops = {rule for rule, _ in propagator.loops}
        self._prober = Prober(propagator, vocabulary.model.deadline, self._is_near, self._is_small)

    def find(self, goals: Iterable[int]) -> Iterator[Chain]:
        suppositions = (-goal for goal in goals if goal in self._spots)
        return self._prober.chains(suppositions if self._spots else (), ROUNDS, BUDGET, False)

    def has_any(self, goals: Iterable[int]) -> bool:
        """Whether there is one that closes no loop."""
        return any(self._core(chain) is chain for chain in self.find(goals))

    def step(self, goals: Iterable[int]) -> Step | None:
        """All that the nearest pattern settles."""
        if (first := next(self.find(goals), None)) is None:
            return None
        near = (goal for goal in goals if self._is_near(first.supposed, goal, 2 * REACH))
        chains = [first, *self.find(goal for goal in near if goal != -first.supposed)]
        chains.sort(key=lambda chain: (self._parts(chain), len(chain.links)))
        clues, marks = self._grounds(chains[0])
        shapes: dict[object, list[Chain]] = {}
        for chain in chains if clues else chains[:1]:
            if self._grounds(chain) == (clues, marks):
                shapes.setdefault(self._shape(chain), []).append(chain)
        used = list(shapes.values())[: 1 if marks else MOST_SHAPES]
        told = [self._told(alike) for alike in used]
        whole = _joined(told, " ".join(step.text for step in told))
        links = [link for alike in used for chain in alike for link in self._core(chain).links]
        rules = tuple({rule: None for link in links for rule in link.support.rules})
        if reason := self._tutor.pattern(Inference(rules, whole.premises, whole.facts)):
            whole = replace(whole, text=sentence(f"{reason}, so {self._tutor.state(whole.facts)}"))
        named = [self._tutor.clues[key] for key in clues if key in self._tutor.clues]
        cells = tuple(cell for clue in named for cell in clue.cells)
        return replace(
            whole,
            technique=self._technique(named, whole.cells),
            where=listed(clue.text for clue in named) or told[0].where,
            focus=cells or told[0].focus,
            weight=WEIGHTS[len(marks) > 1],
        )

    def _core(self, chain: Chain) -> Chain:
        """Up to where a loop closes too soon, since that is plain to see however long it is."""
        for index, link in enumerate(chain.links if self._loops else ()):
            if not self._loops.isdisjoint(link.support.rules):
                used = {mark for early in chain.links[:index] for mark in early.support.premises}
                closing = Deduction([], link.reason, Support((), ()))
                premises = [premise for premise in chain.premises if premise in used]
                return Chain(chain.supposed, [*chain.links[:index], closing], premises)
        return chain

    def _grounds(self, chain: Chain) -> tuple[list[ClueKey], set[int]]:
        """The clues that it needs, and the earlier marks that the print does not show."""
        _, links, premises = self._core(chain)
        keys = {rule.clue for link in links for rule in link.support.rules}
        facts = self._vocabulary.facts
        marks = {mark for mark in premises if facts[mark][0].token != ON_LINE} - self._given
        return sorted((key for key in keys if key is not None), key=str), marks

    def _parts(self, chain: Chain) -> int:
        return len(self._grounds(chain)[1]) + self._teller.length(self._core(chain))

    def _shape(self, chain: Chain) -> object:
        """What chains share if the second needs no telling once the first is told."""
        supposed = self._vocabulary.facts[chain.supposed][0].is_blank
        names = [tuple(rule.name for rule in link.support.rules) for link in chain.links]
        return supposed, frozenset(names), names[-1]

    def _is_near(self, supposed: int, literal: int, reach: int = REACH) -> bool:
        if literal not in self._spots:
            return False
        (row, col), (other_row, other_col) = self._spots[supposed][0], self._spots[literal][0]
        return abs(row - other_row) <= reach and abs(col - other_col) <= reach

    def _is_small(self, chain: Chain) -> bool:
        clues, marks = self._grounds(chain)
        return (
            len(clues) <= MOST_CLUES + (not marks)
            and len(marks) < MOST_PARTS
            and all(len(link.support.rules) <= MOST_RULES for link in self._core(chain).links)
            and all(self._is_near(chain.supposed, mark, REACH + 1) for mark in marks)
            and self._parts(chain) <= MOST_PARTS
            and self._teller.length(chain) <= CHAINS[-1][0]
        )

    def _technique(self, clues: Sequence[Clue], marked: Sequence[Cell]) -> Technique:
        grid = self._tutor.puzzle.grid
        if len(clues) > 1:
            pairs = product(*(clue.cells for clue in clues[:2]))
            touch = any(other in grid.neighbours(one) for one, other in pairs)
            return SIDE_BY_SIDE if touch else NEAR_CLUES
        corners = set(product((0, grid.height - 1), (0, grid.width - 1)))
        corners &= {cell for clue in clues for cell in clue.cells}
        is_close = any(math.dist(*pair) <= REACH for pair in product(corners, marked))
        return CORNER if is_close else LOCAL

    def _told(self, alike: Sequence[Chain]) -> Step:
        """The first in full, and the others by what they settle."""
        teller = self._teller
        steps = [step for chain in alike if (step := teller.chain(chain))]
        first = (teller.length(alike[0]) == 1 and teller.at_once(alike[:1])) or steps[0]
        others = [fact for step in steps[1:] for fact in step.facts]
        likewise = f" In the same way, {self._tutor.state(others)}." if others else ""
        return _joined([first, *steps[1:]], first.text + likewise)


def _joined(steps: Sequence[Step], text: str) -> Step:
    return replace(
        steps[0],
        text=text,
        facts=tuple(fact for step in steps for fact in step.facts),
        premises=tuple({fact: None for step in steps for fact in step.premises}),
        clues=tuple({clue.key: clue for step in steps for clue in step.clues}.values()),
        rules=tuple({rule: None for step in steps for rule in step.rules}),
        scope=tuple(sorted({cell for step in steps for cell in step.scope})),
        quoted_rules=tuple({rule: None for step in steps for rule in step.quoted_rules}),
    )
