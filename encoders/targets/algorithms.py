"""The nine algorithms of the Targets program, stated so that they also serve several stars."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...companions.phrases import amount, cell_list, cell_runs, listed, sentence
from ...companions.steps import EMPTY, Fact, Step, Technique
from ...model.answer import Marks
from ...model.deadline import Deadline
from ...model.grid import Cell, cell_name
from .genre import StarBattle

STAR = "*"
WIDE_BAND = 3  # from this many strips, a band is a level harder to see
MOST_TRIES = 2000  # in fitting stars into a house; past it they are taken to fit

ALGORITHMS = (
    Technique("full region", 1, "Dash the rest of a target's region.", 0),
    Technique("full strip", 1, "Dash the rest of a target's row and column.", 1),
    Technique("last in region", 1, "A region's last free cell is a target.", 2),
    Technique("touching", 1, "Dash the cells that touch a target.", 3),
    Technique("last in strip", 1, "The last free cell of a row or column is a target.", 4),
    Technique("strip in a region", 2, "A row or column's free cells all lie in one region.", 5),
    Technique("region in a strip", 2, "A region's free cells all lie in one row or column.", 6),
    Technique("regions in a band", 3, "Some regions fill as many adjacent rows or columns.", 7),
    Technique("crowded region", 3, "A target in some cell would leave a region no room.", 8),
)
BAND_IN_REGIONS = Technique("band in regions", 4, "Adjacent rows or columns fill as many regions.")
CROWDED_STRIP = Technique("crowded strip", 3, "A target would leave a row or column no room.")
NEEDED_CELL = Technique("needed cell", 3, "Without some cell, the targets here would not fit.")
# With several stars in each, one star alone fills nothing, and one free cell need not be the last.
FOR_SEVERAL = {
    0: "Dash the rest of a region that has all its targets.",
    1: "Dash the rest of a row or column that has all its targets.",
    2: "A region with just enough free cells has a target in each.",
    4: "A row or column with just enough free cells has a target in each.",
}


def worded(technique: Technique, puzzle: StarBattle) -> Technique:
    several = technique.algorithm in FOR_SEVERAL and puzzle.stars > 1
    summary = FOR_SEVERAL[technique.algorithm or 0] if several else technique.summary
    return technique._replace(summary=summary.replace("target", puzzle.noun))


class House(NamedTuple):
    """A row, column or region as the marks leave it."""

    rule: str
    name: str
    cells: Sequence[Cell]
    free: frozenset[Cell]
    placed: list[Cell]
    needs: int


class Position:
    """Each algorithm yields every step that it can take from some marks."""

    def __init__(self, puzzle: StarBattle, marks: Marks, deadline: Deadline | None = None) -> None:
        self._puzzle = puzzle
        self._noun = puzzle.noun
        self._deadline = deadline or Deadline()
        self._marks = marks.cells
        self._free = set(puzzle.grid.cells).difference(marks.cells, puzzle.holes)
        self._stars = marks.holding(STAR)
        self._strips = [self._house("line", *line) for line in puzzle.grid.lines.items()]
        self._rows = self._strips[: puzzle.grid.height]
        self._columns = self._strips[puzzle.grid.height :]
        self._region = {
            label: self._house("region", f"region {label}", cells)
            for label, cells in puzzle.regions.items()
        }
        self._regions = list(self._region.values())

    def _house(self, rule: str, name: str, cells: Sequence[Cell]) -> House:
        placed = sorted(self._stars.intersection(cells))
        free = frozenset(self._free.intersection(cells))
        return House(rule, name, cells, free, placed, self._puzzle.stars - len(placed))

    def _houses_of(self, cell: Cell) -> list[House]:
        return [
            self._rows[cell[0]],
            self._columns[cell[1]],
            self._region[self._puzzle.tokens[cell]],
        ]

    def algorithm(self, index: int) -> Iterator[Step]:
        technique = ALGORITHMS[index]
        match index:
            case 0:
                return self._full(technique, ([region] for region in self._regions))
            case 1:
                return self._full(technique, (self._houses_of(s)[:2] for s in sorted(self._stars)))
            case 2 | 4:
                return self._last(technique, self._regions if index == 2 else self._strips)
            case 3:
                return self._touching(technique)
            case 5:
                return self._bands_in_regions(technique, [1])
            case 6 | 7:
                widths = [1] if index == 6 else range(2, len(self._rows))
                return self._regions_in_bands(technique, widths)
        return self._crowded(technique, self._regions)

    def steps(self) -> Iterator[Step]:
        """Simplest first: the nine, then their mirror images."""
        if self._free:
            for index in range(len(ALGORITHMS)):
                yield from self.algorithm(index)
            yield from self._crowded(CROWDED_STRIP, self._strips)
            yield from self._needed_cells()
            yield from self._bands_in_regions(BAND_IN_REGIONS, range(2, len(self._rows)))

    def _full(self, technique: Technique, groups: Iterable[list[House]]) -> Iterator[Step]:
        for group in groups:
            if full := [house for house in group if house.free and not house.needs]:
                placed = sorted({cell for house in full for cell in house.placed})
                verb = "has its" if len(full) == 1 else "have their"
                reason = (
                    f"{_names(full)} already {verb} {self._noun}{'s' * (len(placed) > 1)}, "
                    f"at {cell_list(placed)}"
                )
                rest = frozenset().union(*(house.free for house in full))
                yield self._step(technique, reason, rest, full, known=placed)

    def _last(self, technique: Technique, houses: Iterable[House]) -> Iterator[Step]:
        for house in houses:
            if 0 < house.needs == len(house.free):
                reason = (
                    f"{house.name} needs {self._more(house)} and has only "
                    f"{amount(house.needs, 'free cell')} left"
                )
                yield self._step(technique, reason, house.free, [house], STAR)

    def _touching(self, technique: Technique) -> Iterator[Step]:
        for star in sorted(self._stars):
            around = self._surroundings(star)
            if around.free:
                reason = f"no {self._noun} may touch the one at {cell_name(star)}"
                yield self._step(technique, reason, around.free, [around], known=[star])

    def _surroundings(self, cell: Cell) -> House:
        """Where the rule against touching applies."""
        cells = [cell, *self._puzzle.grid.touching(cell)]
        name = f"the {self._noun} at {cell_name(cell)}"
        return House("touch", name, cells, frozenset(self._free.intersection(cells)), [], 0)

    def _bands(self, widths: Iterable[int]) -> Iterator[tuple[list[House], frozenset[Cell]]]:
        """Adjacent strips and their free cells. A finished strip at either end adds nothing."""
        for width in widths:
            self._deadline.check()
            for strips in self._rows, self._columns:
                for first in range(len(strips) - width + 1):
                    band = strips[first : first + width]
                    if band[0].needs and band[-1].needs:
                        yield band, frozenset().union(*(strip.free for strip in band))

    def _bands_in_regions(self, technique: Technique, widths: Iterable[int]) -> Iterator[Step]:
        for band, free in self._bands(widths):
            regions = [region for region in self._regions if not region.free.isdisjoint(free)]
            outside = frozenset().union(*(region.free for region in regions)) - free
            if outside and _needs(regions) == _needs(band) and len(regions) <= len(band):
                reason = (
                    f"the free cells of {_names(band)} all lie in {_names(regions)}. "
                    f"{self._uses_up(band, regions)}"
                )
                yield self._step(technique, reason, outside, band, others=regions)

    def _regions_in_bands(self, technique: Technique, widths: Iterable[int]) -> Iterator[Step]:
        for band, free in self._bands(widths):
            regions = [region for region in self._regions if region.needs and region.free <= free]
            others = free.difference(*(region.free for region in regions))
            if others and _needs(regions) == _needs(band):
                reason = (
                    f"the free cells of {_names(regions)} all lie in {_names(band)}. "
                    f"{self._uses_up(regions, band)}{self._converse(band, regions)}"
                )
                level = technique.level + (len(regions) >= WIDE_BAND)
                yield self._step(
                    technique._replace(level=level), reason, others, regions, others=band
                )

    def _converse(self, band: list[House], inside: list[House]) -> str:
        """A wide band is easier to see from the strips that it leaves."""
        strips = self._rows if band[0] in self._rows else self._columns
        rest = [strip for strip in strips if strip.needs and strip not in band]
        regions = [region for region in self._regions if region.needs and region not in inside]
        if not rest or not regions or len(inside) <= max(WIDE_BAND, len(regions)):
            return ""
        return f" (put the other way, {_names(regions)} must supply {_names(rest)})"

    def _uses_up(self, inner: list[House], outer: list[House]) -> str:
        needs = _needs(inner)
        held = self._noun if needs == 1 else amount(needs, self._noun)
        owner = "Its" if len(inner) == 1 else "Their"
        left = " remaining" * any(house.placed and house.needs for house in inner)
        verb = "needs" if len(outer) == 1 else "need"
        return f"{owner}{left} {held} will be all that {_names(outer)} {verb}"

    def _crowded(self, technique: Technique, houses: Iterable[House]) -> Iterator[Step]:
        for house in sorted(houses, key=lambda house: len(house.free)):
            self._deadline.check()
            cells = [
                cell for cell in sorted(self._free) if house.needs and self._crowds(cell, house)
            ]
            if not cells:
                continue
            effect = f"leave {house.name} no room for {self._more(house)} without touching"
            if house.needs == 1:
                effect = f"rule out every free cell of {house.name} ({cell_list(house.free)})"
            reason = f"a {self._noun} at {cell_list(cells, 'or')} would {effect}"
            others = [other for cell in cells for other in self._filled_by(cell, house)]
            others += map(self._surroundings, [*cells, *(house.free if house.needs > 1 else ())])
            yield self._step(technique, reason, cells, [house], others=others)

    def _filled_by(self, cell: Cell, house: House) -> list[House]:
        """The other houses that a star here would complete, where they overlap this one."""
        return [
            other
            for other in self._houses_of(cell)
            if other is not house and other.needs == 1 and not other.free.isdisjoint(house.free)
        ]

    def _crowds(self, cell: Cell, house: House) -> bool:
        filled = (other.free for other in self._filled_by(cell, house))
        left = house.free.difference([cell], self._puzzle.grid.touching(cell), *filled)
        wanted = house.needs - (cell in house.free)
        return len(left) < len(house.free) and not _fit(sorted(left), wanted)

    def _needed_cells(self) -> Iterator[Step]:
        for house in sorted(self._regions + self._strips, key=lambda house: len(house.free)):
            self._deadline.check()
            free = sorted(house.free)
            if cells := [c for c in free if not _fit(sorted(house.free - {c}), house.needs)]:
                reason = (
                    f"{house.name} needs {self._more(house)}, and without "
                    f"{cell_list(cells, 'or')} two of them would touch"
                )
                others = [self._surroundings(cell) for cell in free]
                yield self._step(NEEDED_CELL, reason, cells, [house], STAR, others)

    def _more(self, house: House) -> str:
        return amount(house.needs, f"more {self._noun}" if house.placed else self._noun)

    def _step(
        self,
        technique: Technique,
        reason: str,
        cells: Iterable[Cell],
        houses: list[House],
        token: str = EMPTY,
        others: Sequence[House] = (),
        known: Iterable[Cell] | None = None,
    ) -> Step:
        """`houses` are where to look. It rests on their marks and the stars of the `others`."""
        marked = sorted(cells)
        focus = sorted({cell for house in houses for cell in house.cells})
        if known is None:
            known = {*focus, *(cell for house in others for cell in house.placed)}
        if token == EMPTY:
            outcome = f"dash {cell_runs(marked)}"
        elif len(marked) == 1:
            outcome = f"{cell_list(marked)} is a {self._noun}"
        else:
            outcome = f"{cell_list(marked)} are {self._noun}s"
        return Step(
            worded(technique, self._puzzle),
            tuple(Fact.at(cell, token) for cell in marked),
            sentence(f"{reason}, so {outcome}"),
            _names(houses),
            tuple(focus),
            tuple(
                Fact.at(cell, self._marks[cell]) for cell in sorted(known) if cell in self._marks
            ),
            rules=tuple({house.rule: None for house in (*houses, *others)}),
            scope=tuple(sorted({cell for house in (*houses, *others) for cell in house.cells})),
        )


def _needs(houses: Iterable[House]) -> int:
    return sum(house.needs for house in houses)


def _names(houses: Sequence[House]) -> str:
    """row 1 and column 2; rows 2, 3 and 4."""
    kinds, _, labels = zip(*(house.name.partition(" ") for house in houses), strict=True)
    if len(houses) > 1 and len(set(kinds)) == 1:
        return f"{kinds[0]}s {listed(labels)}"
    return listed(house.name for house in houses)


def _fit(cells: list[Cell], stars: int) -> bool:
    """Whether so many stars can stand on these cells without touching."""
    tries = [(cells, stars)]
    for _ in range(MOST_TRIES):
        if not tries:
            return False
        left, wanted = tries.pop()
        if wanted <= 0:
            return True
        if len(left) >= wanted:
            (row, col), *rest = left
            apart = [(r, c) for r, c in rest if abs(r - row) > 1 or abs(c - col) > 1]
            tries += [(rest, wanted), (apart, wanted - 1)]
    return True
