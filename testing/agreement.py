"""A genre's constraints against its checker, on grids too large to exhaust."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from ..model.answer import Answer, Marks
from ..model.puzzle import Puzzle
from ..solvers.session import OverBudget, Session, open_session
from .encoding import GenreFault
from .samples import CONFLICTS, near_miss


def compare(puzzle: Puzzle, answer: Answer) -> bool:
    """Whether an answer is right. Raises GenreFault unless the checker and both models agree."""
    faults = puzzle.violations(answer)
    for plain in () if faults and faults[0].rule == "answer" else (False, True):
        model = puzzle.model(plain=plain)
        with open_session(model) as session:
            allowed = session.solve(model.literals(puzzle.marks(answer))) is not None
        _judge(puzzle, answer, allowed, "plain" if plain else "full")
    return not faults


def _judge(puzzle: Puzzle, answer: Answer, allowed: bool, kind: str) -> None:
    faults = puzzle.violations(answer)
    if allowed and faults:
        text = f'is too loose: it allows an answer that breaks "{faults[0].rule}": {faults[0].text}'
        raise GenreFault(puzzle, f"the {kind} model {text}", answer)
    if not allowed and not faults:
        text = "is too strict: it forbids an answer that the checker accepts"
        raise GenreFault(puzzle, f"the {kind} model {text}", answer)


class Failures:
    """The rules that have been seen to refuse an answer."""

    def __init__(self) -> None:
        self.in_checker: set[str] = set()
        self.in_constraints: set[str] = set()

    def unseen(self, puzzle: Puzzle) -> set[str]:
        return puzzle.rules_in_force().keys() - (self.in_checker & self.in_constraints)

    def explore(self, puzzle: Puzzle, answer: Marks, rng: Random, misses: int) -> None:
        """Compare on near misses, and on what the constraints allow with one rule switched off.

        Such answers are not bound by that rule's constraints, so they show if those are too strict.
        """
        model, switches = puzzle.model().switched(lambda rule: rule.name, implied=False)
        plain = puzzle.model(plain=True)

        def relaxed(session: Session) -> Iterator[Marks]:
            wanted = model.literals(answer)
            for name in [*switches] * 3:
                others = [switch for other, switch in switches.items() if other != name]
                changed = [-literal for literal in rng.sample(wanted, min(len(wanted), 6))]
                session.prefer(wanted if rng.random() < 0.5 else [-it for it in wanted])
                for forced in changed[:3], changed[3:4], changed[4:5], changed[5:]:
                    with suppress(OverBudget):
                        if true := session.solve([*others, *forced], conflicts=CONFLICTS // 10):
                            yield model.marks(true)
                            break

        with open_session(model) as session, open_session(plain) as quick:
            nearly = [near_miss(puzzle, answer, rng) for _ in range(misses)]
            tried = {puzzle.answer(marks): marks for marks in (answer, *relaxed(session), *nearly)}
            for written, marks in tried.items():
                self._refusals(session, model.literals(marks), switches)
                broken = {fault.rule for fault in puzzle.violations(written)}
                if "answer" in broken:
                    continue
                self.in_checker |= broken
                marks = puzzle.marks(written)
                literals = model.literals(marks)
                allowed = session.solve([*literals, *switches.values()]) is not None
                _judge(puzzle, written, allowed, "full")
                _judge(puzzle, written, quick.solve(plain.literals(marks)) is not None, "plain")
                # What the answer's own declaration rules out needs no constraint of the rule's.
                if broken - switches.keys() - self.in_constraints and not session.solve(literals):
                    self.in_constraints |= broken - switches.keys()

    def _refusals(self, session: Session, literals: list[int], switches: dict[str, int]) -> None:
        """Note each rule that refuses these marks, alone or as the last one switched on."""
        unseen = switches.keys() - self.in_constraints
        if (
            unseen
            and session.solve(literals)
            and not session.solve([*literals, *switches.values()])
        ):
            for name in sorted(unseen):
                others = [switch for other, switch in switches.items() if other != name]
                if not session.solve([*literals, switches[name]]) or session.solve(
                    literals + others
                ):
                    self.in_constraints.add(name)
