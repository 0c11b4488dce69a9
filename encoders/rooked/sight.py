"""What a player of Totally Rooked sees without thought: attacks, spent pieces and walls' kinds."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ...companions.logician import Logician
from ...companions.pencil import Move, Pencil, Trail, bits, causes, plainly, union
from ...companions.phrases import cell_list, listed
from ...companions.steps import EMPTY
from ...companions.tutor import BOOKKEEPING, Tutor
from ...model.grid import Cell, cell_name, sides
from .genre import TotallyRooked

ATTACKED = "be attacked"
SPENT = "be one too many"
MOST_NAMED = 3  # cells, when saying why pieces cannot stand


class Hop(NamedTuple):
    """An attack that holds only with an obstacle in one place and none in others."""

    hopper: int
    target: Cell
    clear: int  # the pieces that must be absent
    screen: int  # the obstacle's "empty" bit, or 0 for a wall


class Sight(Logician):
    def __init__(self, tutor: Tutor, puzzle: TotallyRooked) -> None:
        super().__init__(tutor, pencil := Pencil(puzzle.open, (*puzzle.pieces, EMPTY)))
        self.puzzle = puzzle
        self.empty = pencil.plane[EMPTY]
        self.pieces = pencil.all_options ^ self.empty
        self.at = {cell: options & self.pieces for cell, options in pencil.options.items()}
        self.quantities = {piece.letter: n for piece, n in puzzle.stock.items() if n is not None}
        beside = {wall: sorted(filter(self.at.__contains__, sides(wall))) for wall in puzzle.walls}
        self.beside = {wall: cells for wall, cells in beside.items() if cells}
        self.walls_at = {cell: [w for w in sides(cell) if w in beside] for cell in puzzle.open}
        # A piece never blocks a rider, which would be attacking it.
        self.attacks: dict[int, int] = {}  # the pieces on the cells that a piece attacks
        self.attackers = dict.fromkeys(puzzle.open, 0)
        self.hops: list[Hop] = []
        for cell in puzzle.open:
            for token, piece in puzzle.pieces.items():
                bit = pencil.bit(cell, token)
                targets = puzzle.attacked(cell, piece._replace(hops=(), shots=()), ())
                self.attacks[bit] = union(self.at[target] for target in targets)
                for target in targets:
                    self.attackers[target] |= bit
                for step in piece.hops + piece.shots:
                    self.hops += self._hops(bit, puzzle.grid.ray(cell, step), step in piece.shots)

    def _hops(self, hopper: int, ray: list[Cell], flies_on: bool) -> Iterator[Hop]:
        for screen, target in combinations(range(len(ray)), 2):
            clear = ray[:screen] + ray[screen + 1 : target]
            is_open = all(cell in self.at for cell in (*clear, ray[target]))
            if is_open and (flies_on or target == screen + 1):
                obstacle = self.pencil.options.get(ray[screen], 0) & self.empty
                yield Hop(hopper, ray[target], union(self.at[cell] for cell in clear), obstacle)

    def name(self, token: str) -> str:
        return self.puzzle.pieces[token].name

    def standing(self, position: int) -> int:
        """The pieces that are written in."""
        return position & self.pieces & self.pencil.spread(self.pencil.all_unwritten & ~position)

    def written(self, pieces: int) -> int:
        """What a move needs, to say that these pieces stand."""
        return self.pencil.touched(pieces)

    def sight(self, position: int, fresh: int) -> Iterator[Move]:
        pencil, standing = self.pencil, self.standing(position)
        placed = list(bits(standing & pencil.spread(fresh & pencil.all_unwritten)))
        for bit in placed:
            yield Move(
                BOOKKEEPING, self.attacks[bit], plainly(ATTACKED, self.written(bit), "peace")
            )
        for token, quantity in self.quantities.items():
            used = standing & pencil.plane[token]
            if used.bit_count() >= quantity:
                grounds = plainly(SPENT, self.written(used), "quantity")
                yield Move(BOOKKEEPING, pencil.plane[token] ^ used, grounds)
        for bit in bits(fresh & self.empty):
            cell = pencil.cell(bit)
            grounds = plainly(f"attack {cell_name(cell)}", bit, "peace")
            yield Move(BOOKKEEPING, self.attackers[cell], grounds)
        for bit in placed:
            for wall in self.walls_at[pencil.cell(bit)]:
                others = pencil.area(self.beside[wall]) & self.pieces
                others &= ~pencil.plane[pencil.token(bit)]
                fault = f"mix kinds at the wall {cell_name(wall)}"
                yield Move(BOOKKEEPING, others, plainly(fault, self.written(bit), "kind"))
        for hop in self.hops:
            if hop.hopper & position and not position & (hop.clear | hop.screen):
                needs, victim = hop.clear | hop.screen, pencil.bit(hop.target, EMPTY)
                if hop.hopper & standing:
                    grounds = plainly(ATTACKED, needs | self.written(hop.hopper), "peace")
                    yield Move(BOOKKEEPING, self.at[hop.target], grounds)
                elif not victim & position:
                    fault = f"attack {cell_name(hop.target)}"
                    yield Move(BOOKKEEPING, hop.hopper, plainly(fault, needs | victim, "peace"))

    def chores(self, position: int, is_last: bool) -> Iterator[Move]:
        """Empty cells are written in last, all at once, so that no step is kept just for one."""
        pencil, standing = self.pencil, self.standing(position)
        vacant = pencil.all_unwritten & ~pencil.touched(position & self.pieces)
        if not is_last or not vacant & position:
            return
        attacked = pencil.touched(union(self.attacks[bit] for bit in bits(standing)))
        needs = self.written(standing) | pencil.spread(vacant & ~attacked) & self.pieces
        grounds = plainly("no other piece can be placed", needs, "peace")
        yield Move(BOOKKEEPING, vacant | pencil.spread(vacant) & self.pieces, grounds)

    def some(self, pieces: int) -> str:
        """ "a rook at r1c2 or r1c4, or a queen or a knight at r2c2"."""
        pencil = self.pencil
        places: dict[str, list[Cell]] = {}
        for cell in pencil.cells(pieces):
            kinds = pencil.held(pieces & self.at[cell])
            is_any = len(kinds) == len(self.puzzle.pieces)
            places.setdefault("a piece" if is_any else self.tutor.choice(kinds), []).append(cell)
        return ", or ".join(f"{kind} at {cell_list(at, 'or')}" for kind, at in places.items())

    def leftover(self, trail: Trail, gone: int) -> str:
        """Why these pieces cannot stand, unless their cells are lit or the marks say so."""
        faults: dict[str, int] = {}
        for move, share in causes(trail, gone & self.pieces):
            if move.technique is BOOKKEEPING:
                fault = move.grounds(trail, share).reason
                if fault not in ("", ATTACKED):
                    faults[fault] = faults.get(fault, 0) | share
        spent = self.pencil.held(faults.pop(SPENT, 0))
        told = [f"{self.some(pieces)} would {fault}" for fault, pieces in faults.items()]
        if len(self.pencil.cells(union(faults.values()))) > MOST_NAMED:
            places: dict[str, list[str]] = {}
            for verb, _, place in (fault.rpartition(" ") for fault in sorted(faults)):
                places.setdefault(verb, []).append(place)
            harms = ", or ".join(f"{verb} {listed(at, 'or')}" for verb, at in places.items())
            told = [f"other pieces would {harms}"]
        if spent:
            told.append(f"no {listed(map(self.name, spent), 'or')} is left")
        return "; ".join(told)

    def aside(self, trail: Trail, gone: int) -> str:
        remark = self.leftover(trail, gone)
        return f" ({remark})" if remark else ""

    def nothing_fits(self, trail: Trail, options: int) -> str:
        place = cell_list(self.pencil.cells(options))
        return f"{place} needs a piece and can take none{self.aside(trail, options)}"
