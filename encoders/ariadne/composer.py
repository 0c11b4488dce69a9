"""Setting Ariadne's Lament and Yajilin: signs are numbered and turned, or take a pit's place."""

import math
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from random import Random

from ...companions.composer import UNSIGHTLY, Change, Composer, Planter, Wish
from ...model.fields import true_or_false
from ..kit import ARROWS, Cell, ClueKey, Marks, areas, whole_number
from .genre import MISSING, PIT, Yajilin
from .signs import Sign

DOT = "."
USUAL_SIGNS = 11  # per cent of the cells, to start with
ZERO = 1.5  # the blemish of a sign that sees no pit
EXTRA_SIGNS = 4  # the per cent that may be added on the way to one answer


class AriadneComposer(Composer[Yajilin]):
    usual_symmetry = "180"
    largest_side = 20

    def setting_names(self) -> tuple[str, ...]:
        return ("signs", "outside") if "outside" in self.genre.keys else ("signs",)

    def read_settings(self) -> None:
        self.signs = whole_number(self.chosen.get("signs", USUAL_SIGNS), "signs", 5, 30)
        self.outside = true_or_false(self.chosen.get("outside", False), "outside")

    def blank(self) -> Yajilin:
        return self._built((), [self.grid.cells[0], self.grid.cells[-1]])

    def _built(self, blocked: Iterable[Cell], ends: Sequence[Cell]) -> Yajilin:
        tokens = dict.fromkeys(blocked, MISSING)
        tokens.update(zip(ends, self.genre.end_tokens, strict=False))
        rows = [[tokens.get(cell, DOT) for cell in row] for row in self.grid.rows]
        return self.genre({"grid": rows, **({"outside": True} if self.outside else {})})

    def impossibility(self) -> str | None:
        if min(self.grid.height, self.grid.width) < 2 or len(self.grid.cells) < 6:
            return "A line and a clue need a grid of at least 2x3."
        return None

    def patience(self) -> int:
        return 10 + len(self.grid.cells)

    def start(self, rng: Random, plant: Planter) -> tuple[Yajilin, Marks] | None:
        blocked = self._scattered(rng)
        dots = [cell for cell in self.grid.cells if cell not in blocked]
        if len(dots) < 2:
            return None
        first, last = rng.sample(dots, 2)
        opposite = self.images(first)[len(self.images(first)) // 2]
        board = self._built(blocked, [first, last if opposite == first else opposite])
        answer = plant(board.model(plain=True), self.riches(board, rng))
        if answer is None:
            return None
        pits = answer.holding(PIT)
        signs = {cell: self._best_sign(board, cell, pits, rng) for cell in sorted(blocked)}
        return board.with_tokens(signs), answer

    def _first_signs(self) -> float:
        leaning = 0 if "signs" in self.chosen else self.ease * (7 if self.ease > 0 else 1)
        return len(self.grid.cells) * (self.signs + leaning) / 100

    def _scattered(self, rng: Random) -> set[Cell]:
        wanted = self._first_signs()
        blocked: set[Cell] = set()
        orbits = self.orbits()
        for orbit in rng.sample(orbits, len(orbits)):
            if len(blocked) < wanted and self._roomy(blocked.union(orbit), orbit):
                blocked.update(orbit)
        return blocked

    def _roomy(self, blocked: set[Cell], new: Iterable[Cell]) -> bool:
        """Whether the new signs wall no dot in, and do not huddle."""
        for cell in new:
            if len(blocked.intersection(self.grid.neighbours(cell))) > 1:
                return False
        return len(areas(cell for cell in self.grid.cells if cell not in blocked)) == 1

    def _seen(self, cell: Cell, arrow: str, pits: Collection[Cell]) -> int:
        return sum(ahead in pits for ahead in self.grid.ray(cell, ARROWS[arrow]))

    def _dots_ahead(self, puzzle: Yajilin, cell: Cell, arrow: str) -> int:
        return sum(puzzle.tokens[ahead] == DOT for ahead in self.grid.ray(cell, ARROWS[arrow]))

    def _best_sign(self, puzzle: Yajilin, cell: Cell, pits: set[Cell], rng: Random) -> str:
        """A sign that says much: it sees far, or many pits."""

        def worth(arrow: str) -> float:
            dots = self._dots_ahead(puzzle, cell, arrow)
            return dots and dots / 4 + self._seen(cell, arrow, pits) + 2 * rng.random()

        arrow = max(ARROWS, key=worth)
        return str(Sign(self._seen(cell, arrow, pits), arrow))

    def flaw(self, puzzle: Yajilin, answer: Marks) -> str | None:
        if not answer.holding(PIT):
            return f"the answer had no {puzzle.noun}"
        if len(puzzle.blocked) > 1 + self._first_signs() + len(self.grid.cells) * EXTRA_SIGNS / 100:
            return "too many clues were needed"
        return None

    def kept(self, puzzle: Yajilin, rng: Random) -> Iterable[ClueKey]:
        """Some missing dots belong in Ariadne's Lament, but in Yajilin every clue has a number."""
        if not puzzle.ends:
            return puzzle.signs
        telling = [cell for cell, sign in puzzle.signs.items() if sign.number]
        return rng.sample(telling, min(len(telling), len(puzzle.signs) // 2))

    def changes(self, puzzle: Yajilin, answer: Marks) -> Iterator[Change]:
        pits = answer.holding(PIT)
        for cell in sorted(puzzle.blocked):
            old = puzzle.signs.get(cell)
            for arrow in ARROWS:
                sign = Sign(self._seen(cell, arrow, pits), arrow)
                if sign != old and self._dots_ahead(puzzle, cell, arrow):
                    turned = old is not None and old.number is not None
                    yield self._signing({cell: sign}, (), turned)._replace(overwrites=turned)

    def rebuildings(
        self, puzzle: Yajilin, answer: Marks, doubtful: Container[Cell]
    ) -> Iterator[Change]:
        """A sign stands in for a pit, which the signs that saw it no longer count."""
        for orbit in self.orbits():
            if any(answer.cells[cell] != PIT for cell in orbit):
                continue
            pits = answer.holding(PIT).difference(orbit)
            recounted = self._recounted(puzzle, pits)
            roomy = self._roomy(puzzle.blocked.union(orbit), orbit)
            for turn in range(len(ARROWS)):
                signs = {}
                for cell in orbit:
                    arrows = [arrow for arrow in ARROWS if self._dots_ahead(puzzle, cell, arrow)]
                    for arrow in arrows[turn : turn + 1]:
                        signs[cell] = Sign(self._seen(cell, arrow, pits), arrow)
                if len(signs) == len(orbit):
                    yield self._signing(signs, orbit, 3 if roomy else UNSIGHTLY, recounted)

    def _signing(
        self,
        signs: Mapping[Cell, Sign],
        filled: Collection[Cell],
        blemish: float,
        recounted: Mapping[Cell, Sign] = {},
    ) -> Change:
        sights = [
            (sign.number, [c for c in self.grid.ray(cell, ARROWS[sign.arrow]) if c not in filled])
            for cell, sign in signs.items()
        ]

        def refutes(rival: Marks) -> bool:
            return any(rival.cells[cell] != PIT for cell in filled) or any(
                number != sum(rival.cells[cell] == PIT for cell in ray) for number, ray in sights
            )

        clues: dict[ClueKey, str] = {
            cell: str(sign) for cell, sign in {**signs, **recounted}.items()
        }
        blemish += ZERO * any(sign.number == 0 for sign in signs.values())
        return Change(clues, refutes, dict.fromkeys(filled, DOT), blemish)

    def _recounted(self, puzzle: Yajilin, pits: Collection[Cell]) -> dict[Cell, Sign]:
        """The signs whose number is wrong for these pits, with the right one."""
        return {
            cell: Sign(seen, arrow)
            for cell, (number, arrow) in puzzle.signs.items()
            if number not in (None, seen := self._seen(cell, arrow, pits))
        }

    def corrected(self, puzzle: Yajilin, answer: Marks) -> Yajilin:
        signs = self._recounted(puzzle, answer.holding(PIT))
        return puzzle.with_tokens({cell: str(sign) for cell, sign in signs.items()})

    def reworked(
        self, puzzle: Yajilin, answer: Marks, cells: Sequence[Cell], rng: Random, plant: Planter
    ) -> tuple[Yajilin, Marks] | None:
        """Dig a pit where the line is in doubt, and keep what can be kept, the farthest first."""
        dots = [cell for cell in self.grid.cells if puzzle.tokens[cell] == DOT]
        doubtful = [cell for cell in cells if cell in dots and answer.cells[cell] != PIT]
        dug = rng.choice(doubtful or cells)
        dots.sort(key=lambda cell: (answer.cells[cell] != PIT, rng.random() - math.dist(cell, dug)))
        board = puzzle.without(puzzle.signs)
        other = plant(board.model(plain=True), [{cell: PIT} for cell in (dug, *dots)])
        return None if other is None else (self.corrected(puzzle, other), other)

    def alternatives(self, puzzle: Yajilin, clue: ClueKey) -> Iterator[Change]:
        """A slip of the pen gets the number a little wrong, or the arrow."""
        sign = next(sign for cell, sign in puzzle.signs.items() if cell == clue)
        number = sign.number or 0
        others = [sign._replace(number=near) for near in range(max(0, number - 3), number + 4)]
        others += [sign._replace(arrow=arrow) for arrow in ARROWS]
        return (Change({clue: str(other)}) for other in others if other != sign)

    def nudges(self, puzzle: Yajilin) -> Iterator[Change]:
        for cell, token in puzzle.tokens.items():
            if cell not in puzzle.ends:
                huddled = token == DOT and not puzzle.blocked.isdisjoint(self.grid.neighbours(cell))
                yield Change({cell: MISSING if token == DOT else DOT}, blemish=huddled)

    def wording(self, place: str, old: str, new: str) -> str:
        if old == DOT:
            return f"blocked {place}" if new == MISSING else f"added the sign {new} at {place}"
        if old == MISSING:
            return f"opened {place}" if new == DOT else f"wrote {new} on the blocked cell {place}"
        if new in (DOT, MISSING):
            return f"removed the {old} at {place}{', opening the cell' * (new == DOT)}"
        return f"changed the {old} at {place} to {new}"

    def kinds(self) -> tuple[str, ...]:
        return ("sign", "block")

    def kind(self, puzzle: Yajilin, place: ClueKey) -> str:
        return "sign" if place in puzzle.blocked else "block"

    def prepared(self, puzzle: Yajilin) -> Collection[ClueKey]:
        return puzzle.blocked - {c for c, sign in puzzle.signs.items() if sign.number is not None}

    def printed(self, puzzle: Yajilin) -> set[Cell]:
        return set(puzzle.blocked)

    def riches(self, puzzle: Yajilin, rng: Random) -> Sequence[Wish]:
        """The more pits, the fewer ways there are to thread what is left."""
        dots = [cell for cell, token in puzzle.tokens.items() if token == DOT]
        return [{cell: PIT} for cell in rng.sample(dots, len(dots))]
