"""Light Maze deductions in words: what is left rather than what is struck, runs and shapes."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from ...companions.pencil import Pencil, union
from ...companions.phrases import amount, cell_list, clauses, edge_list, listed, number
from ...companions.steps import Fact
from ...model.grid import Cell, areas, cell_name
from .light import FILTERS, SumClue
from .runs import Line, Run, Way, filters_before
from .shapes import Shape

MOST_LISTED = 4  # sums or shapes
MOST_RUNS_LISTED = 6
MOST_LEFT = 3  # symbols, in saying what a cell can be
CLAIM_COST, DENIAL_COST = 30, 70  # in letters, beside a claim's own


class Claim(NamedTuple):
    words: str
    struck: int  # all that it rules out, whether news or not
    cost: int = CLAIM_COST


def _covering(claims: Sequence[Claim], struck: int) -> list[Claim]:
    """Claims that say all these bits in few words, none of which the others make needless."""
    chosen: list[Claim] = []
    while untold := struck & ~union(it.struck for it in chosen):
        chosen.append(
            max(claims, key=lambda it: (it.struck & untold).bit_count() / (len(it.words) + it.cost))
        )
    for claim in list(chosen):
        if not struck & ~union(it.struck for it in chosen if it is not claim):
            chosen.remove(claim)
    return chosen


def span(cells: Sequence[Cell]) -> str:
    return "–".join(dict.fromkeys([cell_name(cells[0]), cell_name(cells[-1])]))


def places(cells: Sequence[Cell], word: str) -> str:
    """Three or more cells in a row are told by their ends."""
    (top, left), (bottom, right) = cells[0], cells[-1]
    if (top == bottom or left == right) and 2 < len(cells) == bottom - top + right - left + 1:
        return span(cells)
    return cell_list(cells, word)


def _can_be_listed(runs: Sequence[Run]) -> bool:
    return len({(run.digits, *run.cells) for run in runs}) <= MOST_RUNS_LISTED


def said_by_runs(pencil: Pencil, line: Line, ways: Sequence[Way]) -> int:
    """Listing a run's places says that its cells hold its digits, which stand nowhere else."""
    said = 0
    for runs in filter(_can_be_listed, zip(*(way.runs for way in ways), strict=True)):
        digits = [union(pencil.plane[str(digit)] for digit in run.digits) for run in runs]
        spans = [pencil.area(run.cells) for run in runs]
        said |= reduce(and_, spans) & ~union(digits) | reduce(and_, digits) & ~union(spans)
    return said & line.options


def run_words(clue: SumClue, runs: Sequence[Run], briefly: bool) -> str:
    """What a clue's run holds, where it can lie, and which filters are on each side."""
    spans: dict[str, list[str]] = {}
    for digits, cells in runs:
        if digits:
            spans.setdefault("+".join(map(str, digits)), []).append(span(cells))
    if not spans:
        return f"{clue.text} lets no digit be lit in its colour"
    alike: dict[str, list[str]] = {}
    for total, at in spans.items():
        alike.setdefault(listed(at, "or"), []).append(total)
    options = [f"{listed(sums, 'or')} at {at}" for at, sums in alike.items()]
    if not _can_be_listed(runs):
        starts = sorted({run.cells[0] for run in runs if run.digits})
        sums = listed(spans, "or") if len(spans) <= MOST_LISTED else f"digits worth {clue.total}"
        options = [f"{sums}, starting at {cell_list(starts, 'or')}"]
    before = filters_before(clue)
    after = [name for name in FILTERS if name not in before]
    ways = ("to its left", "to its right") if clue.side in ("left", "right") else ("above", "below")
    sides = [
        f"{listed(names)} {way}" for names, way in zip((before, after), ways, strict=True) if names
    ]
    flanks = ", ".join(sides) if before and after else f"all three filters {ways[bool(after)]}"
    unless = ", if it lights any digit" * any(not run.digits for run in runs)
    subject = clue.text if briefly else f"{clue.text} ({flanks})"
    return f"{subject} is {', or '.join(options)}{unless}"


def ways_words(clues: Sequence[SumClue], ways: Sequence[Way], briefly: bool) -> str:
    told = [
        run_words(clue, [way.runs[at] for way in ways], briefly) for at, clue in enumerate(clues)
    ]
    return told[0] if len(told) == 1 else f"to fit {clues[0].line_name} together, {clauses(told)}"


def shared_cells(shapes: Sequence[Shape]) -> set[Cell]:
    return set(shapes[0].cells).intersection(*(shape.cells for shape in shapes))


def shapes_words(start: Cell, shapes: Sequence[Shape]) -> str:
    region, shared = f"the region of {cell_name(start)}", shared_cells(shapes)
    if len(shapes) == 1:
        return f"{region} can only be {cell_list(shared)}"
    if len(shapes) > MOST_LISTED:
        through = f", all through {cell_list(shared - {start})}" * (len(shared) > 1)
        return f"{region} has {amount(len(shapes), 'shape')} left{through}"
    rests = ["+".join(map(cell_name, sorted(set(shape.cells) - shared))) for shape in shapes]
    core = f"is {cell_list(shared)} with" if len(shared) > 1 else "goes on with"
    return f"{region} {core} {listed(rests, 'or')}"


