"""Setting the Light Maze: sums first, then arrows, and only then given cells and region labels."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count
from random import Random

from ...companions.composer import UNSIGHTLY, Change, Composer, Edit, Planter
from ...model.grid import region_label
from ..kit import ARROWS, Cell, Clue, ClueKey, Marks, counted
from ..variants import type_names
from .genre import LightMaze, arrow_key, label_key
from .light import FILTERS, PASSED, SIDES, SumClue, beam, margin
from .planting import layouts
from .reading import read_digits

OPPOSITE = {"left": "right", "top": "bottom"}
COLOUR_AFTER = {frozenset(filters): colour for colour, filters in PASSED.items()}
DRAWN = "yes"  # what is written at an arrow's place
ZEROS_SHOWN = 0.3  # they say so much that they would outlast the other sums
SMALLEST_SIDE = 6
LARGE_SIDE = 12  # from here on, sparse drafts are too hard to check and new ones slow to find


class LightMazeComposer(Composer[LightMaze]):
    """A sum's place is its side, line and colour, such as "left3:B", and it holds the total."""

    def setting_names(self) -> tuple[str, ...]:
        return ("digits",)

    def read_settings(self) -> None:
        self._digits = read_digits(self.chosen["digits"]) if "digits" in self.chosen else None

    def side(self) -> int:
        return len(self._digits) + len(FILTERS) if self._digits else 8

    def blank(self) -> LightMaze:
        needed = min(max(1, self.grid.height - len(FILTERS)), 10)
        digits = self._digits or (range(10) if needed == 10 else range(1, needed + 1))
        rows = [["."] * self.grid.width for _ in self.grid.rows]
        return self.genre({"digits": f"{digits[0]}-{digits[-1]}", "grid": rows})

    def impossibility(self) -> str | None:
        if self.grid.height != self.grid.width:
            return "Every row and column holds the same symbols, so the grid is square."
        if self._digits and self.grid.height != self.side():
            digits = counted(len(self._digits), "digit")
            return f"{digits} and three filters need a {self.side()}x{self.side()} grid."
        if self.grid.height < SMALLEST_SIDE:
            return f"Filters and regions need a grid of at least {SMALLEST_SIDE} cells a side."
        return None

    def auditions(self) -> int:
        return max(1, 2 * (10 - self.grid.height))

    def may_be_hard(self) -> bool:
        return self.grid.height >= LARGE_SIDE  # following a person's solve would take minutes

    def start(self, rng: Random, plant: Planter) -> tuple[LightMaze, Marks] | None:
        blank = self.blank()
        layout = next(layouts(blank.digits, rng), None)
        answer = layout and plant(layout.model(blank.digits), ())
        if answer is None:
            return None
        sums = []
        for side, far_side in OPPOSITE.items():
            for line in range(self.grid.height):
                # A line has four stretches of one colour, and each end tells of two of them.
                near = self._sums(side, line, answer)
                far = self._sums(far_side, line, answer)[::-1]
                order = rng.sample(range(len(near)), len(near))
                sums += [near[at] for at in order[:2]] + [far[at] for at in order[2:]]
        if len(self.images((0, 0))) == 1 and self.grid.height < LARGE_SIDE:
            sums = [clue for clue in sums if clue.total or rng.random() < ZEROS_SHOWN]
        pointing = self._arrows(answer)
        arrows = [
            (cell, rng.choice(pointing[cell]))
            for orbit in self.orbits()
            if all(cell in pointing for cell in orbit)
            for cell in orbit
        ]
        shown = [
            orbit for orbit in self.orbits() if self.ease > 0 and rng.random() < self.ease * 0.7
        ]
        givens = {cell: answer.cells[cell] for orbit in shown for cell in orbit}
        return blank.with_clues(sums, givens, arrows, {}), answer

    def kept(self, puzzle: LightMaze, rng: Random) -> Iterable[ClueKey]:
        """A few arrows, since they are the genre's own, and enough sums to give a way in."""
        spare = min(len(puzzle.arrows), self.grid.height - SMALLEST_SIDE)
        kept: list[ClueKey] = [arrow_key(*arrow) for arrow in rng.sample(puzzle.arrows, spare)]
        if self.grid.height >= LARGE_SIDE:
            kept += {(clue.side, clue.line): clue.key for clue in reversed(puzzle.sums)}.values()
        elif self.ease >= 0:
            sums = [clue.key for clue in puzzle.sums if clue.total]
            kept += rng.sample(sums, min(len(sums), self.grid.height))
        return kept

    def _sums(self, side: str, line: int, marks: Marks) -> list[SumClue]:
        """A clue for each colour that the light takes on, in that order."""
        passed: frozenset[str] = frozenset()
        totals = {COLOUR_AFTER[passed]: 0}
        for token in map(marks.cells.__getitem__, beam(self.grid, side, line)):
            if token in FILTERS:
                passed |= {token}
            colour = COLOUR_AFTER[passed]
            totals[colour] = totals.get(colour, 0) + (0 if token in FILTERS else int(token))
        return [SumClue(side, line, colour, total) for colour, total in totals.items()]

    def _total(self, clue: SumClue, marks: Marks) -> int:
        lit = self._sums(clue.side, clue.line, marks)
        return sum(other.total for other in lit if other.colour == clue.colour)

    def _region(self, cell: Cell, marks: Marks) -> list[Cell]:
        """The cell's region; none for a filter."""
        region = [] if marks.cells[cell] in FILTERS else [cell]
        for here in region:
            region += [
                near
                for near in self.grid.neighbours(here)
                if near not in region and not marks.borders[min(here, near), max(here, near)]
            ]
        return region

    def _points(self, cell: Cell, way: str, region: list[Cell]) -> bool:
        inside = [ahead in region for ahead in self.grid.ray(cell, ARROWS[way])]
        return False in inside and any(inside[inside.index(False) :])

    def _arrows(self, answer: Marks) -> dict[Cell, list[str]]:
        """The ways in which each cell can point, for the cells that can."""
        ways = {}
        for cell in self.grid.cells:
            region = self._region(cell, answer)
            ways[cell] = [way for way in ARROWS if self._points(cell, way, region)]
        return {cell: listed for cell, listed in ways.items() if listed}

    def changes(self, puzzle: LightMaze, answer: Marks) -> Iterator[Change]:
        written = self.written(puzzle)
        steps = [*self._given_steps(answer), *self._label_steps(puzzle, answer)]
        steps = [*self._sum_steps(answer), *self._arrow_steps(answer), *steps]
        return (step for step in steps if not step.clues.items() <= written.items())

    def _sum_steps(self, answer: Marks) -> Iterator[Change]:
        def step(clue: SumClue) -> Change:
            clues = {_place(clue): str(clue.total)}
            blemish = 0 if clue.total else 0.5
            return Change(clues, lambda it: self._total(clue, it) != clue.total, blemish=blemish)

        for side in SIDES:
            for line in range(self.grid.height):
                yield from map(step, self._sums(side, line, answer))

    def _arrow_steps(self, answer: Marks) -> Iterator[Change]:
        def step(cell: Cell, way: str) -> Change:
            def refutes(rival: Marks) -> bool:
                return not self._points(cell, way, self._region(cell, rival))

            return Change({arrow_key(cell, way): DRAWN}, refutes, blemish=1)

        return (step(cell, way) for cell, ways in self._arrows(answer).items() for way in ways)

    def _given_steps(self, answer: Marks) -> Iterator[Change]:
        blemish = 4 if self.grid.height >= LARGE_SIDE else UNSIGHTLY

        def step(cells: list[Cell]) -> Change:
            def refutes(rival: Marks) -> bool:
                return any(rival.cells[cell] != answer.cells[cell] for cell in cells)

            return Change({cell: answer.cells[cell] for cell in cells}, refutes, blemish=blemish)

        return map(step, self.orbits())

    def _label_steps(self, puzzle: LightMaze, answer: Marks) -> Iterator[Change]:
        """Labels on two neighbours, or on one cell of a region that already has a label."""
        home = {cell: min(self._region(cell, answer), default=None) for cell in self.grid.cells}
        names = {home[cell]: label for cell, label in puzzle.labels.items()}
        unused = (name for name in map(region_label, count()) if name not in names.values())
        spare = next(unused), next(unused)

        def step(*cells: Cell) -> Change:
            nameless = [home[cell] for cell in cells if home[cell] not in names]
            naming = names | dict(zip(dict.fromkeys(nameless), spare, strict=False))

            def refutes(rival: Marks) -> bool:
                return any(
                    (other in region) != (home[other] == home[cell])
                    for cell in cells
                    for region in [self._region(cell, rival)]
                    for other in (*cells, *puzzle.labels)
                )

            labels = {label_key(c): naming[home[c]] for c in cells if c not in puzzle.labels}
            return Change(dict(labels.items()), refutes, blemish=UNSIGHTLY)

        yield from (step(cell) for cell in self.grid.cells if home[cell] and puzzle.labels)
        for pair in self.grid.edges:
            if all(home[cell] and cell not in puzzle.labels for cell in pair):
                yield step(*pair)

    def corrected(self, puzzle: LightMaze, answer: Marks) -> LightMaze:
        sums = [clue._replace(total=self._total(clue, answer)) for clue in puzzle.sums]
        pointing = self._arrows(answer)
        arrows = [(cell, way) for cell, way in puzzle.arrows if way in pointing.get(cell, ())]
        givens = {cell: answer.cells[cell] for cell in puzzle.givens}
        shown = {cell for cell, _ in arrows}
        givens = {c: token for c, token in givens.items() if c not in shown or token not in FILTERS}
        labels: dict[Cell, str] = {}
        for cell in sorted(puzzle.labels, key=lambda cell: self._disputes(puzzle, cell, answer)):
            tried = puzzle.labels[cell]
            region = self._region(cell, answer)
            if region and all((c in region) == (name == tried) for c, name in labels.items()):
                labels[cell] = tried
        puzzle = puzzle.edited(variants=puzzle.listed.fitted(answer)) if puzzle.listed else puzzle
        return puzzle.with_clues(dict.fromkeys(sums), givens, arrows, labels)

    def _disputes(self, puzzle: LightMaze, cell: Cell, answer: Marks) -> int:
        """With how many other labels this cell's label cannot stand."""
        region, own = self._region(cell, answer), puzzle.labels[cell]
        return sum((other in region) != (label == own) for other, label in puzzle.labels.items())

    def written(self, puzzle: LightMaze) -> dict[ClueKey, str]:
        written: dict[ClueKey, str] = dict(puzzle.givens.items())
        for clue in puzzle.sums:  # a faulty draft may give one colour two totals
            written[_place(clue)] = f"{written.get(_place(clue), '')} {clue.total}".lstrip()
        written.update({arrow_key(*arrow): DRAWN for arrow in puzzle.arrows})
        written.update({label_key(cell): label for cell, label in puzzle.labels.items()})
        written.update({key: json.dumps(clue.written()) for key, clue in puzzle.listed.items()})
        return written

    def applied(self, puzzle: LightMaze, change: Change) -> LightMaze:
        return self._holding(puzzle, {**self.written(puzzle), **change.clues})

    def _holding(self, puzzle: LightMaze, written: Mapping[ClueKey, str]) -> LightMaze:
        cells, places = self.grid.cells, self._sum_places
        listed = [json.loads(text) for text in written.values() if text.startswith("{")]
        puzzle = puzzle.edited(variants=listed) if listed or puzzle.listed else puzzle
        return puzzle.with_clues(
            sums=[
                places[key]._replace(total=int(total))
                for key, totals in written.items()
                if key in places
                for total in totals.split()
            ],
            givens={cell: written[cell] for cell in cells if written.get(cell)},
            arrows=[(c, way) for c in cells for way in ARROWS if written.get(arrow_key(c, way))],
            labels={c: written[label_key(c)] for c in cells if written.get(label_key(c))},
        )

    def edits(self, before: LightMaze, after: LightMaze) -> list[Edit]:
        def by_place(puzzle: LightMaze) -> dict[ClueKey, Clue]:
            places: dict[ClueKey, ClueKey] = {clue.key: _place(clue) for clue in puzzle.sums}
            return {places.get(clue.key, clue.key): clue for clue in puzzle.clues()}

        old, new, written = by_place(before), by_place(after), self.written(after)
        edits = []
        for place in self.differences(before, after):
            if place not in new:
                edits.append(Edit(old[place].cells, f"removed {old[place].text}"))
            elif place not in old:
                edits.append(Edit(new[place].cells, f"added {new[place].text}"))
            else:
                edits.append(
                    Edit(new[place].cells, f"changed {old[place].text} to {written[place]}")
                )
        return edits

    def kinds(self) -> tuple[str, ...]:
        return ("sum", "arrow", "given", "label", "variant")

    def foreign_kinds(self) -> tuple[str, ...]:
        return ("label", "variant")

    def kind(self, puzzle: LightMaze, place: ClueKey) -> str:
        if not isinstance(place, str):
            return "given"
        if place in self._sum_places:
            return "sum"
        if place.partition(":")[0] in type_names():
            return "variant"
        return "arrow" if place[-1] in ARROWS else "label"

    def cells_at(self, place: ClueKey) -> Sequence[Cell]:
        if isinstance(place, str) and place.startswith(tuple(SIDES)):
            side = place.partition(":")[0].rstrip("0123456789")
            return (margin(self.grid, side, int(place[len(side) :].partition(":")[0]) - 1),)
        return super().cells_at(place)

    @cached_property
    def _sum_places(self) -> dict[ClueKey, SumClue]:
        return {
            _place(clue): clue
            for side in SIDES
            for line in range(self.grid.height)
            for clue in (SumClue(side, line, colour, 0) for colour in PASSED)
        }


def _place(clue: SumClue) -> ClueKey:
    return f"{clue.side}{clue.line + 1}:{clue.colour}"
