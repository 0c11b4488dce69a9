"""The simplest next step in any genre, from its tagged constraints alone."""

import heapq
from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from ..companions.steps import Fact, Step
from ..companions.tutor import Tutor
from ..model.answer import Marks
from .cases import CaseFinder, Cases
from .goals import Goals
from .graphs import Forcing
from .patterns import Patterns
from .probing import Chain, Deduction, Prober
from .propagation import Counted, Propagator
from .subsets import Prover, Subset
from .telling import CHAIN, CLUE_CASES, DEEP_SEARCH, LONG_CHAIN, RULES_TOGETHER, SHORTEST, Teller
from .truth import Truth
from .vocabulary import Vocabulary

# Each sweep of suppositions: the rounds of deductions that it follows, and the most chains that
# it compares. The first, and on a large grid the second, leaves out whole connected sets.
SWEEPS = ((2, 12), (4, 12), (8, 8), (40, 6))
LARGE_GRID = 900  # cells; beyond this the nearest short contradiction is good enough
SWEEP_BUDGET = 60_000  # literals assigned
LAST_BUDGET = 4 * SWEEP_BUDGET
SEARCHES = ((12, 60), (4, 1500))  # how many marks to try to prove, and the conflicts for each
MOST_RULES_TO_SHRINK = 40
SHRINK_CONFLICTS = 100
FAR_REACHING = 0.5  # added to a level, so that people's local reasoning goes first
SLIGHT_WEIGHT = 0.25  # in a rating, of a step that is seen at a glance
NEEDED_LOOP_WEIGHT = 2
USUAL_CELLS = 40  # on a larger grid, more easy steps make a puzzle longer but no harder


def _neck(link: Deduction) -> int:
    """How many nodes have this as their last way out."""
    cut = link.reason.detail
    return max(cut.size, 1) if isinstance(cut, Forcing) and cut.kind == "exit" else 0


