"""The steps of a composer that keep to a setter's design: its symmetry, locks and kinds of clue."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from typing import Any

from ..companions.composer import UNSIGHTLY, Change, Composer
from ..model.answer import Marks
from ..model.constraints import ClueKey
from ..model.errors import unknown
from ..model.grid import Cell
from ..model.puzzle import Puzzle
from .composing import composer_for
from .symmetry import SYMMETRIES, fits

Spot = frozenset[Cell]  # where one clue is drawn

FEWEST_MOVED = 2  # cells that a symmetry must carry to others, to be more than an accident


class Design:
    """The composer's symmetry holds for all that is printed, and with `mirrored` for clues too.

    `locked` has places and cells. `only` has kinds of clue; without it, all but the foreign ones.
    """

    def __init__(
        self,
        composer: Composer[Any],
        draft: Puzzle,
        locked: Iterable[ClueKey] = (),
        only: Collection[str] = (),
        mirrored: bool = False,
    ) -> None:
        for kind in only:
            if kind not in composer.kinds():
                raise unknown("kind of clue", kind, composer.kinds())
        self.composer = composer
        self.draft = draft
        self.locked = set(locked)
        self.mirrored = mirrored
        self.prepared = set(composer.prepared(draft))
        present = {composer.kind(draft, clue.key) for clue in draft.clues()}
        self.kinds = set(only or {*composer.kinds()} - ({*composer.foreign_kinds()} - present))
        composer.wanted_kinds = self.kinds
        self.is_symmetric = len(composer.images((0, 0))) > 1
        # A clue's own key may spell out its value, where its place does not.
        freed = draft.without(clue.key for clue in draft.clues() if clue.key in self.locked)
        self.locked.update(composer.differences(draft, freed))

    # Steps.

    def changes(self, puzzle: Puzzle, answer: Marks) -> Iterator[Change]:
        return self._paired(puzzle, answer, self.composer.changes(puzzle, answer))

    def rebuildings(
        self, puzzle: Puzzle, answer: Marks, doubtful: Container[Cell]
    ) -> Iterator[Change]:
        return self._paired(puzzle, answer, self.composer.rebuildings(puzzle, answer, doubtful))

    def nudges(self, puzzle: Puzzle) -> Iterator[Change]:
        return self._paired(puzzle, None, self.composer.nudges(puzzle))

    def undoings(self, puzzle: Puzzle) -> list[Change]:
        """Steps back towards the draft. Those at prepared places come last."""
        old = self.composer.differences(self.draft, puzzle)
        steps = [Change({place: text}) for place, text in old.items()]
        if self.is_symmetric:
            orbits: dict[frozenset[Spot], dict[ClueKey, str]] = {}
            for place, text in old.items():
                orbits.setdefault(frozenset(self._images(self._spot(place))), {})[place] = text
            steps = [Change(clues) for clues in orbits.values() if len(clues) > 1] + steps
        return sorted(steps, key=self.is_prepared)

    def is_prepared(self, change: Change) -> bool:
        return self.prepared.issuperset(change.clues)

    def kind(self, change: Change) -> str:
        return self.composer.kind(self.draft, next(iter(change.clues)))

    def permits(self, places: Iterable[ClueKey]) -> bool:
        return all(
            self.composer.kind(self.draft, place) in self.kinds
            and not (self.locked and self.locked.intersection((place, *self._spot(place))))
            for place in places
        )

    def allows(self, puzzle: Puzzle) -> bool:
        """Whether the puzzle, however it was reached, keeps to the design."""
        return (
            self.permits(self.composer.differences(self.draft, puzzle))
            and self.composer.respects(self.draft, puzzle)
            and not self.gaps(puzzle)
        )

    # Symmetry.

    def gaps(self, puzzle: Puzzle) -> set[Spot]:
        """Where the symmetry wants something, and nothing stands."""
        if not self.is_symmetric:
            return set()
        patterns = [_layout(self.composer, puzzle)]
        if self.mirrored:
            patterns.append(self._clued(puzzle))
        return {
            image
            for pattern in patterns
            for spot in pattern
            for image in self._images(spot)
            if image not in pattern
        }

    def evened(self, puzzle: Puzzle, steps: Iterable[Change]) -> Puzzle:
        """The puzzle after those of the steps that fill a gap."""
        gaps = self.gaps(puzzle)
        for step in sorted(steps, key=lambda step: step.blemish) if gaps else ():
            if self.permits(step.clues) and gaps.issuperset(map(self._spot, step.clues)):
                changed = self.composer.applied(puzzle, step)
                puzzle, gaps = changed, self.gaps(changed) - set(map(self._spot, step.clues))
        return puzzle

    def _spot(self, place: ClueKey) -> Spot:
        return frozenset(self.composer.cells_at(place))

    def _images(self, spot: Spot) -> list[Spot]:
        return list(map(frozenset, zip(*map(self.composer.images, spot), strict=True)))

    def _clued(self, puzzle: Puzzle) -> set[Spot]:
        return {self._spot(clue.key) for clue in puzzle.clues()}

    def _paired(
        self, puzzle: Puzzle, answer: Marks | None, steps: Iterable[Change]
    ) -> Iterator[Change]:
        """The permitted steps, each joined by steps of its kind at the images that need one."""
        steps = (step for step in steps if step.clues and self.permits(step.clues))
        if not self.is_symmetric:
            yield from steps
            return
        taken = set() if answer is None else self._clued(puzzle)
        if answer is not None and not self.mirrored:
            taken.update(frozenset([cell]) for cell in self.composer.printed(puzzle))
        alike: dict[tuple[str, frozenset[Spot]], list[Change]] = {}
        for step in steps:
            spots = frozenset(map(self._spot, step.clues))
            alike.setdefault((self.kind(step), spots), []).append(step)
        seen = set()
        for (kind, spots), group in alike.items():
            bare = {image for spot in spots for image in self._images(spot)} - spots - taken
            partners = [alike.get((kind, frozenset([spot])), []) for spot in sorted(bare, key=min)]
            for index, step in enumerate(group if all(partners) else ()):
                whole = _joined([step, *(others[index % len(others)] for others in partners)])
                if (key := frozenset(whole.clues.items())) in seen:
                    continue
                seen.add(key)
                if not (answer and partners and self._clashes(puzzle, answer, whole)):
                    yield whole

    def _clashes(self, puzzle: Puzzle, answer: Marks, change: Change) -> bool:
        """Plain true clues always go together, but other steps may hold only one at a time."""
        if not change.retokens and change.blemish != UNSIGHTLY:
            return False
        return any(self.composer.applied(puzzle, change).check(change.answer_after(answer)))


def _joined(steps: Sequence[Change]) -> Change:
    if len(steps) == 1:
        return steps[0]
    return Change(
        {place: text for step in steps for place, text in step.clues.items()},
        lambda rival: any(step.refutes(rival) for step in steps),
        {cell: token for step in steps for cell, token in step.retokens.items()},
        max(step.blemish for step in steps),
        any(step.overwrites for step in steps),
    )


def _layout(composer: Composer[Any], puzzle: Puzzle) -> set[Spot]:
    """The printed cells or, in a grid that is full of them, the borders between unlike ones."""
    printed, tokens = composer.printed(puzzle), puzzle.tokens
    if len(tokens) == len(puzzle.grid.cells) and printed.issuperset(tokens):
        return {frozenset(pair) for pair in puzzle.grid.edges if tokens[pair[0]] != tokens[pair[1]]}
    return {frozenset([cell]) for cell in printed}


def symmetries_of(draft: Puzzle) -> list[str]:
    """Those that the draft's layout has by design. A bare grid has the genre's usual one."""
    layout = _layout(composer_for(draft), draft)
    if not layout:
        usual = draft.composer.usual_symmetry
        return [usual] if usual != "none" and fits(usual, draft.grid) else []
    found = []
    for name in SYMMETRIES[1:]:
        if fits(name, draft.grid):
            design = Design(composer_for(draft, name), draft)
            moved = sum(len(set(design._images(spot))) > 1 for spot in layout)
            if moved >= FEWEST_MOVED and not design.gaps(draft):
                found.append(name)
    return found


def lost_symmetries(draft: Puzzle, puzzle: Puzzle) -> list[str]:
    return [
        name
        for name in symmetries_of(draft)
        if Design(composer_for(puzzle, name), puzzle).gaps(puzzle)
    ]


def designs_for(
    draft: Puzzle,
    symmetry: str | None = None,
    locked: Collection[ClueKey] = (),
    only: Collection[str] = (),
) -> Iterator[Design]:
    """The design asked for or else, in turn: all the draft's symmetries, one of them, and none."""
    if symmetry is not None:
        yield Design(composer_for(draft, symmetry), draft, locked, only, mirrored=True)
        return
    found = symmetries_of(draft)
    for names in dict.fromkeys([tuple(found), tuple(found[:1]), ()]):
        design = Design(composer_for(draft, *names), draft, locked, only, bool(draft.clues()))
        if design.gaps(draft):
            design.mirrored = False
        yield design
