"""What a solver is told before some puzzles of one genre."""

from collections.abc import Hashable, Mapping
from itertools import groupby
from typing import NamedTuple

from ..model.picture import Picture
from ..model.puzzle import Puzzle


class Directions(NamedTuple):
    instructions: str
    sentences: list[str]
    diagrams: list[tuple[str, Picture]]  # each under its caption


def directions(puzzles: Mapping[int, Puzzle]) -> Directions:
    """For puzzles by their numbers. A sentence that only some of them need says which."""
    needing: dict[str, list[int]] = {}
    diagrams: dict[Hashable, tuple[str, Picture]] = {}
    for number, puzzle in puzzles.items():
        for sentence in dict.fromkeys(_sentences(puzzle)):
            needing.setdefault(sentence, []).append(number)
        diagrams |= {(name, repr(it.shapes)): (name, it) for name, it in puzzle.diagrams()}
    shared = [text for text, numbers in needing.items() if len(numbers) == len(puzzles)]
    others = [f"{_which(them)}: {text}" for text, them in needing.items() if text not in shared]
    instructions = next(iter(puzzles.values())).instructions
    return Directions(instructions, shared + others, list(diagrams.values()))


def _sentences(puzzle: Puzzle) -> list[str]:
    """The rules in force that the instructions leave out, and the glossary."""
    rules = puzzle.rules_in_force()
    names = [name for name in rules if not puzzle.instructions or name in puzzle.occasional_rules]
    return [*(rules[name] for name in names), *puzzle.picture().glossary]


def _which(numbers: list[int]) -> str:
    """Like "Puzzles 1-3, 7"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    spans = (f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"Puzzle{'s' * (len(numbers) > 1)} {', '.join(spans)}"
