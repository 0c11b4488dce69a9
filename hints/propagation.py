"""Propagation that remembers which rule gave what, and stops at every mark that it finds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..model.constraints import FALSE, TRUE, Connected, Count, Loop, Rule, Sized, Sum
from ..model.model import Model
from ..solvers.cnf import Lowering
from .graphs import Forcing, Graph
from .vocabulary import Vocabulary


class Counted(NamedTuple):
    record: Count
    full: bool


class Reason(NamedTuple):
    """A clause that a rule implies. When all else in it is false, what is left must hold."""

    rule: Rule | None  # None for a definition
    clause: Sequence[int]
    detail: Counted | Forcing | None = None


class Support(NamedTuple):
    """A reason traced back through auxiliary variables to stated marks."""

    rules: tuple[Rule, ...]
    premises: tuple[int, ...]


class Contradiction(Exception):
    def __init__(self, reason: Reason, literal: int) -> None:
        self.reason = reason
        self.literal = literal  # what the reason demands, though it is false


class _Layer:
    """Constraints by the literals that wake them."""

    def __init__(self) -> None:
        # A rule, a clause, a rule, a clause: pairing them up would double a large grid's memory.
        self.clauses: defaultdict[int, list[Any]] = defaultdict(list)
        self.counts: defaultdict[int, list[int]] = defaultdict(list)
        self.seen = 0  # how much of the trail it has been woken for


class Propagator:
    """Auxiliary literals are assigned at once. Answer literals wait in `found` until stated."""

    def __init__(self, model: Model, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._layers = _Layer(), _Layer()  # definitions go first, since they cite nothing
        self._counts: list[tuple[Rule | None, Count]] = []
        self.units: list[Reason] = []
        graphs: list[tuple[Rule | None, Connected | Loop]] = []
        lowered: list[Sequence[int]] = []
        lowering = Lowering(model, lowered.append)
        for rule in model.all_rules():
            if rule.implied:
                continue
            model.deadline.check()
            owner = None if rule is model.definitions else rule
            for record in rule.records:
                if isinstance(record, Count):
                    self._add_count(owner, record)
                elif isinstance(record, Sum):
                    lowering.sum(record)
                elif not isinstance(record, Sized):  # left to the search
                    graphs.append((owner, record))
            self._add_clauses(owner, [*rule.clauses, *lowered])
            lowered.clear()

        self.true = [False] * (2 * lowering.top + 1)  # negative literals index from the end
        self.true[TRUE] = True
        self.trail: list[int] = []
        self.reasons: dict[int, Reason | None] = {}
        self.stated: set[int] = set()
        self.found: list[tuple[int, Reason]] = []
        self.finishes = 0  # grows whenever a loop is closed, which has effects everywhere
        self.graphs = [(rule, Graph(record, self.true)) for rule, record in graphs]
        self.loops = [pair for pair in self.graphs if isinstance(pair[1].record, Loop)]

    def _add_clauses(self, rule: Rule | None, clauses: Iterable[Sequence[int]]) -> None:
        woken = self._layers[rule is not None].clauses
        for clause in clauses:
            if TRUE in clause:
                continue
            if len(clause) < 3 or FALSE in clause:
                left = {*clause, FALSE}
                if len(left) == 2:
                    self.units.append(Reason(rule, tuple(left - {FALSE})))
            entry = rule, clause
            for literal in clause:
                woken[-literal] += entry

    def _add_count(self, rule: Rule | None, record: Count) -> None:
        woken = self._layers[rule is not None].counts
        wakers = list(record.when)
        if record.high < len(record.literals):
            wakers += record.literals
        if record.low > 0:
            wakers += [-literal for literal in record.literals]
        for literal in wakers:
            woken[literal].append(len(self._counts))
        self._counts.append((rule, record))

    def start(self) -> None:
        """Find what needs no marks at all."""
        for reason in self.units:
            self._imply(reason.clause[0], reason)
        for rule, record in self._counts:
            self._count(rule, record)

    def state(self, literal: int, reason: Reason | None = None) -> None:
        """Make a mark. `spread` then finds what follows from it."""
        if self.true[literal]:
            return
        if reason and self.true[-literal]:
            raise Contradiction(reason, literal)
        self._assign(literal, reason)
        self.stated.add(literal)
        for rival in self._vocabulary.rivals.get(literal, ()):
            if not self.true[-rival]:
                self._assign(-rival, Reason(None, (-literal, -rival)))

    def _assign(self, literal: int, reason: Reason | None) -> None:
        self.true[literal] = True
        self.reasons[literal] = reason
        self.trail.append(literal)

    def _imply(self, literal: int, reason: Reason) -> None:
        if self.true[-literal]:
            raise Contradiction(reason, literal)
        if self.true[literal]:
            return
        if literal in self._vocabulary.facts:
            self.found.append((literal, reason))
        else:
            self._assign(literal, reason)

    def spread(self) -> None:
        definitions, rules = self._layers
        trail, first = self.trail, rules.seen
        while rules.seen < len(trail):
            self._wake(definitions if definitions.seen < len(trail) else rules)
        for rule, graph in self.loops:
            self._force(rule, graph.closings(trail[first:]))

    def separate(self) -> None:
        """Look at whole connected sets, which costs too much to do after every mark."""
        for rule, graph in self.graphs:
            self._force(rule, graph.separations())
        self.spread()

    def _force(self, rule: Rule | None, forcings: Iterable[Forcing]) -> None:
        for forcing in list(forcings):
            self.finishes += forcing.kind == "finished"
            self._imply(forcing.literal, Reason(rule, forcing.unless, forcing))

    def _wake(self, layer: _Layer) -> None:
        true = self.true
        fresh, layer.seen = self.trail[layer.seen :], len(self.trail)
        counts: dict[int, None] = {}
        for literal in fresh:
            if literal in layer.counts:
                counts.update(dict.fromkeys(layer.counts[literal]))
            entries = iter(layer.clauses.get(literal, ()))
            for rule in entries:
                last, clause = FALSE, next(entries)
                for other in clause:
                    if not true[-other]:
                        if true[other] or (last != FALSE and last != other):
                            break
                        last = other
                else:
                    self._imply(last, Reason(rule, clause))
        for index in counts:
            self._count(*self._counts[index])

    def _count(self, rule: Rule | None, record: Count) -> None:
        true = self.true
        literals, low, high, when = record
        doubts = [literal for literal in when if not true[literal]]
        if len(doubts) > 1 or (doubts and true[-doubts[0]]):
            return
        held = [-literal for literal in literals if true[literal]]
        lost = [literal for literal in literals if true[-literal]]
        for full, used, limit in (True, held, high), (False, lost, len(literals) - low):
            if len(used) < limit:
                continue
            reason = Reason(rule, used + [-literal for literal in when], Counted(record, full))
            if len(used) > limit:
                self._imply(-doubts[0] if doubts else FALSE, reason)
            elif not doubts:
                for literal in [lit for lit in literals if not true[lit] and not true[-lit]]:
                    self._imply(-literal if full else literal, reason)

    def undo(self, length: int) -> None:
        """Go back to when the trail was this long and nothing was waiting."""
        for literal in self.trail[length:]:
            self.true[literal] = False
            self.stated.discard(literal)
        del self.trail[length:]
        self.found.clear()
        for layer in self._layers:
            layer.seen = length

    def support(self, literal: int, reason: Reason, broken: bool = False) -> Support:
        """Why `reason` gives `literal`, or with `broken` why it contradicts the marks."""
        rules = {reason.rule: None}
        queue = [-other for other in reason.clause if other != literal] + [-literal] * broken
        seen, premises = {TRUE}, []
        for held in queue:
            if held in seen:
                continue
            seen.add(held)
            cause = self.reasons[held]
            if held in self.stated or cause is None:
                premises.append(held)
            else:
                rules[cause.rule] = None
                queue += [-other for other in cause.clause if other != held]
        return Support(tuple(rule for rule in rules if rule), tuple(premises))

    def neighbours(self, literals: Iterable[int]) -> set[int]:
        """The variables that share a constraint which these literals wake."""
        near: set[int] = set()
        counts: set[int] = set()
        for literal in literals:
            for layer in self._layers:
                counts.update(layer.counts.get(literal, ()))
                near.update(*layer.clauses.get(literal, ())[1::2])
        for index in counts:
            record = self._counts[index][1]
            near.update(record.literals, record.when)
        return set(map(abs, near))
