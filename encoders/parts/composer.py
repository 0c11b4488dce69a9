"""The one composer of every declared genre.

The layers scatter a layout, an answer is planted on it, and the laws show the clues that are true
of it. Whether a change keeps the answer, or rules out a rival, is always left to the checker.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from math import ceil
from random import Random
from typing import Any

from ...companions.composer import Change, Composer, Edit, Planter
from ...model.answer import Marks
from ...model.constraints import ClueKey
from ...model.errors import PuzzleError
from ...model.grid import Cell
from ...model.notation import spelled_out
from .genre import Genre
from .laws import ClueLaw
from .layers import Cells, Entries, Layer, Placed
from .options import Bank, Option
from .signs import BLANK, UNKNOWN
from .views import Board

MOST_REBUILDINGS = 12  # offered at once; each costs a run of the checker
LAYOUT_CHANCE = 0.4  # that a reworking alters the layout too


def _touched(marks: Marks) -> set[Cell]:
    return {*marks.cells, *(cell for pair in (*marks.lines, *marks.borders) for cell in pair)}


def _pieces(answer: Marks) -> list[Marks]:
    return [
        *(Marks({cell: token}) for cell, token in answer.cells.items()),
        *(Marks(lines={pair: strands}) for pair, strands in answer.lines.items()),
        *(Marks(borders={pair: drawn}) for pair, drawn in answer.borders.items()),
    ]


def _is_part(wish: Marks, answer: Marks) -> bool:
    parts = (wish.cells, answer.cells), (wish.lines, answer.lines), (wish.borders, answer.borders)
    return all(wished.items() <= held.items() for wished, held in parts)


def _breaks(puzzle: Genre, answer: Marks) -> bool:
    misfit = any(token not in puzzle.answer_tokens(cell) for cell, token in answer.cells.items())
    return misfit or any(puzzle.check(answer))


class LayerComposer(Composer[Genre]):
    _boards: dict[int, Board]

    @classmethod
    @cache
    def of(cls, genre: type[Genre]) -> type["LayerComposer"]:
        usual = {"usual_side": genre.usual_side, "usual_symmetry": genre.usual_symmetry}
        return type(cls.__name__, (cls,), usual)

    def setting_names(self) -> tuple[str, ...]:
        return tuple(layer.key for layer in self.genre.gives if isinstance(layer, Option | Bank))

    def read_settings(self) -> None:
        self._boards = {}

    def blank(self) -> Genre:
        keys = {key: it for layer in self.genre.gives for key, it in layer.blank(self.grid).items()}
        return self.genre(
            {key: it for key, it in (keys | dict(self.chosen)).items() if it is not None}
        )

    def impossibility(self) -> str | None:
        self.blank()  # refuses a size or a setting that the genre cannot have
        return self.genre.hard_to_generate or None

    # Generating.

    def start(self, rng: Random, plant: Planter) -> tuple[Genre, Marks] | None:
        layout = self.blank()
        for layer in self.genre.gives:
            layout = layout.edited(**layer.scattered(layout, rng, self.orbits()))
        return self._grown(layout, layout.finds.wishes(layout, rng), rng, plant)

    def _grown(
        self, layout: Genre, wishes: Sequence[Marks], rng: Random, plant: Planter
    ) -> tuple[Genre, Marks] | None:
        """An answer planted on a layout, and the puzzle with every clue that it shows."""
        fitted = [law for law in layout.laws if law.fitted]
        bare = layout.under([*(law for law in layout.laws if not law.fitted), *layout.taste])
        answer = (
            None if bare.impossibility() and not fitted else plant(bare.model(plain=True), wishes)
        )
        if answer is None:
            return None
        answer, puzzle = spelled_out(bare, answer), layout
        for law in fitted:
            if (refitted := law.fit(Board(puzzle, answer), rng)) is None:
                return None
            puzzle = refitted
        answer = puzzle.finds.refitted(puzzle, answer)
        puzzle = self._with_true_clues(puzzle, answer, rng)
        return None if _breaks(puzzle, answer) else (puzzle, answer)

    def _with_true_clues(self, puzzle: Genre, answer: Marks, rng: Random) -> Genre:
        clues = list(self._true_clues(puzzle, answer, sparing=False))
        rng.shuffle(clues)  # where several could stand at one place, any may win
        chosen = list(dict(clues).items())
        share = min((law.opening_share for law in puzzle.laws), default=1)
        return puzzle.with_entries(dict(chosen[: ceil(len(chosen) * share)]))

    def _true_clues(
        self, puzzle: Genre, answer: Marks, sparing: bool = True
    ) -> Iterator[tuple[ClueKey, str]]:
        board, laws = Board(puzzle, answer), puzzle.laws
        for law in laws:
            for key, token in law.true_clues(board) if sparing or not law.sparing else ():
                if all(other is law or other.admits(board, key, token) for other in laws):
                    yield key, token

    def kept(self, puzzle: Genre, rng: Random) -> Iterable[ClueKey]:
        """A published puzzle seldom has a ? where a clue could be."""
        return [
            key
            for layer in puzzle.gives
            for key, token in layer.entries(puzzle).items()
            if layer.complete or UNKNOWN in layer.blanked(token)
            if not (isinstance(layer, Placed) and layer.sign(token).spare)
        ]

    def flaw(self, puzzle: Genre, answer: Marks) -> str | None:
        drawn = any(answer.lines.values()) or any(answer.borders.values())
        if len({*answer.cells.values()}) == 1 < len(answer.cells) and not drawn:
            return "there was nothing to draw"
        board = Board(puzzle, answer)
        flaws = (law.flaw(board) for law in (puzzle.finds, *puzzle.laws, *puzzle.taste))
        return next(filter(None, flaws), None)

    def reworked(
        self, puzzle: Genre, answer: Marks, cells: Sequence[Cell], rng: Random, plant: Planter
    ) -> tuple[Genre, Marks] | None:
        """Plant again with something new at one of the cells, and as much of the rest as can be."""
        for _ in range(5):
            layout, cell = self.loosened(puzzle), rng.choice(cells)
            edits = [edit for layer in puzzle.gives for edit in layer.edits(layout, cell)]
            novel = [
                wish
                for wish in puzzle.finds.wishes(layout, rng)
                if not _touched(wish).isdisjoint(cells) and not _is_part(wish, answer)
            ][:1]
            if edits and (not novel or rng.random() < LAYOUT_CHANCE):
                layout, novel = self._edited(layout, rng.choice(edits)) or layout, []

            def distance(piece: Marks, cell: Cell = cell) -> float:
                row, col = min(_touched(piece))
                return abs(row - cell[0]) + abs(col - cell[1]) + rng.random()

            old = sorted(_pieces(answer), key=distance, reverse=True)
            if (grown := self._grown(layout, novel + old, rng, plant)) and grown != (
                puzzle,
                answer,
            ):
                return grown
        return None

    # Editing.

    def changes(self, puzzle: Genre, answer: Marks) -> Iterator[Change]:
        written = puzzle.entries()
        for key, token in self._true_clues(puzzle, answer):
            before = written.get(key, BLANK)
            if before != token and self._layer(puzzle, key).blanked(before) == before:
                yield Change({key: token}, partial(self._denies, puzzle, key, token))

    def _denies(self, puzzle: Genre, key: ClueKey, token: str, rival: Marks) -> bool:
        board = self._boards.get(id(rival))
        if board is None or board.puzzle is not puzzle:
            if len(self._boards) > 200:
                self._boards.clear()
            board = self._boards[id(rival)] = Board(puzzle, rival)
        return not all(law.admits(board, key, token) for law in puzzle.laws)

    def rebuildings(
        self, puzzle: Genre, answer: Marks, doubtful: Container[Cell]
    ) -> Iterator[Change]:
        board = Board(puzzle, answer)
        edits = [
            edit
            for cell in self.grid.cells
            if cell in doubtful
            for edit in (
                *(edit for layer in puzzle.gives for edit in layer.edits(puzzle, cell)),
                *(edit for law in puzzle.laws for edit in law.edits(board, cell)),
            )
        ]
        Random(repr(puzzle.data)).shuffle(edits)
        tried = (self._rebuilt(puzzle, answer, edit) for edit in edits[: 4 * MOST_REBUILDINGS])
        return islice(filter(None, tried), MOST_REBUILDINGS)

    def _rebuilt(self, puzzle: Genre, answer: Marks, edit: Entries) -> Change | None:
        edited = self._edited(puzzle, edit)
        if edited is None or (answer.borders and edited.blocked != puzzle.blocked):
            return None
        if any(token not in edited.answer_tokens(cell) for cell, token in answer.cells.items()):
            return None
        edited = self._put_right(edited, answer, also=edit)
        if any(edited.check(answer)):
            return None
        after = edited.entries()
        clues = {key: after.get(key, BLANK) for key in self.differences(puzzle, edited)}
        return (
            Change(clues, partial(_breaks, edited), blemish=1, overwrites=True) if clues else None
        )

    def _edited(self, puzzle: Genre, edit: Entries) -> Genre | None:
        try:
            return puzzle.with_entries(edit)
        except PuzzleError:  # such as two numbers in one room
            return None

    def corrected(self, puzzle: Genre, answer: Marks) -> Genre:
        for law in puzzle.laws:
            board = Board(puzzle, answer)
            if isinstance(law, ClueLaw) and law.exhaustive and any(law.faults(board)):
                puzzle = law.fit(board, Random(0)) or puzzle
        return self._put_right(puzzle, answer, ())

    def _put_right(self, puzzle: Genre, answer: Marks, also: Container[ClueKey]) -> Genre:
        """False clues become true ones, or go. Blank ones `also` at those keys are filled."""
        board, wrong = Board(puzzle, answer), {}
        for layer in puzzle.gives:
            for key, token in layer.entries(puzzle).items():
                untold = key in also and layer.blanked(token) == token
                if untold or not all(law.admits(board, key, token) for law in puzzle.laws):
                    wrong[key] = layer.blanked(token)
        if not wrong:
            return puzzle
        true = dict(self._true_clues(puzzle, answer))
        return puzzle.with_entries({key: true.get(key, left) for key, left in wrong.items()})

    def nudges(self, puzzle: Genre) -> Iterator[Change]:
        for cell in self.grid.cells:
            for layer in puzzle.gives:
                for edit in layer.edits(puzzle, cell):
                    if self._edited(puzzle, edit):
                        yield Change(edit, blemish=len(edit))

    def written(self, puzzle: Genre) -> dict[ClueKey, str]:
        return puzzle.entries()

    def applied(self, puzzle: Genre, change: Change) -> Genre:
        return puzzle.with_entries(change.clues)

    def edits(self, before: Genre, after: Genre) -> list[Edit]:
        old, new = before.entries(), after.entries()
        return [
            Edit(
                self.cells_at(key),
                self._layer(before, key).told(before, key, old.get(key), new.get(key)),
            )
            for key in self.differences(before, after)
        ]

    def _layer(self, puzzle: Genre | type[Genre], key: ClueKey) -> Layer:
        return next(layer for layer in puzzle.gives if layer.owns(self.grid, key))

    def cells_at(self, place: ClueKey) -> Sequence[Cell]:
        return self._layer(self.genre, place).cells_of(self.grid, place)

    def kinds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(kind for layer in self.genre.gives for kind in layer.kinds()))

    def kind(self, puzzle: Genre, place: ClueKey) -> str:
        return self._layer(puzzle, place).kind(puzzle, place)

    def prepared(self, puzzle: Genre) -> Any:
        return [
            key
            for layer in puzzle.gives
            if isinstance(layer, Placed)
            for key, token in layer.entries(puzzle).items()
            if token == UNKNOWN or any(token == sign.leaves for sign in layer.signs)
        ]

    def printed(self, puzzle: Genre) -> Any:
        cells = {cell for clue in puzzle.clues() for cell in clue.cells} | puzzle.settled.keys()
        is_marked = type(puzzle.layers.get("grid")) is Cells
        return cells.union(puzzle.given["grid"] if is_marked else ())
