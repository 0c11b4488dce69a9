"""One loop, or one path, through the centres of cells."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, compress

from ...model.answer import ON_LINE, Marks, Violation
from ...model.constraints import TRUE, Loop, Rule
from ...model.grid import Cell, Edge, Grid, areas, cell_name, is_one_area
from ...model.model import Model
from ...model.words import counted


def loop(
    model: Model,
    grid: Grid,
    visited: Mapping[Cell, int],
    ends: tuple[Cell, Cell] | None = None,
    passing_rule: str = "passing",
    single_rule: str = "single",
    dense: bool = False,
) -> dict[Edge, int]:
    """Draw one loop, or one path between `ends`, through just the cells whose literal holds.

    Say `dense` if other rules put one of any two adjacent cells on the line: it solves faster.
    """
    links = model.new_for(
        [pair for pair in grid.edges if pair[0] in visited and pair[1] in visited]
    )
    model.lines.update(dict.fromkeys(grid.edges, ()))
    around: dict[Cell, list[int]] = {cell: [] for cell in visited}
    for pair, link in links.items():
        model.lines[pair] = (link,)
        around[pair[0]].append(link)
        around[pair[1]].append(link)
    for cell, exits in around.items():
        rule = model.rule(passing_rule, (cell,))
        if ends and cell in ends:
            rule.clause(visited[cell])
            rule.exactly(1, exits)
        else:
            two_or_none(rule, visited[cell], exits)
    single = model.rule(single_rule)
    single.clause(*visited.values())
    single.records.append(Loop(visited, links, ends, dense=dense and model.plain, grid=grid))
    return links


def two_or_none(rule: Rule, visited: int, exits: Sequence[int]) -> None:
    """Two of the exits are used if the place is visited, and none otherwise."""
    clauses = rule.clauses
    if len(exits) == 4:  # nearly always, and written out it is three times as fast
        a, b, c, d = exits
        e, f, g, h, empty = -a, -b, -c, -d, -visited
        if visited != TRUE:
            clauses += (e, visited), (f, visited), (g, visited), (h, visited)
        clauses += (empty, a, b, c), (empty, a, b, d), (empty, a, c, d), (empty, b, c, d)
        clauses += (e, f, g), (e, f, h), (e, g, h), (f, g, h)
        return
    unused = [-used for used in exits]
    clauses += [(literal, visited) for literal in unused]
    clauses += [(-visited, *most) for most in combinations(exits, max(len(exits) - 1, 0))]
    clauses += combinations(unused, 3)


def loop_faults(
    marks: Marks,
    ends: Sequence[Cell] = (),
    passing_rule: str = "passing",
    single_rule: str = "single",
) -> Iterator[Violation]:
    """The solver-free check of `loop`."""
    visited = marks.holding(ON_LINE)
    drawn = list(compress(marks.lines, marks.lines.values()))
    links = Counter(chain.from_iterable(drawn))
    passing = set(compress(links, map((2).__eq__, links.values())))
    if max(marks.lines.values(), default=0) > 1:
        passing -= {cell for pair in drawn if marks.lines[pair] > 1 for cell in pair}
    for cell in sorted((visited - passing).union(ends)):
        exits, wanted = marks.exits(cell), 1 if cell in ends else 2
        if len(set(exits)) != wanted or len(exits) != wanted:
            text = f"{cell_name(cell)} has {counted(len(exits), 'exit')}, not {wanted}"
            yield Violation(passing_rule, [cell], text)
    if not visited:
        yield Violation(single_rule, [], "there is no line at all")
    if is_one_area(visited, marks.lines.get):
        return
    for piece in sorted(areas(visited, marks.lines.get), key=len)[:-1]:
        text = f"the line through {cell_name(piece[0])} is apart from the rest"
        yield Violation(single_rule, piece, text)
