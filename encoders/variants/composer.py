"""Inventing true clues of chosen types, for `generate` and `repair`."""

import json
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations
from math import sqrt
from random import Random
from typing import TYPE_CHECKING, Any

from ...companions.composer import Change, Planter
from ...model.answer import Marks
from ...model.constraints import ClueKey
from ...model.errors import PuzzleError
from ...model.grid import Cell, areas
from ..parts.composer import LayerComposer
from ..parts.signs import BLANK
from . import clue_type, type_names
from .frame import NEEDS

if TYPE_CHECKING:
    from .clue import ClueType
    from .solved import Solved

GIVEN_BLEMISH = 3  # beside other clues, a given is the last resort
LARGEST_SPLIT = 6


def _entries(clues: Iterable["ClueType"]) -> dict[ClueKey, str]:
    return {clue.key: json.dumps(clue.written()) for clue in clues}


def _solved(puzzle: Any, answer: Marks) -> "Solved":
    from .solved import Solved

    return Solved(puzzle.listed, answer)


class VariantComposer(LayerComposer):
    genre: Any

    def setting_names(self) -> tuple[str, ...]:
        return (*super().setting_names(), "types", *["boxes"] * ("boxes" in self.genre.keys))

    def read_settings(self) -> None:
        super().read_settings()
        self.chosen = dict(self.chosen)
        written = self.chosen.pop("types", ())
        names = written if isinstance(written, list | tuple) else str(written).split(",")
        asked = [clue_type(it).type for name in names for it in str(name).lower().split()]
        own = self.genre.usual_types if self.genre.is_tiled or not asked else ()
        self.types = list(dict.fromkeys([*own, *asked]))
        if self.types:  # invented clues have no symmetry, and would hold on to the givens that do
            vars(self)["usual_symmetry"] = "none"

    def _bare(self) -> Any:
        return super().blank()

    def blank(self) -> Any:
        """With the rules that hold all over, but for those whose marks are to be shown."""
        blank, rules = self._bare(), []
        for kind in map(clue_type, self.types):
            if not blank.listed.frame.has(kind.needs):
                raise PuzzleError(f"types: {kind.type} needs {NEEDS[kind.needs]}")
            rules += [kind(blank.listed.frame, **keys) for keys in kind.switches()]
        return blank.with_entries(_entries(it for it in rules if not self._marks_of(it)))

    def _marks_of(self, rule: "ClueType") -> list[str]:
        exempting = getattr(rule, "exempting", ())
        return list(exempting) if any(name in self.types for name in exempting) else []

    def foreign_kinds(self) -> tuple[str, ...]:
        return tuple(name for name in type_names() if name not in self.types)

    # Generating.

    def start(self, rng: Random, plant: Planter) -> tuple[Any, Marks] | None:
        draft = super().start(rng, plant)
        if draft is None or not self.types:
            return draft
        puzzle, answer = draft
        if self.genre.is_tiled:
            puzzle = puzzle.without(puzzle.given["grid"])
        solved, clues = _solved(puzzle, answer), []
        kinds = [kind for kind in map(clue_type, self.types) if kind.share]
        if self.genre.is_tiled:
            clues += self._tiling(kinds.pop(0), solved, rng)
        clues += self._negatives(solved)
        taken = {spot for clue in clues for spot in clue.room()}
        for kind in sorted(kinds, key=lambda kind: kind.share):
            wanted = len(clues) + kind.share * self.grid.height / sqrt(len(kinds))
            for cell in rng.sample(self.grid.cells, len(self.grid.cells)):
                if len(clues) < wanted and (clue := kind.invented(solved, cell, rng, taken)):
                    clues.append(clue)
                    taken.update(clue.room())
        puzzle = puzzle.with_entries(_entries(clues))
        return None if any(puzzle.check(answer)) else (puzzle, answer)

    def _negatives(self, solved: "Solved") -> Iterator["ClueType"]:
        """The rules that were left out of the planting, with every mark that they call for."""
        frame, marks = solved.frame, dict[Any, "ClueType"]()
        for kind in map(clue_type, self.types):
            for rule in (kind(frame, **keys) for keys in kind.switches()):
                for name in sorted(self._marks_of(rule), key=lambda name: name not in kind.type):
                    dots: Any = clue_type(name)
                    for pair in self.grid.edges if name in self.types or name in kind.type else ():
                        for dot in (dot for dot in dots.on(frame, pair) if dot.holds(solved)):
                            marks.setdefault((pair, name == "xv"), dot)
                yield from [rule] * bool(self._marks_of(rule))
        yield from marks.values()

    def _tiling(self, kind: Any, solved: "Solved", rng: Random) -> list["ClueType"]:
        """Cells with few free neighbours go first, so that few are left alone."""
        cages, free, taken = list[Any](), set(self.grid.cells), set[Any]()
        while free:
            exits = {it: len(free.intersection(self.grid.neighbours(it))) for it in sorted(free)}
            cell = min(exits, key=lambda it: exits[it] + rng.random())
            cage = kind.invented(solved, cell, rng, taken)
            beside = (it for it in cages if set(it.cells) & set(self.grid.neighbours(cell)))
            for other in sorted(beside, key=lambda it: len(it.cells)):
                if cage is None and (cage := kind.over(solved, [cell, *other.cells], rng)):
                    cages.remove(other)
            cages.append(cage := cage or kind.over(solved, [cell], rng))
            free.difference_update(cage.cells)
            taken.update(cage.room())
        return sorted(cages, key=lambda cage: cage.cells)

    def kept(self, puzzle: Any, rng: Random) -> Iterable[ClueKey]:
        """Only givens are taken away."""
        return [*super().kept(puzzle, rng), *(clue.key for clue in puzzle.listed.clues())]

    def loosened(self, puzzle: Any) -> Any:
        return puzzle.without(clue.key for clue in puzzle.clues() if clue.cells)

    def reworked(
        self, puzzle: Any, answer: Marks, cells: Sequence[Cell], rng: Random, plant: Planter
    ) -> tuple[Any, Marks] | None:
        return None if puzzle.listed else super().reworked(puzzle, answer, cells, rng, plant)

    # Editing.

    def changes(self, puzzle: Any, answer: Marks) -> Iterator[Change]:
        blemish = GIVEN_BLEMISH if puzzle.listed else 0
        for change in super().changes(puzzle, answer):
            yield change._replace(blemish=blemish) if blemish else change
        wanted = [name for name in type_names() if name in (self.wanted_kinds or self.types)]
        solved = _solved(puzzle, answer) if wanted else None
        taken = {spot for clue in puzzle.listed.values() for spot in clue.room()}
        for kind in map(clue_type, wanted):
            assert solved
            rng, found = Random(f"{kind.type} {len(taken)}"), dict[ClueKey, str]()
            for cell in self.grid.cells if solved.frame.has(kind.needs) else ():
                found |= _entries(filter(None, [kind.invented(solved, cell, rng, taken)]))
            for key, token in found.items():
                yield Change({key: token}, partial(self._denies, puzzle, key, token))

    def rebuildings(
        self, puzzle: Any, answer: Marks, doubtful: Container[Cell]
    ) -> Iterator[Change]:
        """A cage of a tiling is cut in two."""
        yield from super().rebuildings(puzzle, answer, doubtful)
        rng = Random(len(puzzle.listed))
        for cage in puzzle.listed.of(*self.types[: self.genre.is_tiled]):
            if len(cage.cells) > LARGEST_SPLIT or not any(it in doubtful for it in cage.cells):
                continue
            solved = _solved(puzzle, answer)
            for size in range(1, len(cage.cells) // 2 + 1):
                for part in combinations(cage.cells, size):
                    parts = part, set(cage.cells).difference(part)
                    halves = [cage.over(solved, it, rng) for it in parts if len(areas(it)) == 1]
                    if len(halves) == 2 and all(halves):
                        new = _entries(halves)
                        refutes = partial(self._denies_any, puzzle, new)
                        yield Change(new | {cage.key: BLANK}, refutes, {}, 2 * (size == 1), True)

    def _denies_any(self, puzzle: Any, entries: dict[ClueKey, str], rival: Marks) -> bool:
        return any(self._denies(puzzle, key, token, rival) for key, token in entries.items())

    def corrected(self, puzzle: Any, answer: Marks) -> Any:
        fitted = puzzle.edited(clues=puzzle.listed.fitted(answer)) if puzzle.listed else puzzle
        return super().corrected(fitted, answer)

    def respects(self, draft: Any, puzzle: Any) -> bool:
        """No cell of a tiling loses its cage."""
        before, after = (
            {
                cell
                for cage in it.listed.of(*self.types[: self.genre.is_tiled])
                for cell in cage.cells
            }
            for it in (draft, puzzle)
        )
        return before <= after

    def printed(self, puzzle: Any) -> Any:
        """Symmetry is for the givens."""
        return set(puzzle.given["grid"])
