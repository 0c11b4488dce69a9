"""Setting Targets: regions are grown around an answer, then cells move between them."""

import math
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random

from ...companions.composer import UNSIGHTLY, Change, Composer, Planter
from ...model.grid import region_label
from ..kit import Cell, Marks, areas, counted, grouped, whole_number
from .genre import HOLE, StarBattle

STAR = "*"
GIANT = 2.0  # times the mean size, beyond which a region is an eyesore
TINY = 0.15  # the share of the regions that may be as small as dominoes, besides one
SNUGNESS = 2.5  # how much a growing region prefers cells that it already touches on several sides


class TargetsComposer(Composer[StarBattle]):
    largest_side = 16

    def setting_names(self) -> tuple[str, ...]:
        return ("stars", "min-region")

    def read_settings(self) -> None:
        self.stars = whole_number(self.chosen.get("stars", 1), "stars", 1, 1000)
        smallest = self.chosen.get("min-region", 2 * self.stars)
        self.smallest = whole_number(smallest, "min-region", 1)

    @cached_property
    def _around(self) -> dict[Cell, list[Cell]]:
        return {cell: self.grid.neighbours(cell) for cell in self.grid.cells}

    def side(self) -> int:
        return 4 * self.stars + (4 if self.stars == 1 else 2)

    def blank(self) -> StarBattle:
        """Each row is a region, which rules nothing out."""
        rows = [[region_label(row)] * self.grid.width for row in range(self.grid.height)]
        return self.genre({"stars": self.stars, "grid": rows})

    def impossibility(self) -> str | None:
        side, noun = self.grid.height, self.genre.noun
        if reason := self.blank().impossibility():
            return reason
        if self.smallest > side:
            return f"There is no room for {counted(side, 'region')} of {self.smallest} cells."
        flips = {((0, side - 1), (0, side - 2)), ((side - 1, 0), (side - 1, 1))}
        if side > 1 and flips & set(zip(self.images((0, 0)), self.images((0, 1)), strict=True)):
            return f"The one answer would be its own mirror image, and then {noun}s would touch."
        return None

    def auditions(self) -> int:
        return 4 * super().auditions() // self.stars**2 + 5

    def start(self, rng: Random, plant: Planter) -> tuple[StarBattle, Marks] | None:
        orbits = self.orbits()
        wishes = [{orbit[0]: STAR} for orbit in rng.sample(orbits, len(orbits))]
        model = self.blank().model(plain=True)
        for cell in self.grid.cells:  # the only answer of a symmetric grid is symmetric too
            image = self.images(cell)[-1]
            model.definitions.clause(-model.cells[cell][STAR], model.cells[image][STAR])
        answer = plant(model, wishes)
        if answer is None:
            return None
        owner = self._grown(sorted(answer.holding(STAR)), rng)
        regions = None if owner is None else self._merged(owner, rng)
        if regions is None or min(map(len, grouped(regions).values())) < self.smallest:
            return None
        return self._lettered(regions), answer

    def _grown(self, stars: Sequence[Cell], rng: Random) -> dict[Cell, Cell] | None:
        """The star that owns each cell. Each has its own appetite, so that sizes differ."""
        grid, images = self.grid, self.images
        owner = {star: star for star in stars}
        spread = rng.uniform(1, 2 if self.exacting else 3.5) * 2**self.ease  # uneven is easier
        appetite = {star: rng.uniform(0.25, 1) ** spread for star in stars}
        size = dict.fromkeys(stars, 1)
        while len(owner) < len(grid.cells):
            bids: dict[tuple[Cell, Cell], float] = {}
            for cell, nears in self._around.items():
                for star in () if cell in owner else filter(None, map(owner.get, nears)):
                    hunger = appetite[star] if size[star] * self.stars > self.smallest else 10
                    hunger /= 1 + 1000 * (size[star] * self.stars > 0.8 * self._largest())
                    bids[cell, star] = bids.get((cell, star), hunger) * SNUGNESS
            while bids:
                ((cell, star),) = rng.choices(list(bids), list(bids.values()))
                claims = set(zip(images(cell), images(star), strict=True))
                if len(claims) == len(dict(claims)):  # a cell on an axis has only one owner
                    break
                del bids[cell, star]
            else:
                return None
            for cell, star in claims:
                owner[cell] = star
                size[star] += 1
        return owner

    def _merged(self, owner: Mapping[Cell, Cell], rng: Random) -> dict[Cell, Cell] | None:
        """Join neighbouring patches of one star each into regions with enough stars."""
        contacts = [(owner[one], owner[other]) for one, other in self.grid.edges]
        for _ in range(30):
            rng.shuffle(contacts)
            team = {star: frozenset([star]) for star in owner.values()}
            for one, other in contacts:
                if team[one] == team[other] or len(team[one] | team[other]) > self.stars:
                    continue
                joined = dict(team)
                for left, right in zip(self.images(one), self.images(other), strict=True):
                    both = joined[left] | joined[right]
                    joined.update(dict.fromkeys(both, both))
                if max(map(len, joined.values())) <= self.stars:
                    team = joined
            if min(map(len, team.values())) == self.stars:
                return {cell: min(team[owner[cell]]) for cell in self.grid.cells}
        return None

    def _lettered(self, regions: Mapping[Cell, object]) -> StarBattle:
        labels = {key: region_label(index) for index, key in enumerate(grouped(regions))}
        return self.blank().with_tokens({cell: labels[key] for cell, key in regions.items()})

    def _largest(self) -> float:
        return self.grid.width * (GIANT + max(0, self.ease)) if self.exacting else math.inf

    def flaw(self, puzzle: StarBattle, answer: Marks) -> str | None:
        if not self.exacting:
            return None
        sizes = [len(cells) for cells in puzzle.regions.values()]
        if max(sizes) > self._largest():
            return "one region dwarfed the rest"
        if sum(size <= 2 * self.stars for size in sizes) > 1 + len(sizes) * (
            TINY + max(0, self.ease) / 4
        ):
            return "too many regions were tiny"
        return None

    def finished(self, puzzle: StarBattle) -> StarBattle:
        return self._lettered(puzzle.tokens)

    def changes(self, puzzle: StarBattle, answer: Marks) -> Iterator[Change]:
        return self._single_moves(puzzle, answer.holding(STAR))

    def nudges(self, puzzle: StarBattle) -> Iterator[Change]:
        return self._single_moves(puzzle, ())

    def _single_moves(self, puzzle: StarBattle, fixed: Container[Cell]) -> Iterator[Change]:
        label = puzzle.tokens
        for cell, nears in self._around.items():
            if label[cell] == HOLE or cell in fixed or cell != min(self.images(cell)):
                continue
            beside = [label[near] for near in nears]
            for new, near in dict(zip(beside, nears, strict=True)).items():
                if new not in (label[cell], HOLE):
                    roughness = beside.count(label[cell]) - beside.count(new)
                    if move := self._move(puzzle, [cell], near, roughness):
                        yield move

    def _move(
        self, puzzle: StarBattle, cells: Sequence[Cell], host: Cell, blemish: float
    ) -> Change | None:
        """The cells join the region of `host`, and their images do likewise, if none splits."""
        label = puzzle.tokens
        hosts = [label[image] for image in self.images(host)]
        pairs = {pair for cell in cells for pair in zip(self.images(cell), hosts, strict=True)}
        moves = dict(sorted(pairs))
        if len(moves) < len(pairs) or not self._stays_whole(puzzle, moves):
            return None
        for old, leaving in grouped({cell: label[cell] for cell in moves}).items():
            left = len(puzzle.regions[old]) - len(leaving)
            if left == 0:
                return None
            if left < self.smallest:
                blemish = UNSIGHTLY
            blemish += 2 * (self.exacting and left <= 2 * self.stars)
        blemish += 4 * (len(puzzle.regions[label[host]]) + len(cells) > self._largest())

        def refutes(rival: Marks) -> bool:
            taken = [cell for cell in moves if rival.cells[cell] == STAR]
            return sorted(label[cell] for cell in taken) != sorted(moves[cell] for cell in taken)

        return Change(dict(moves.items()), refutes, blemish=blemish)

    def _stays_whole(self, puzzle: StarBattle, moves: Mapping[Cell, str]) -> bool:
        """Whether no region falls into more pieces than it has."""
        label = puzzle.tokens
        if len(moves) == 1:
            (cell,) = moves
            own = [near for near in self._around[cell] if label[near] == label[cell]]
            ring = (near for near in self.grid.touching(cell) if label[near] == label[cell])
            if len(own) < 2 or any(set(own).issubset(area) for area in areas(ring)):
                return True
        for name in {*moves.values(), *(label[cell] for cell in moves)}:
            before = puzzle.regions[name]
            after = {cell for cell in (*before, *moves) if moves.get(cell, name) == name}
            if (pieces := len(areas(after))) > 1 and pieces > len(areas(before)):
                return False
        return True

    def _carvings(self, puzzle: StarBattle, cell: Cell, stars: set[Cell]) -> Iterator[Change]:
        """Ways to hand any cell to each region nearby, with a corridor and what that cuts off."""
        label = puzzle.tokens
        home = puzzle.regions[label[cell]]
        paths, reached = [[cell]], {cell}
        served = {label[cell], HOLE}
        for path in paths:
            for near in self._around[path[-1]]:
                if label[near] not in served:
                    cut_off = [
                        lost
                        for area in areas(set(home).difference(path))
                        if stars.isdisjoint(area) and not stars.isdisjoint(set(home) - {cell})
                        if any(other in path for own in area for other in self._around[own])
                        for lost in area
                    ]
                    if move := self._move(puzzle, path + cut_off, near, len(path + cut_off)):
                        served.add(label[near])
                        yield move
                elif label[near] == label[cell] and near not in reached and near not in stars:
                    reached.add(near)
                    paths.append([*path, near])

    def reworked(
        self, puzzle: StarBattle, answer: Marks, cells: Sequence[Cell], rng: Random, plant: Planter
    ) -> tuple[StarBattle, Marks] | None:
        stars = answer.holding(STAR)
        moves = [
            move
            for cell in cells
            if cell not in stars
            for move in self._carvings(puzzle, cell, stars)
            if move.blemish != UNSIGHTLY
        ]
        best = min(moves, key=lambda move: move.blemish + 2 * rng.random(), default=None)
        return best and (self.applied(puzzle, best), answer)

    def loosened(self, puzzle: StarBattle) -> StarBattle:
        rows = {cell: region_label(cell[0]) for cell in self.grid.cells if cell not in puzzle.holes}
        return puzzle.with_tokens(rows)

    def corrected(self, puzzle: StarBattle, answer: Marks) -> StarBattle:
        """Hand stars on from regions with too many, towards regions with too few."""
        stars = answer.holding(STAR) - puzzle.holes
        for _ in range(len(stars) * len(puzzle.regions)):
            label = puzzle.tokens
            held = Counter(label[star] for star in stars)
            distance = self._distances(
                puzzle, [n for n in puzzle.regions if held[n] < puzzle.stars]
            )
            options = [
                (len(move.clues), distance[move.clues[star]], star, move)
                for star in sorted(stars)
                if held[label[star]] > puzzle.stars and label[star] in distance
                for move in self._carvings(puzzle, star, stars)
                if distance[move.clues[star]] < distance[label[star]]
            ]
            if not options:
                break
            puzzle = self.applied(puzzle, min(options, key=lambda option: option[:3])[-1])
        return puzzle

    def _distances(self, puzzle: StarBattle, names: list[str]) -> dict[str, int]:
        """How many borders lie between each region and the nearest of these."""
        distance = dict.fromkeys(names, 0)
        for name in names:
            for cell in puzzle.regions[name]:
                for other in map(puzzle.tokens.__getitem__, self._around[cell]):
                    if other != HOLE and other not in distance:
                        distance[other] = distance[name] + 1
                        names.append(other)
        return distance

    def respects(self, draft: StarBattle, puzzle: StarBattle) -> bool:
        return all(
            0 < len(areas(puzzle.regions.get(name, ()))) <= len(areas(cells))
            for name, cells in draft.regions.items()
        )

    def wording(self, place: str, old: str, new: str) -> str:
        return f"moved {place} from region {old} to region {new}"

    def kinds(self) -> tuple[str, ...]:
        return ("region",)
