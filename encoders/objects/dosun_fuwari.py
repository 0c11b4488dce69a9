"""Dosun-Fuwari: in every room a balloon that has risen, and an iron ball that has sunk."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from random import Random

from .. import links
from ..kit import Cell, PuzzleError, Violation, cell_name, quoted
from ..parts import Board, Cells, Encoding, Genre, InEach, Law, Objects, Rooms, Wall
from ..parts.layers import Keys
from ..parts.rooms import chambers

BALLOON, BALL = "w", "b"
PULL = {BALLOON: -1, BALL: 1}
FURTHEST = 4  # steps between the two objects of a new room
BLOCKS = links.Cells(links.SPARSE, {"1": "#"})


class AtRest(Law):
    def encode(self, encoding: Encoding) -> None:
        held = encoding.holding(self.token)
        for (row, col), literal in held.items():
            if (beyond := (row + PULL[self.token], col)) in held:
                encoding.rule(self.name, ((row, col), beyond)).clause(-literal, held[beyond])

    def faults(self, board: Board) -> Iterator[Violation]:
        puzzle, held = board.puzzle, board.holding(self.token)
        for cell in sorted(held):
            way = board.grid.ray(cell, (PULL[self.token], 0))
            if not held.issuperset(takewhile(lambda it: it not in puzzle.blocked, way)):
                text = f"{puzzle.words[self.token]} at {cell_name(cell)} rests on nothing"
                yield Violation(self.name, [cell], text)


class Chambers(Rooms):
    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        """Each room begins as a way from where a balloon could rest to where a ball could."""
        grid, in_play = puzzle.grid, set(puzzle.grid.cells) - puzzle.blocked
        held, room_of = dict[Cell, str](), {cell: cell for cell in sorted(puzzle.blocked)}

        def rests(cell: Cell, token: str) -> bool:
            beyond = cell[0] + PULL[token], cell[1]
            return cell not in room_of and (beyond not in in_play or held.get(beyond) == token)

        def onward(cells: Iterable[Cell]) -> list[tuple[Cell, Cell]]:
            return [(a, b) for a in cells for b in grid.neighbours(a) if b not in room_of]

        for start in rng.choices(grid.cells, k=6 * len(grid.cells)):
            ways = {start: [start]} if rests(start, BALLOON) else {}
            for _ in range(FURTHEST):
                ways = {near: [*ways[end], near] for end, near in onward(ways)} | ways
            if ends := [end for end in ways if end != start and rests(end, BALL)]:
                held |= {start: BALLOON, (end := rng.choice(ends)): BALL}
                room_of |= dict.fromkeys(ways[end], start)
        while steps := onward(filter(in_play.__contains__, room_of)):
            cell, near = rng.choice(steps)
            room_of[near] = room_of[cell]
        return self.divided(
            grid, {(a, b) for a, b in grid.edges if room_of.get(a) != room_of.get(b)}
        )


class RoomsAndBlocks(links.Rooms):
    """A file has the number of its room in each cell, or # in a black one."""

    def load(self, board: links.Board, lines: links.FileLines) -> None:
        lines.number("the number of regions")
        texts = lines.tokens([board.width] * board.height)
        if odd := next((it for it in texts if it != "#" and not it.isdecimal()), ""):
            raise PuzzleError(f"{quoted(odd)} is not the number of a region")
        BLOCKS.put(board, ["#" if text == "#" else "." for text in texts])
        self.put_labels(board, [f"#{at}" if it == "#" else it for at, it in enumerate(texts)])

    def save(self, board: links.Board) -> list[str]:
        count, *rows = super().save(board)
        pairs = zip(BLOCKS.get(board), " ".join(rows).split(), strict=True)
        texts = ["#" if token == "#" else number for token, number in pairs]
        return [count, *links.spaced(texts, [board.width] * board.height)]


class DosunFuwari(Genre):
    """A black cell is in no room, whatever its label in `regions`."""

    genre, display_name, inventor = "dosun-fuwari", "Dosun-Fuwari", "Nikoli"
    aliases = ("dosufuwa",)
    gives = Cells(Wall(density=0.14)), Chambers(sizes=(2, 5))
    finds = Objects({BALLOON: ("a balloon", "ring"), BALL: ("an iron ball", "disc")})
    sheet = (
        InEach(BALLOON, 1, chambers, balloon="Every room has one balloon."),
        InEach(BALL, 1, chambers, ball="Every room has one iron ball."),
        AtRest(BALLOON, rise="Just above a balloon is the frame, a black cell or another balloon."),
        AtRest(BALL, sink="Just below an iron ball is the frame, a black cell or another ball."),
    )
    usual_side = 7
    link = links.Link(
        ("dosufuwa",),
        (links.Rooms(), BLOCKS),
        file=(RoomsAndBlocks(since=None), links.Entries({"1": BALLOON, "2": BALL})),
    )
