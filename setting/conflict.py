"""Why a puzzle has no solution: what conflicts, and the least that must go."""

import copy
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from ..model.answer import Answer, Marks
from ..model.constraints import Rule
from ..model.deadline import Deadline, OutOfTime
from ..model.grid import Cell, cells_json
from ..model.model import Model
from ..model.puzzle import Clue, Puzzle
from ..model.sketch import Sketch
from ..solvers.cores import Shrinker
from ..solvers.search import Interrupted, fitting_marks
from ..solvers.session import OverBudget, Session, open_session
from . import culprits
from .cores import Removals, clue_switches
from .shallow import shallow_conflict

# Showing that a clue is needed means solving a draft with hardly any clues, which can be far
# harder than the puzzle. Past these bounds the conflict is given as it stands, as not minimal.
CONFLICTS = 20_000
PATIENCE = 2
REMOVAL_CONFLICTS = 40_000  # what to remove is the most useful thing to know
# A needless clue usually shows it at once, so first each gets a glance.
GLANCE_CONFLICTS = 500
GLANCE_PATIENCE = 30
# Where the solver finds the regions of a larger grid, each question takes as long as the puzzle.
MOST_LIGHT_CELLS = 81
SPARSE_SHARE = 0.3  # clues a cell
MOST_UNSURE = 30  # clues worth listing, where some of them may have no part in the conflict
# Saying where the rules bite is worth less effort, above all when there are clues to point at.
PLACING_CONFLICTS = 1000
MOST_PLACES = 400
MOST_PLACES_BESIDE_CLUES = 30


class RuleUse(NamedTuple):
    """A rule that takes part in a conflict, and where, if that has been narrowed down."""

    name: str
    text: str
    subjects: list[str]
    cells: list[Cell]


@dataclass
class Conflict:
    """`clues` and `rules` cannot all hold. If `minimal`, without any one of them the rest can."""

    reason: str | None = None  # a counting argument, where there is one
    clues: list[Clue] = field(default_factory=list)
    rules: list[RuleUse] = field(default_factory=list)
    minimal: bool = False
    removals: list[list[Clue]] = field(default_factory=list)  # each makes the draft solvable
    smallest: bool = False  # no smaller removal works; with no `removals`, none at all does
    breaches: list[str] = field(default_factory=list)  # how solutions without a clue break it

    @property
    def is_crowd(self) -> bool:
        """Whether the clues are too many to be worth listing."""
        return not self.minimal and len(self.clues) > MOST_UNSURE

    @property
    def cells(self) -> set[Cell]:
        """The cells to mark: the clues' own, or failing those the places of the rules."""
        clues = chain(*self.removals) if self.is_crowd else self.clues
        if self.clues:
            return {cell for clue in clues for cell in clue.cells}
        named = [use for use in self.rules if use.subjects] or self.rules
        return {cell for use in named for cell in use.cells}

    def to_json(self) -> dict[str, Any]:
        return {
            "reason": self.reason,
            "clues": [clue.to_json() for clue in self.clues],
            "rules": [
                {"rule": name, "text": text, "subjects": subjects, "cells": cells_json(cells)}
                for name, text, subjects, cells in self.rules
            ],
            "minimal": self.minimal,
            "removals": [[clue.to_json() for clue in clues] for clues in self.removals],
            "smallest": self.smallest,
        }


def find_conflict(
    puzzle: Puzzle, deadline: Deadline | None = None, near: Answer | None = None
) -> Conflict:
    """Explain a puzzle that is known to have no solution. Out of time, it gives what it has.

    `near` is an answer that may break just one clue, such as the last before an edit.
    """
    if reason := puzzle.impossibility():
        return Conflict(reason)
    rules = [RuleUse(name, text, [], []) for name, text in puzzle.rules_in_force().items()]
    conflict = Conflict(clues=puzzle.clues(), rules=rules)
    try:
        if sketch := _sketch_if_heavy(puzzle, deadline):
            _narrow_heavy(puzzle, sketch, conflict, near)
        else:
            model = puzzle.model(deadline)
            clues_minimal = _narrow_clues(model, conflict, fitting_marks(puzzle, near))
            _narrow_rules(puzzle, model, conflict, clues_minimal)
    except OutOfTime:
        pass
    except KeyboardInterrupt:
        raise Interrupted(conflict) from None
    return conflict


def _sketch_if_heavy(puzzle: Puzzle, deadline: Deadline | None) -> Sketch | None:
    if not puzzle.finds_regions or len(puzzle.grid.cells) <= MOST_LIGHT_CELLS:
        return None
    sketch = Sketch(deadline)
    puzzle.encode(sketch)
    return sketch if sketch.has_sketch else None


def _narrow_heavy(puzzle: Puzzle, sketch: Sketch, conflict: Conflict, near: Answer | None) -> None:
    clues, deadline = conflict.clues, sketch.deadline
    whole = cache(lambda: puzzle.model(deadline))

    def blame(found: Iterable[culprits.Culprit]) -> None:
        for clue, answer in found:
            if [clue] not in conflict.removals:
                at = sum(clues.index(it) < clues.index(clue) for (it,) in conflict.removals)
                conflict.removals.insert(at, [clue])
                conflict.breaches[at:at] = [fault.text for fault in puzzle.violations(answer)[:1]]
                conflict.smallest = True

    if near and fitting_marks(puzzle, near):
        blame(culprits.broken_by(puzzle, near, deadline))
    layout: list[int] = []
    if shallow := shallow_conflict(sketch, clues):
        conflict.clues, clues_minimal, suspects = shallow
    else:
        effort = CONFLICTS // 10 if conflict.removals else CONFLICTS
        conflict.clues, clues_minimal, layout = culprits.refutation(puzzle, whole(), effort)
        suspects = conflict.clues
    if not conflict.is_crowd and (shallow or clues_minimal):
        _narrow_rules(puzzle, sketch if shallow else whole(), conflict, clues_minimal)
    if len(clues) < SPARSE_SHARE * len(puzzle.grid.cells) and not conflict.is_crowd:
        blame(culprits.one_by_one(puzzle, suspects, deadline, near))
    for assumed in [layout, []] if layout else [[]]:
        with suppress(OverBudget):
            if suspects and not conflict.removals:
                blame(culprits.all_at_once(puzzle, whole(), suspects, assumed))
    if not conflict.removals:
        with _switching(whole(), clues) as (session, clue_of):
            _find_removal(Removals(session, list(clue_of)), clue_of, conflict)


