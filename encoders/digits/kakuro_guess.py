"""An answer to a large Kakuro with loose sums, a window at a time.

Such a draft has countless answers. But a sum that is one short is made up only by a chain of
changes that leads to some far run that is one over, and a SAT solver is slow to find those.
So a flow keeps every sum right, and a small solver clears one window after another of repeats.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations, count, product
from random import Random

from pysat.solvers import Minicard

from ...model.deadline import Deadline
from ..kit import Cell, Marks
from .kakuro_blocks import Run
from .kakuro_flow import Flow

DIGITS = range(1, 10)
SIDE, OVERLAP = 9, 2  # of a window at the first try, and how far it reaches back
LEEWAY = 2  # how far it may change the sum of its part of a run
CONFLICTS = 1000
TRIES, ROUNDS = 18, 8  # at one cell. A round begins afresh there, with twice the window rough.


def guesses(
    runs: Sequence[Run], options: Mapping[Cell, Collection[int]], deadline: Deadline
) -> Iterator[Marks]:
    """Whole answers. While a place resists, what is settled so far gives the search a turn."""
    rng, flow, tried = Random(0), Flow(runs, options), Counter[Cell]()

    def square(top: int, left: int, side: int) -> list[Cell]:
        cells = product(range(top, top + side), range(left, left + side))
        return [cell for cell in cells if cell in options]

    def settled() -> Marks:
        return Marks({cell: str(it) for cell, it in flow.digit.items() if cell not in flow.rough})

    def fill(cells: Sequence[Cell], leeway: int, conflicts: int) -> bool:
        deadline.check()
        with Minicard() as solver:
            digits = _Window(solver, flow, cells, leeway).filled(conflicts)
        flow.settle(digits)
        return bool(digits)

    while (is_balanced := flow.balance()) and flow.rough:
        row, col = first = min(flow.rough)
        rounds, tries = divmod(tried[first], TRIES)
        if rounds == ROUNDS:
            return
        if rounds and not tries:
            if rounds > 1:
                yield settled()
            flow.rough.update(square(row - SIDE, col - SIDE, 2 * SIDE))
        side = SIDE + tries // 3
        up, back = (rng.randrange(1, side - 1) if tried[first] else OVERLAP for _ in first)
        fill(square(row - up, col - back, side), LEEWAY + tries, CONFLICTS * (1 + rounds))
        tried[first] += 1
    if is_balanced:
        yield settled()
        for row, col in rng.choices(list(flow.digit), k=TRIES):
            if fill(square(row - OVERLAP, col - OVERLAP, SIDE), 0, CONFLICTS):
                yield settled()


class _Window:
    """Some cells, whose digits must suit the settled ones and leave a way for the rough ones.

    Its clauses go straight to a solver, since loading them is most of the work.
    """

    def __init__(self, solver: Minicard, flow: Flow, cells: Sequence[Cell], leeway: int) -> None:
        self._solver, self._flow, self._leeway = solver, flow, leeway
        self._new = count(1)
        self._wishes: list[int] = []  # each keeps the sum of a run as the flow has it
        self._holds = {
            cell: dict(zip(flow.options[cell], self._new, strict=False)) for cell in cells
        }
        for literals in self._holds.values():
            solver.add_clause(literals.values())
            solver.add_atmost(literals.values(), 1)
        for index in sorted({index for cell in cells for index in flow.crossing[cell]}):
            self._add_run(flow.runs[index])
        if not flow.rough:  # the answer is whole, so it is another that is wanted
            solver.add_clause([-self._holds[cell][flow.digit[cell]] for cell in cells])

    def _add_run(self, run: Run) -> None:
        flow, add = self._flow, self._solver.add_clause
        inside = [cell for cell in run.cells if cell in self._holds]
        outside = set(run.cells).difference(inside)
        taken = _mask(flow.digit[cell] for cell in outside - flow.rough)
        places: dict[int, list[int]] = {}
        for cell in inside:
            for digit, literal in self._holds[cell].items():
                places.setdefault(digit, []).append(literal)
        for digit, literals in places.items():
            self._solver.add_atmost(literals, 0 if taken >> digit & 1 else 1)
        if run.total is None:
            return
        ahead = tuple(sorted(_mask(flow.options[cell]) for cell in outside & flow.rough))
        now, absent = sum(map(flow.digit.__getitem__, inside)), ~_mask(places)
        choices = [
            (next(self._new), part, total)
            for part, total in _parts(len(run.cells), run.total, taken, ahead).items()
            if abs(total - now) <= self._leeway and not part & absent
        ]
        add([choice for choice, _, _ in choices])
        for digit, literals in places.items():
            used, having = next(self._new), [it for it, part, _ in choices if part >> digit & 1]
            add([-used, *literals])
            add([-used, *having])
            for literal in literals + having:
                add([-literal, used])
        exact = [choice for choice, _, total in choices if total == now]
        if 0 < len(exact) < len(choices):
            self._wishes.append(next(self._new))
            add([-self._wishes[-1], *exact])

    def filled(self, conflicts: int) -> dict[Cell, int]:
        """Digits that grant most wishes, or none."""
        solver, wishes = self._solver, self._wishes
        while True:
            solver.conf_budget(conflicts)
            # Expecting an interrupt keeps PySAT's own signal handler out of the way.
            verdict = solver.solve_limited(wishes, expect_interrupt=True)
            if verdict:
                true = set(solver.get_model())
                return {
                    cell: digit
                    for cell, literals in self._holds.items()
                    for digit, literal in literals.items()
                    if literal in true
                }
            if verdict is None and wishes:
                wishes = wishes[2::2]
            elif verdict is False and (core := solver.get_core()):
                wishes.remove(core[0])
            else:
                return {}


def _mask(digits: Iterable[int]) -> int:
    return sum({1 << digit for digit in digits})


@lru_cache(maxsize=1 << 14)
def _parts(length: int, total: int, taken: int, ahead: tuple[int, ...]) -> dict[int, int]:
    """The sets of digits for the rest of a run, with their sums, given those that are `taken`
    and the options of the cells `ahead`."""
    parts = {}
    for whole in _sets(length, total):
        if whole & taken == taken:
            free = [digit for digit in DIGITS if (whole ^ taken) >> digit & 1]
            for part in combinations(free, len(free) - len(ahead)):
                if _fits(whole ^ taken ^ _mask(part), ahead):
                    parts[_mask(part)] = sum(part)
    return parts


@cache
def _sets(length: int, total: int) -> list[int]:
    return [_mask(digits) for digits in combinations(DIGITS, length) if sum(digits) == total]


@lru_cache(maxsize=1 << 16)
def _fits(digits: int, options: tuple[int, ...]) -> bool:
    """Whether each cell can have one of the digits to itself."""
    return not options or any(
        _fits(digits ^ 1 << digit, options[1:])
        for digit in DIGITS
        if (digits & options[0]) >> digit & 1
    )