class Reasoner:
    """Knows which marks are `forced`, and looks for the shortest reason for any of them."""

    def __init__(self, tutor: Tutor, truth: Truth) -> None:
        self._tutor = tutor
        assert truth.vocabulary
        self._model = model = tutor.narrowed(truth.vocabulary.model)
        vocabulary = truth.vocabulary if model is truth.vocabulary.model else Vocabulary(model)
        self._vocabulary = vocabulary
        self._propagator = Propagator(model, vocabulary)
        self._goals = Goals(vocabulary, truth.forced, self._propagator.true)
        self._prober = Prober(self._propagator, model.deadline)
        self._teller = Teller(tutor, vocabulary)
        self._patterns = Patterns(tutor, self._teller, vocabulary, self._propagator)
        self._waiting: dict[object, list[Deduction]] = {}  # direct inferences, grouped into steps
        self._queue: list[tuple[float, int, int, int, object]] = []
        self._serial = count()
        self._case_finder: CaseFinder | None = None
        self._prover: Prover | None = None
        self._propagator.start()

    def close(self) -> None:
        if self._prover:
            self._prover.close()
        if self._case_finder:
            self._case_finder.close()

    def learn(self, facts: Iterable[Fact]) -> None:
        for fact in sorted(facts, key=lambda fact: not fact.holds):
            literal = self._vocabulary.literal(fact)
            if literal in self._vocabulary.facts:
                self._propagator.state(literal)
                self._goals.centre = fact.cells[0]

    def step(self, marks: Marks) -> Step | None:
        """None once every forced mark is made."""
        step = self._simplest(marks)
        if step is None or step.technique.level > RULES_TOGETHER.level:
            return step
        share = min(1, USUAL_CELLS / len(self._tutor.puzzle.grid.cells))
        return replace(step, weight=step.weight * share)

    def _simplest(self, marks: Marks) -> Step | None:
        self._model.deadline.check()
        self._propagator.spread()
        if step := self._direct(RULES_TOGETHER.level):
            return step
        self._propagator.separate()
        if step := self._direct(RULES_TOGETHER.level):
            return step
        if not any(self._goals):
            return None
        tutor, deadline = self._tutor, self._model.deadline
        if step := (
            tutor.step_within(CLUE_CASES.level, marks, deadline)
            or self._by_cases(clued=True)
            or self._patterns.step(self._goals)
            or self._direct(RULES_TOGETHER.level + FAR_REACHING)
            or tutor.step_within(CHAIN.level, marks, deadline)
            or self._by_cases(clued=False)
            or tutor.harder_step(marks, deadline)
        ):
            return step
        chain = self._by_supposing()
        level = (chain.technique if chain else DEEP_SEARCH).level
        if step := self._direct(level):
            return step
        if level >= CHAIN.level and (step := tutor.step_within(LONG_CHAIN.level, marks, deadline)):
            return step
        return chain or self._by_search()

    def _direct(self, level: float) -> Step | None:
        """The simplest inference that propagation has found, up to a level."""
        self._collect()
        true = self._propagator.true
        while self._queue and self._queue[0][0] <= level:
            links = self._waiting.pop(heapq.heappop(self._queue)[-1])
            fresh: dict[int, Deduction] = {}
            for link in links:
                if not true[link.literals[0]]:
                    fresh.setdefault(link.literals[0], link)
            if fresh:
                step = self._teller.direct(list(fresh.values()))
                return replace(step, weight=self._weight(step, links[0]))
        return None

    def _weight(self, step: Step, link: Deduction) -> float:
        """An early loop counts for more where no pattern offers another way on."""
        cut = link.reason.detail
        if isinstance(cut, Forcing) and cut.kind == "loop":
            return SLIGHT_WEIGHT * 2 if self._patterns.has_any(self._goals) else NEEDED_LOOP_WEIGHT
        return SLIGHT_WEIGHT if step.technique.level == 1 or _neck(link) == 1 else 1

    def _collect(self) -> None:
        propagator, teller = self._propagator, self._teller
        found, propagator.found = propagator.found, []
        age = -len(propagator.trail)
        for literal, reason in found:
            link = Deduction([literal], reason, propagator.support(literal, reason))
            rules, premises = link.support
            technique = teller.technique(teller.inference(link))
            # One rule's findings make one step, unless each needs its own words.
            source: object = None
            if isinstance(reason.detail, Counted):
                source = id(reason.detail.record)
            elif reason.detail or not rules or technique.level == 0:
                source = premises
            key = technique, link.spreading or (rules, source)
            if key not in self._waiting:
                self._waiting[key] = []
                level = technique.level + FAR_REACHING * (_neck(link) > 1)
                rank = level, len(rules), age, next(self._serial)
                heapq.heappush(self._queue, (*rank, key))
            self._waiting[key].append(link)

    def _by_cases(self, clued: bool) -> Step | None:
        while cases := self._cases(clued):
            if subset := cases.grounds():
                subset = subset._replace(premises=self._as_stated(subset.premises))
                return self._teller.cases(cases.rule, cases.literals, subset)
        return None

    def _cases(self, clued: bool) -> Cases | None:
        propagator = self._propagator
        self._case_finder = self._case_finder or CaseFinder(self._model, self._vocabulary.facts)
        return self._case_finder.find(propagator.trail, propagator.true, self._goals, clued)

    def _as_stated(self, literals: Iterable[int]) -> tuple[int, ...]:
        """Cite the token in a cell, and not the others that it displaced."""
        propagator, stated = self._propagator, list[int]()
        for literal in literals:
            reason = propagator.reasons[literal]
            stated += propagator.support(literal, reason).premises if reason else [literal]
        return tuple(dict.fromkeys(stated))

    def _by_supposing(self) -> Step | None:
        is_large = len(self._tutor.puzzle.grid.cells) > LARGE_GRID
        for index, (rounds, most) in enumerate(SWEEPS):
            suppositions = (-goal for goal in self._goals)
            chains = []
            for chain in self._prober.chains(suppositions, rounds, SWEEP_BUDGET, index > is_large):
                chains.append(chain)
                if len(chains) == most or (is_large and self._teller.length(chain) <= SHORTEST):
                    break
            best = min(chains, key=self._effort, default=None)
            if best and (step := self._at_once(best) or self._teller.chain(best)):
                return step
        for rounds, _ in SWEEPS[-1:]:  # before a search, any chain that can be followed will do
            every = self._prober.chains((-goal for goal in self._goals), rounds, LAST_BUDGET, True)
            return next(filter(None, map(self._teller.chain, every)), None)
        return None

    def _at_once(self, chain: Chain) -> Step | None:
        """One struck candidate is little for a step, so strike all that fail for its reason."""
        teller, facts = self._teller, self._vocabulary.facts
        step = teller.at_once([chain]) if teller.length(chain) == 1 else None
        if step is None or not step.facts[0].is_elimination:
            return step
        tried = (-goal for goal in self._goals if facts[goal][0].is_elimination)
        broken = chain.links[-1].support.rules
        alike = [
            other
            for other in self._prober.chains(tried, SWEEPS[0][0], SWEEP_BUDGET, False)
            if other.links[-1].support.rules == broken
            and teller.length(other) == 1
            and teller.at_once([other])
        ]
        return teller.at_once(alike) if len(alike) > 1 else step

    def _effort(self, chain: Chain) -> tuple[int, bool, int, bool]:
        """Of chains that are as short, prefer one that settles a cell."""
        fact = self._vocabulary.facts[-chain.supposed][0]
        is_slight = fact.is_elimination or (
            fact.kind == "border" and self._tutor.puzzle.finds_regions
        )
        return self._teller.length(chain), is_slight, chain.size, fact.is_blank

    def _by_search(self) -> Step:
        """Ask a SAT solver about the likeliest marks, and keep the smallest subset."""
        rules = tuple(rule for rule in self._model.rules if not rule.implied)
        prover = self._prover = self._prover or Prover(self._model, rules, self._model.definitions)
        facts, stated = self._vocabulary.facts, self._propagator.stated
        rivals = self._vocabulary.rivals
        premises = [literal for literal in self._propagator.trail if literal in stated]

        def promise(goal: int) -> tuple[bool, bool, int]:
            """So much effort should place something. A denial that goes far is likely to fail."""
            fact = facts[goal][0]
            is_slight = fact.is_elimination or (fact.is_blank and bool(rivals.get(goal)))
            return is_slight, fact.kind != "cell", -self._prober.reach(-goal)

        goals = sorted(self._goals, key=promise)
        for most, conflicts in SEARCHES:
            subsets = {
                goal: subset
                for goal in goals[:most]
                if (subset := prover.refute(-goal, premises, conflicts))
            }
            if subsets:
                goal = min(subsets, key=lambda goal: len(subsets[goal].rules))
                subset = subsets[goal]
                if len(subset.rules) <= MOST_RULES_TO_SHRINK:
                    subset = prover.shrink(-goal, subset, SHRINK_CONFLICTS, wholly=False)
                return self._teller.search(goal, subset, proved=True)
        return self._teller.search(goals[0], Subset(rules, tuple(premises)), proved=False)
