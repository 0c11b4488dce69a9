"""Following drawn lines, for checkers."""

from ..kit import COMPASS, Cell, Edge, Marks, edge, moved


def circuit(marks: Marks, start: Cell) -> list[Cell]:
    """The cells of the loop through a cell, in order. Empty if the line ends or forks."""
    route, before = [start], None
    while len(linked := marks.linked(route[-1])) == 2:
        before, ahead = route[-1], linked[linked[0] == before]
        if ahead == start:
            return route
        route.append(ahead)
    return []


def curves(marks: Marks) -> list[set[Edge]]:
    """The lines in pieces, where two that cross in a cell are not joined there."""
    left = {pair for pair, strands in marks.lines.items() if strands}
    found = []
    for first in sorted(left):
        if first in left:
            left.remove(first)
            curve = [first]
            for one, other in curve:
                for cell in one, other:
                    ways = marks.exits(cell)
                    if ways == "NESW":
                        ways = "EW" if one[0] == other[0] else "NS"
                    onward = {edge(cell, moved(cell, COMPASS[way])) for way in ways} & left
                    left -= onward
                    curve += onward
            found.append(set(curve))
    return found
