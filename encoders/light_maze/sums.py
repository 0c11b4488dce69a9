"""The constraints of the colour sums."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from math import comb

from ...model.sketch import Sketch
from ..kit import FALSE, Cell, Grid, Model, Rule
from .light import FILTERS, PASSED, SumClue

FAIR_ODDS = 0.6  # stretches of less likely lengths leave too few ways to fill the regions


@cache
def subsets_adding_to(total: int, digits: range) -> list[tuple[int, ...]]:
    sizes = range(len(digits) + 1)
    return [some for size in sizes for some in combinations(digits, size) if sum(some) == total]


def length_odds(total: int, digits: range) -> dict[int, float]:
    """For each number of digits, the chance that so many have this sum, as a share of the best."""
    ways = Counter(map(len, subsets_adding_to(total, digits)))
    chances = {length: count / comb(len(digits), length) for length, count in ways.items()}
    return {length: chance / max(chances.values()) for length, chance in chances.items()}


def colour_sums(model: Model, grid: Grid, digits: range, clues: Iterable[SumClue]) -> None:
    lines: dict[str, Line] = {}
    for clue in clues:
        if clue.line_name not in lines:
            lines[clue.line_name] = Line(model, grid.lines[clue.line_name], digits)
        lines[clue.line_name].add(clue)


class Line:
    """A row or column, seen from its start.

    Light from the far end has passed just the filters that light from the start has not, so
    every clue is about one stretch: the cells that have certain filters before them.
    """

    def __init__(self, model: Model, cells: Sequence[Cell], digits: range) -> None:
        self._model = model
        self._cells = cells
        self._digits = digits
        self._holds = [model.cells[cell] for cell in cells]
        self._before = {name: [FALSE] for name in FILTERS}  # whether it stands before each place
        for name, before in self._before.items():
            for holds in self._holds:
                before.append(model.any_of((before[-1], holds[name])))
        once = model.rule("line", cells, implied=True)
        for name, before in self._before.items():
            once.clause(before[-1])
            for passed, holds in zip(before, self._holds, strict=False):
                once.clause(-passed, -holds[name])
        self._stretches: dict[str, dict[int, int]] = {}

    def add(self, clue: SumClue) -> None:
        model = self._model
        from_start = clue.side in ("left", "top")
        earlier = "".join(name for name in FILTERS if (name in PASSED[clue.colour]) == from_start)
        lit = [
            model.all_of(
                before[place] if name in earlier else -before[place + 1]
                for name, before in self._before.items()
            )
            for place in range(len(self._cells))
        ]
        rule = model.rule("sum", self._cells, clue.key, clue.text)
        counted = model.new_for(self._digits)
        for is_lit, holds in zip(lit, self._holds, strict=True):
            for digit, is_counted in counted.items():
                here = holds[str(digit)]
                rule.clauses += ((-here, -is_lit, is_counted), (-here, is_lit, -is_counted))
        lengths = self._choose_digits(rule, counted, clue.total)
        if isinstance(model, Sketch):
            for length, odds in length_odds(clue.total, self._digits).items():
                if odds < FAIR_ODDS:
                    model.hunches[-lengths[length]] = 1 - odds
        self._choose_span(rule, lit, lengths, earlier)
        self._count_digits_once(earlier, counted)

    def _choose_digits(self, rule: Rule, counted: dict[int, int], total: int) -> dict[int, int]:
        """Count one of the sets of digits with this sum. Returns a literal for each set size."""
        chosen = self._model.new_for(subsets_adding_to(total, self._digits))
        lengths = self._model.new_for(sorted({len(subset) for subset in chosen}))
        rule.clause(FALSE, *chosen.values())
        rule.exactly(1, lengths.values())
        for digit, is_counted in counted.items():
            for literal, wanted in (is_counted, True), (-is_counted, False):
                fitting = [one for subset, one in chosen.items() if (digit in subset) == wanted]
                rule.clause(-literal, *fitting)
                rule.clauses += [(-one, literal) for one in fitting]
        for length, is_length in lengths.items():
            fitting = [one for subset, one in chosen.items() if len(subset) == length]
            rule.clause(-is_length, *fitting)
            rule.clauses += [(-one, is_length) for one in fitting]
        return lengths

    def _choose_span(
        self, rule: Rule, lit: Sequence[int], lengths: dict[int, int], earlier: str
    ) -> None:
        """That many cells in a row are lit, with filters at their ends."""
        size = len(lit)
        later = [name for name in FILTERS if name not in earlier]
        covering: list[list[int]] = [[] for _ in lit]
        for length, is_length in lengths.items():
            if length == 0:
                rule.clauses += [(-is_length, -is_lit) for is_lit in lit]
                continue
            spans = self._model.new_for(
                start
                for start in range(len(earlier), size - len(later) - length + 1)
                if (earlier or start == 0) and (later or start + length == size)
            )
            rule.clause(-is_length, *spans.values())
            for start, span in spans.items():
                end = start + length
                rule.clause(-span, is_length)
                for place in range(start, end):
                    rule.clause(-span, lit[place])
                    covering[place].append(span)
                for place, names in (start - 1, earlier), (end, later):
                    if names:
                        rule.clause(-span, *(self._holds[place][name] for name in names))
                        rule.clause(-span, -lit[place])
        rule.clauses += [(-is_lit, *spans) for is_lit, spans in zip(lit, covering, strict=True)]

    def _count_digits_once(self, earlier: str, counted: dict[int, int]) -> None:
        """No digit lies in two stretches. A clue that is switched off may count none."""
        if earlier in self._stretches:
            return
        rule = self._model.rule("line", self._cells, implied=True)
        for other in self._stretches.values():
            rule.clauses += [(-counted[digit], -other[digit]) for digit in self._digits]
        self._stretches[earlier] = counted