@contextmanager
def _switching(model: Model, clues: list[Clue]) -> Iterator[tuple[Session, dict[int, Clue]]]:
    switched, clue_of = clue_switches(model, clues)
    with open_session(switched) as session:
        yield session, clue_of


def _find_removal(
    search: Removals, clue_of: dict[int, Clue], conflict: Conflict, answer: Sequence[int] = ()
) -> None:
    for dropped in search.ever_smaller(REMOVAL_CONFLICTS, PATIENCE, answer):
        conflict.removals = [[clue_of[switch] for switch in dropped]]
    conflict.smallest = search.exact


def _narrow_clues(model: Model, conflict: Conflict, near: Marks | None) -> bool:
    with _switching(model, conflict.clues) as (session, clue_of):
        search = Removals(session, list(clue_of))
        _find_removal(search, clue_of, conflict, model.literals(near) if near else ())
        cores = search.cores
        shrinker = Shrinker(session, min(cores, key=len))
        conflict.clues = [clue_of[switch] for switch in shrinker.core]
        if conflict.removals and len(conflict.removals[0]) == 1:
            _add_other_culprits(session, clue_of, cores, conflict)
        if clue_of and len(cores) == 1:  # nothing was refuted, so no clue can be shown needless
            return False
        shrinker.run(GLANCE_CONFLICTS, GLANCE_PATIENCE)
        conflict.clues = [clue_of[switch] for switch in shrinker.core]
        shrinker.run(CONFLICTS, patience=1)
        conflict.clues = [clue_of[switch] for switch in shrinker.core]
    return shrinker.minimal


def _add_other_culprits(
    session: Session, clue_of: dict[int, Clue], cores: list[list[int]], conflict: Conflict
) -> None:
    """One clue is enough to remove; any other such clue is in every core too."""
    suspects = set(clue_of).intersection(*cores)
    overruns = 0
    for switch, clue in clue_of.items():
        if switch in suspects and [clue] not in conflict.removals and overruns < PATIENCE:
            others = [other for other in clue_of if other != switch]
            try:
                if session.solve(others, conflicts=CONFLICTS) is None:
                    suspects.intersection_update(session.core())
                else:
                    conflict.removals.append([clue])
            except OverBudget:
                overruns += 1


def _narrow_rules(puzzle: Puzzle, model: Model, conflict: Conflict, clues_minimal: bool) -> None:
    """With the conflicting clues alone, find the rules needed and then where they are needed."""
    blamed = {clue.key for clue in conflict.clues}
    innocent = {clue.key for clue in puzzle.clues()} - blamed
    rules = [rule for rule in model.rules if not rule.implied and rule.clue not in innocent]
    stated = [rule for rule in rules if rule.clue in blamed]
    every = [rule for rule in rules if rule.clue not in blamed]

    effort = CONFLICTS if clues_minimal else CONFLICTS // 5
    general, rules_minimal = _needed(model, stated, every, lambda rule: rule.name, effort)
    if not clues_minimal and len(general) < len(every):  # under fewer rules, it is far easier
        stated, clues_minimal = _needed(model, general, stated, lambda rule: rule.clue, effort)
        needed = {rule.clue for rule in stated}
        conflict.clues = [clue for clue in conflict.clues if clue.key in needed]
    conflict.rules = _described(puzzle, stated + general, placed=False)
    conflict.minimal = clues_minimal and rules_minimal
    if rules_minimal:
        most = MOST_PLACES_BESIDE_CLUES if stated else MOST_PLACES
        general, _ = _needed(model, stated, general, id, PLACING_CONFLICTS, most)
        conflict.rules = _described(puzzle, stated + general, placed=len(general) <= most)


def _needed(
    model: Model,
    fixed: list[Rule],
    rules: list[Rule],
    key_of: Callable[[Rule], Hashable],
    conflicts: int,
    most: int = MOST_PLACES,
) -> tuple[list[Rule], bool]:
    """Those of `rules` that are needed to contradict `fixed`, dropping them a key at a time."""
    model = copy.copy(model)
    model.rules = fixed + rules
    optional = set(rules)
    switched, switches = model.switched(lambda rule: key_of(rule) if rule in optional else None)
    with open_session(switched) as session:
        shrinker = Shrinker(session, list(switches.values()))
        shrinker.run(conflicts, PATIENCE, most)
    core = set(shrinker.core)
    return [rule for rule in rules if switches[key_of(rule)] in core], shrinker.minimal


def _described(puzzle: Puzzle, rules: list[Rule], placed: bool) -> list[RuleUse]:
    by_name: dict[str, list[Rule]] = {}
    for rule in rules:
        by_name.setdefault(rule.name, []).extend([rule] if placed and rule.clue is None else [])
    return [
        RuleUse(
            name,
            puzzle.rules.get(name, name),
            list(dict.fromkeys(rule.about for rule in uses if rule.about)),
            sorted({cell for rule in uses for cell in rule.cells}),
        )
        for name, uses in by_name.items()
    ]
