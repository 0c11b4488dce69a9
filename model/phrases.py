"""English for lists of cells, edges and marks."""

from collections.abc import Callable, Iterable, Sequence

from . import words
from .answer import ON_LINE
from .grid import Cell, cell_name
from .steps import Fact, cells_of, essential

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


def listed(items: Iterable[str], word: str = "and") -> str:
    return words.listed(list(dict.fromkeys(items)), word)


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


def edge_list(pairs: Iterable[Sequence[Cell]], word: str = "and") -> str:
    return listed(("-".join(map(cell_name, pair)) for pair in sorted(map(tuple, pairs))), word)


def straight_runs(pairs: Iterable[Sequence[Cell]]) -> list[tuple[Cell, Cell]]:
    """Edges joined end to end wherever they run straight on."""
    starts: dict[tuple[Cell, bool], Cell] = {}
    for one, other in sorted(map(tuple, pairs)):
        across = one[0] == other[0]
        starts[other, across] = starts.pop((one, across), one)
    return [(start, end) for (end, _), start in starts.items()]


def statement(
    facts: Iterable[Fact],
    word_for: Callable[[str], str],
    exclusion: Callable[[Cell, set[str]], str],
    line: str,
    border: str,
) -> str:
    """Marks in words: "r1c2 and r2c3 are pits, and a line joins r1c1-r3c1"."""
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
        _cells(places, word_for(kind.token)) if kind.token else _edges(kind, places, line, border)
        for kind, places in groups.items()
    ]
    alike: dict[str, list[Cell]] = {}
    for cell, tokens in sorted(excluded.items()):
        alike.setdefault(exclusion(cell, tokens), []).append(cell)
    parts += [f"{cell_list(cells)} {what}" for what, cells in alike.items()]
    if len(parts) > 2:
        return "; ".join(parts[:-1]) + "; and " + parts[-1]
    return (", and " if any(" and " in p or " or " in p for p in parts) else " and ").join(parts)


def _cells(places: list[tuple[Cell, ...]], word: str) -> str:
    cells = cell_list(cell for (cell,) in places)
    return f"{cells} are {plural(word)}" if len(places) > 1 else f"{cells} is {word}"


def _edges(kind: Fact, places: list[tuple[Cell, ...]], line: str, border: str) -> str:
    if kind.kind == "border" and kind.holds:
        return f"a {border} divides {edge_list(places)}"
    if kind.kind == "border":
        return f"no {border} divides {edge_list(places, 'or')}"
    if kind.holds:
        return f"a {'double ' * (kind.strands > 1)}{line} joins {edge_list(straight_runs(places))}"
    if kind.strands > 1:
        return f"no second {line} joins {edge_list(straight_runs(places), 'or')}"
    return f"no {line} joins {edge_list(places, 'or')}"


def noun_of(word: str) -> str | None:
    """The noun in "a pit"; None for words such as "shaded"."""
    article, _, noun = word.partition(" ")
    return noun if article in ("a", "an") else None


def plural(word: str) -> str:
    noun = noun_of(word)
    if word.startswith("the "):
        noun = word.removeprefix("the ")
    return word if noun is None else f"{noun}s"
