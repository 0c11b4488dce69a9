"""Random puzzles of a genre, and random answers that are nearly right."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from ..companions.composer import Change, Composer, Draft
from ..encoders.parts import Genre, Mark, Option
from ..encoders.parts.layers import Placed
from ..model.answer import ON_LINE, Marks
from ..model.constraints import ClueKey
from ..model.deadline import Deadline
from ..model.errors import PuzzleError
from ..model.grid import edge
from ..model.puzzle import Puzzle
from ..setting.composing import Size, composer_of
from ..setting.probing import planted
from ..solvers.session import OverBudget

CONFLICTS = 3000
STARTS = 25


def composers(example: Puzzle, size: Size) -> Iterator[Composer[Any]]:
    """With the example's settings, then with each switch turned. None if the size is unfit."""
    genre, variations = type(example), [dict[str, Any]()]
    if isinstance(example, Genre):
        names = composer_of(genre).setting_names()
        own = {key: example.data[key] for key in names if key in example.data}
        switches = [it.key for it in example.gives if isinstance(it, Option) and not it.choices]
        variations = [own, *(own | {key: not example.options[key]} for key in switches)]
    for settings in variations:
        with suppress(PuzzleError):
            composer = composer_of(genre, size, settings, "none")
            composer.blank()
            yield composer


def planted_on(composer: Composer[Any], rng: Random) -> Draft | None:
    """An answer, and the puzzle with every clue that it shows."""
    plant = partial(planted, deadline=Deadline(), conflicts=CONFLICTS)
    for _ in range(STARTS):
        with suppress(OverBudget, PuzzleError):
            if draft := composer.start(rng, plant):
                return Draft(*draft)
    return None


def thinned(puzzle: Puzzle, rng: Random, kept: float) -> Puzzle:
    return puzzle.without([clue.key for clue in puzzle.clues() if rng.random() > kept])


def misprints(puzzle: Puzzle, like: Puzzle, rng: Random) -> Iterator[Puzzle]:
    """The puzzle with one token written where it may well be false. `like` lends its tokens."""
    composer = composer_of(type(puzzle), symmetry="none")
    choices: list[tuple[ClueKey, str]] = []
    if isinstance(puzzle, Genre) and isinstance(like, Genre):
        for layer in puzzle.gives:
            if isinstance(layer, Placed):
                tokens = {*puzzle.given[layer.key].values(), *like.given[layer.key].values()}
                tokens |= {sign.token for sign in layer.signs if isinstance(sign, Mark)}
                usual = "0?" if tokens else "01?"  # a 0 may only be an empty cell
                tokens |= {it for it in usual if layer.sign(it) in layer.signs}
                keys = [layer.key_at(puzzle.grid, place) for place in layer.places(puzzle)]
                choices += [(key, token) for key in keys for token in sorted(tokens)]
    else:
        written = composer.written(puzzle)
        choices = [(key, token) for key in written for token in sorted(set(written.values()))]
    for key, token in rng.sample(choices, len(choices)):
        with suppress(PuzzleError):
            if (other := composer.applied(puzzle, Change({key: token}))) != puzzle:
                yield other


def near_miss(puzzle: Puzzle, answer: Marks, rng: Random) -> Marks:
    """The answer with a few marks changed, close together."""
    grid = puzzle.grid
    marks = replace(
        answer, cells={**answer.cells}, lines={**answer.lines}, borders={**answer.borders}
    )
    centre = rng.choice(grid.cells)
    for _ in range(rng.choice((1, 1, 2, 4))):
        cell = rng.choice([centre, *grid.touching(centre)])
        near = rng.choice(grid.neighbours(cell) or [cell])
        move, pair = rng.random(), edge(cell, near)
        if marks.lines and move < 0.9:
            a, b, c, d = rng.choice([it for it in grid.squares if cell in it] or [(cell,) * 4])
            for link in [(a, b), (c, d), (a, c), (b, d)] if move < 0.6 else [pair]:
                if link in marks.lines:
                    marks.lines[link] = int(not marks.lines[link])
        elif pair in marks.borders and move < 0.7:
            _reassign(marks, puzzle, cell, near if move < 0.5 else None)
        elif move < 0.3:
            marks.cells[cell], marks.cells[near] = marks.cells[near], marks.cells[cell]
        else:
            marks.cells[cell] = rng.choice(list(puzzle.answer_tokens(cell))[:12])
    for cell in grid.cells if marks.lines else ():
        others = [token for token in puzzle.answer_tokens(cell) if token != ON_LINE]
        if marks.exits(cell):
            marks.cells[cell] = ON_LINE
        elif marks.cells[cell] == ON_LINE and others:
            marks.cells[cell] = rng.choice(others)
    return marks


def _reassign(marks: Marks, puzzle: Puzzle, cell: Any, to: Any) -> None:
    """A cell goes over to a neighbour's region, or with none becomes its own."""
    regions = marks.regions(puzzle.grid.cells)
    joined = next((region for region in regions if to in region), [])
    for near in puzzle.grid.neighbours(cell):
        marks.borders[edge(cell, near)] = near not in joined