class Outcomes:
    """Says new marks in the fewest words, which may also restate what was struck before."""

    def __init__(self, pencil: Pencil, lines: Sequence[Line]) -> None:
        self._pencil, self._lines = pencil, lines

    def words(self, facts: Sequence[Fact], position: int) -> Claim:
        pencil = self._pencil
        told = [
            f"{cell_name(fact.cells[0])} is {fact.token}"
            for fact in facts
            if fact.token and fact.holds
        ]
        if len(told) > 2:
            told = [listed(told)]
        written = union(pencil.bit(f.cells[0], f.token) for f in facts if f.token and f.holds)
        seen = union(at for line in self._lines for at in line.places if at & written)
        after = position & ~seen | written
        untold = union(pencil.struck_by(fact) for fact in facts if fact.is_elimination) & ~seen
        chosen = _covering(list(self._claims(untold, after)), untold)
        told += [claim.words for claim in chosen]
        return Claim(clauses([*told, *self._edges(facts)]), union(it.struck for it in chosen))

    def _claims(self, struck: int, after: int) -> Iterator[Claim]:
        pencil = self._pencil
        left: dict[tuple[str, ...], list[Cell]] = {}
        kinds: dict[tuple[str, ...], list[Cell]] = {}
        digits = tuple(pencil.tokens[:-3])
        for cell in pencil.cells(struck):
            held = tuple(pencil.held(after & pencil.options[cell]))
            left.setdefault(held, []).append(cell)
            for kind in digits, FILTERS:
                if set(kind).issuperset(held):
                    kinds.setdefault(kind, []).append(cell)
        for tokens, cells in (*kinds.items(), *left.items()):
            what = listed(tokens, "or").replace(", ".join(digits), "a digit", len(digits) > 1)
            what = what.replace("R, G or B", "a filter").replace(", a filter", " or a filter")
            if tokens in (digits, FILTERS):
                noun = "digit" if tokens == digits else "filter"
                what = f"{noun}s" if len(cells) > 1 else f"a {noun}"
            words = f"{places(cells, 'and')} {'are' if len(cells) > 1 else 'is'} {what}"
            if "," not in what or len(tokens) <= MOST_LEFT:  # more would repeat other steps
                yield Claim(words, pencil.area(cells) & ~self._planes(tokens))
        losers: dict[tuple[str, ...], list[Cell]] = {}
        for cell in pencil.cells(struck):
            losers.setdefault(tuple(pencil.held(struck & pencil.options[cell])), []).append(cell)
        for lost, cells in losers.items():
            words = f"{places(cells, 'and')} cannot be {listed(lost, 'or')}"
            yield Claim(words, pencil.area(cells) & self._planes(lost), DENIAL_COST)
        for line in self._lines:
            if len(pencil.cells(struck)) > 2 and not struck & ~line.options:
                yield from self._confined(line, struck, after)

    def _confined(self, line: Line, struck: int, after: int) -> Iterator[Claim]:
        pencil = self._pencil
        homes: dict[int, list[str]] = {}
        for token in pencil.held(struck):
            home = pencil.touched(after & line.options & pencil.plane[token])
            homes.setdefault(home, []).append(token)
        for home, tokens in homes.items():
            if cells := pencil.cells(home):
                at = places(cells, "or" if len(tokens) == 1 else "and")
                if "," in at:
                    continue
                verb = "is" if len(tokens) == 1 else "are"
                way = "within" if "–" in at else "at" if len(tokens) in (1, len(cells)) else "among"
                barred = line.options & self._planes(tokens) & ~pencil.spread(home)
                yield Claim(f"{listed(tokens)} {verb} {way} {at}", barred)

    def _planes(self, tokens: Sequence[str]) -> int:
        return union(self._pencil.plane[token] for token in tokens)

    def _edges(self, facts: Sequence[Fact]) -> Iterator[str]:
        joins = {fact.cells for fact in facts if fact.kind == "border" and not fact.holds}
        for part in areas(sorted({cell for pair in joins for cell in pair}), joins.__contains__):
            yield f"{cell_list(part)} share a region"
        if borders := [fact.cells for fact in facts if fact.kind == "border" and fact.holds]:
            yield f"a border divides {edge_list(borders, '{} from {}')}"


def set_words(line: Line, cells: Sequence[Cell], tokens: Sequence[str], is_naked: bool) -> str:
    if is_naked:
        return f"{cell_list(cells)} can hold only {listed(tokens)} between them"
    count = number(len(cells))
    return f"{line.name} has just {count} places for {listed(tokens)}, {cell_list(cells)}"
