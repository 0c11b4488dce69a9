"""Shimaguni: an island in every room, and neighbouring rooms' islands differ in size."""

from collections.abc import Iterator
from itertools import pairwise

from ..kit import TRUE, Cell, Link, Violation, cell_name, counted, numbers
from ..kit.tally import tallies
from ..parts import Board, Encoding, Genre, Law, Number, RoomNumbers, Rooms, Shading
from .laws import NUMBERED_ROOMS, ROOM_COUNT, SHADED, OneBlockEach


class UnequalNeighbours(Law):
    says = {"unequal": "Two rooms that share a border have blocks of different sizes."}

    def encode(self, encoding: Encoding) -> None:
        puzzle, model, shaded = encoding.puzzle, encoding.model, encoding.holding("#")
        rooms, labels = puzzle.rooms, puzzle.labels
        met = sorted({tuple(sorted({labels[a], labels[b]})) for a, b in puzzle.borders})
        pairs = [pair for pair in met if len(pair) == 2]
        told = numbers(puzzle.tokens) if model.plain else {}
        size = {labels[cell]: {number: TRUE} for cell, number in told.items()}
        largest = {it: max(size[it]) if it in size else len(rooms[it]) for it in rooms}
        shared = dict.fromkeys(rooms, 0)  # the largest size that a neighbour could have too
        for pair in pairs:
            shared |= {it: max(shared[it], min(largest[each] for each in pair)) for it in pair}
        for label in (label for label in rooms if label not in size):
            *_, reached = tallies(model, [shaded[c] for c in rooms[label]], shared[label] + 1)
            steps = enumerate(pairwise(reached[1:]), 1)
            size[label] = {n: model.all_of((enough, -more)) for n, (enough, more) in steps}
        for one, other in pairs:
            encoding.rule("unequal", rooms[one] + rooms[other]).clauses += [
                (-held, -size[other][n]) for n, held in size[one].items() if n in size[other]
            ]

    def faults(self, board: Board) -> Iterator[Violation]:
        puzzle, seen = board.puzzle, set[tuple[Cell, Cell]]()
        for pair in sorted(puzzle.borders):
            one, other = sorted(puzzle.rooms[puzzle.labels[cell]] for cell in pair)
            sizes = {len(board.holding("#").intersection(room)) for room in (one, other)}
            if one != other and len(sizes) == 1 and sizes != {0} and (one[0], other[0]) not in seen:
                seen.add((one[0], other[0]))
                names = f"the rooms at {cell_name(one[0])} and {cell_name(other[0])}"
                text = f"{names} both have {counted(min(sizes), 'shaded cell')}"
                yield Violation("unequal", one + other, text)


class Shimaguni(Genre):
    genre, display_name, inventor = "shimaguni", "Shimaguni", "Nikoli"
    gives = Rooms(sizes=(4, 9)), RoomNumbers(Number(zero=False))
    finds = Shading(density=0.95)
    sheet = OneBlockEach(), ROOM_COUNT, UnequalNeighbours()
    usual_side = 8
    link = Link(("shimaguni",), NUMBERED_ROOMS, answer=SHADED)
