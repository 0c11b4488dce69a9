"""English for lists of cells, edges and marks."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from ..model.answer import ON_LINE
from ..model.grid import Cell, cell_name
from .steps import Fact, cells_of, essential

SHORTEST_RUN = 4
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)


def amount(count: int, noun: str, plural: str = "") -> str:
    """one pit, two pits, no pits."""
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def sentence(text: str) -> str:
    """Text with a capital and a full stop. A cell's name keeps its small r."""
    starts_with_cell = text[:1] == "r" and text[1:2].isdigit()
    return (text if starts_with_cell else text[:1].upper() + text[1:]).rstrip(".") + "."


def aside(text: str) -> str:
    """Sentences as a remark within another."""
    parts = text.rstrip(".").split(". ")
    return "; ".join(p if p[1:2].isupper() else p[:1].lower() + p[1:] for p in parts)


def concluding(reason: str, outcome: str, cells: Sequence[Cell]) -> str:
    """ "..., so ...", with a pronoun if the cells would be named twice in a row."""
    names = cell_list(cells)
    is_last_of_list = reason.removesuffix(names).endswith((" or ", " and ", ", "))
    if reason.endswith(f" {names}") and outcome.startswith(f"{names} ") and not is_last_of_list:
        outcome = ("it" if len(cells) == 1 else "they") + outcome.removeprefix(names)
    return f"{reason}, so {outcome}"


def listed(items: Iterable[str], word: str = "and") -> str:
    """Never cut short, since a step must name all that it marks."""
    *most, last = list(dict.fromkeys(items)) or [""]
    return f"{', '.join(most)} {word} {last}" if most else last


def cell_list(cells: Iterable[Cell], word: str = "and") -> str:
    return listed(map(cell_name, sorted(cells)), word)


def area_name(cells: Iterable[Cell]) -> str:
    """A short name for where some cells are."""
    ordered = sorted(set(cells))
    if len(ordered) < 4:
        return cell_list(ordered) or "the whole grid"
    rows, columns = zip(*ordered, strict=True)
    first, last = (min(rows), min(columns)), (max(rows), max(columns))
    shape = "area"
    if len(ordered) == (last[0] - first[0] + 1) * (last[1] - first[1] + 1):
        shape = "run" if first[0] == last[0] or first[1] == last[1] else "block"
    return f"the {shape} from {cell_name(first)} to {cell_name(last)}"


def cell_runs(cells: Iterable[Cell]) -> str:
    """Like `cell_list`, but cells of one row or column may be told as "r1c1 to r6c1"."""
    ordered = sorted(set(cells))
    if min(len(set(line)) for line in zip(*ordered, strict=True)) > 1:
        return cell_list(ordered)
    names = []
    for _, numbered in groupby(enumerate(ordered), key=lambda item: sum(item[1]) - item[0]):
        run = [cell_name(cell) for _, cell in numbered]
        names += [f"{run[0]} to {run[-1]}"] if len(run) >= SHORTEST_RUN else run
    return listed(names)


def edge_list(pairs: Iterable[Sequence[Cell]], each: str, word: str = "and") -> str:
    """Fill in a form such as "from {} to {}" for each edge, or once if all meet in a cell."""
    ordered = sorted(map(tuple, pairs))
    hub = set(ordered[0]).intersection(*ordered)
    if len(hub) == 1:
        ends = cell_list({cell for pair in ordered for cell in pair} - hub, word)
        if word == "and":
            ends = f"both {ends}" if len(ordered) == 2 else f"each of {ends}"
        return each.format(cell_list(hub), ends)
    return listed((each.format(*map(cell_name, pair)) for pair in ordered), word)


def straight_runs(pairs: Iterable[Sequence[Cell]]) -> list[tuple[Cell, Cell]]:
    """Edges joined end to end wherever they run straight on."""
    starts: dict[tuple[Cell, bool], Cell] = {}
    for one, other in sorted(map(tuple, pairs)):
        across = one[0] == other[0]
        starts[other, across] = starts.pop((one, across), one)
    return [(start, end) for (end, _), start in starts.items()]


def routes(pairs: Iterable[Sequence[Cell]]) -> str:
    """Edges joined end to end, each route told cell by cell."""
    found: list[list[Cell]] = []
    for pair in pairs:
        route = list(pair)
        for other in found[::-1]:
            if shared := {other[0], other[-1]} & {route[0], route[-1]}:
                found.remove(other)
                first = other if other[-1] in shared else other[::-1]
                route = first + (route if route[0] == first[-1] else route[::-1])[1:]
        found.append(route)
    return listed("–".join(map(cell_name, route)) for route in found)


def statement(
    facts: Iterable[Fact],
    filling: Callable[[str, bool], str],
    exclusion: Callable[[Cell, set[str]], str],
    line: str,
    border: str,
) -> str:
    """Marks in words: "r1c2 and r2c3 are pits, and a line runs from r1c1 to r3c1"."""
    groups: dict[Fact, list[tuple[Cell, ...]]] = {}
    excluded: dict[Cell, set[str]] = {}
    told = essential(facts)
    on_line = set(cells_of(fact for fact in told if fact.kind == "line" and fact.holds))
    for fact in told:
        if fact.token == ON_LINE and fact.holds and fact.cells[0] in on_line:
            continue
        if fact.kind == "line" and fact.holds and fact._replace(strands=fact.strands + 1) in told:
            continue
        if fact.is_elimination:
            excluded.setdefault(fact.cells[0], set()).add(fact.token)
        else:
            groups.setdefault(fact._replace(cells=()), []).append(fact.cells)
    parts = [
        f"{cell_runs(cell for (cell,) in places)} {filling(kind.token, len(places) > 1)}"
        if kind.token
        else _edges(kind, places, line, border)
        for kind, places in groups.items()
    ]
    alike: dict[str, list[Cell]] = {}
    for cell, tokens in sorted(excluded.items()):
        alike.setdefault(exclusion(cell, tokens), []).append(cell)
    parts += [f"{cell_runs(cells)} {what}" for what, cells in alike.items()]
    return clauses(parts)


def clauses(parts: Sequence[str]) -> str:
    """Statements in one sentence, kept apart from the lists within them."""
    if len(parts) > 2:
        return "; ".join(parts[:-1]) + "; and " + parts[-1]
    return (", and " if any(" and " in p or " or " in p for p in parts) else " and ").join(parts)


def _edges(kind: Fact, places: list[tuple[Cell, ...]], line: str, border: str) -> str:
    article, word = ("a", "and") if kind.holds else ("no", "or")
    if kind.kind == "border":
        return f"{article} {border} divides {edge_list(places, '{} from {}', word)}"
    if kind.strands > 1:
        line = f"double {line}" if kind.holds else f"second {line}"
    runs = straight_runs(places) if kind.holds or kind.strands > 1 else places
    return f"{article} {line} runs {edge_list(runs, 'from {} to {}', word)}"


def noun_of(word: str) -> str | None:
    """The noun in "a pit"; None for words such as "shaded"."""
    article, _, noun = word.partition(" ")
    return noun if article in ("a", "an") else None


def plural(word: str) -> str:
    noun = noun_of(word)
    if word.startswith("the "):
        noun = word.removeprefix("the ")
    return word if noun is None else f"{noun}s"
