"""Totally Rooked's harder techniques: what all the ways to do one thing share."""

from collections.abc import Iterable, Iterator
from functools import partial, reduce
from itertools import combinations
from operator import and_

from ...companions.pencil import Grounds, Move, Supposition, Trail, bits, union
from ...companions.phrases import amount, cell_list, listed
from ...companions.steps import Technique
from ...model.grid import Cell, cell_name
from .counting import Counting

NUMERAL_WAYS = Technique("ways to meet a numeral", 2, "See what all the ways to meet it share.")
SPOKEN_FOR = Technique("spoken for", 2, "The last piece of a kind is needed here.")
COVER_WAYS = Technique("ways to cover a cell", 3, "See what all the ways to cover it share.")
PIECE_WAYS = Technique("ways to place a piece", 3, "See what all its places share.")
MOST_WAYS = 6


def _naming(grounds: Grounds, pieces: int) -> Grounds:
    """For a reason that lists these pieces, so that they are not listed again."""
    if pieces.bit_count() < 3:
        return grounds
    return grounds._replace(said=pieces, outcome="rule these out")


class RookedLogician(Counting):
    def harder_moves(self, position: int) -> Iterator[Move]:
        """Those that settle a cell come first."""
        for technique in self._numeral_ways, self._spoken_for, self._shared_clashes:
            moves = [move for move in technique(position) if move.struck & position]
            yield from sorted(moves, key=lambda move: -self._gain(position, move))

    def suppositions(self, position: int) -> Iterator[Iterable[Supposition]]:
        """A numeral's kind and an occupied cell come before any single piece."""
        pencil, broad = self.pencil, []
        for wall, (_, near) in self._numerals.items():
            if len(kinds := pencil.held(near & position)) > 1:
                for token in kinds:
                    words = f"{self.tutor.clues[wall].text} takes {self.name(token)}s"
                    own = near & pencil.plane[token]
                    broad.append(Supposition(near ^ own, own, words, ("kind",)))
        for bit in bits(position & self.empty):
            cell = pencil.cell(bit)
            if (position & self.at[cell]).bit_count() > 1:
                broad.append(Supposition(bit, self.at[cell], f"{cell_name(cell)} is occupied"))
        yield broad
        yield from super().suppositions(position)

    def _gain(self, position: int, move: Move) -> int:
        settled = (position ^ self._after(position, move.struck)) & self.pencil.all_unwritten
        return 10 * settled.bit_count() + (position & move.struck).bit_count()

    def _clashes(self, piece: int) -> int:
        return self.attacks[piece] | self.attackers[self.pencil.cell(piece)]

    def _numeral_ways(self, position: int) -> Iterator[Move]:
        pencil, standing = self.pencil, self.standing(position)
        for wall, (wanted, near) in self._numerals.items():
            held = pencil.touched(near) & pencil.touched(self.empty & ~position)
            if not wanted or not pencil.touched(near & position) & position:
                continue
            struck, used, needs = position, 0, near & ~position | pencil.spread(held) & self.empty
            for token in pencil.held(near & position):
                elsewhere = standing & pencil.plane[token] & ~near
                spare = self.quantities.get(token, wanted + elsewhere.bit_count())
                spare -= elsewhere.bit_count()
                if spare < wanted:
                    needs |= self.written(elsewhere)
                    continue
                for pieces in combinations(bits(near & position & pencil.plane[token]), wanted):
                    way, clashes = sum(pieces), union(map(self._clashes, pieces))
                    if not way & clashes and not held & ~pencil.touched(way):
                        used |= way
                        struck &= clashes | near ^ way | pencil.spread(pencil.touched(way)) ^ way
            yield Move(NUMERAL_WAYS, struck, partial(self._tell_ways, wall, used, position, needs))

    def _tell_ways(
        self, wall: Cell, used: int, position: int, needs: int, trail: Trail, struck: int
    ) -> Grounds:
        pencil, (wanted, near) = self.pencil, self._numerals[wall]
        kinds = listed((amount(wanted, self.name(token)) for token in pencil.held(used)), "or")
        cells = pencil.cells(used)
        places = f"{'at' if len(cells) == wanted else 'among'} {cell_list(cells)}"
        reason = f"takes {kinds} {places}{self.aside(trail, needs & near)}"
        if near & position & ~used:
            reason += ", since no other set of like pieces fits there in peace"
        if outside := struck & self.pieces & ~near:
            them = "it" if wanted == 1 else "one of them"
            reason += f". In each case, {self.some(outside)} would attack {them} or be attacked"
        grounds = self._about(wall, reason, needs, "kind", "peace", "quantity")
        return _naming(grounds, outside)

    def _last_of_their_kind(self, position: int) -> Iterator[tuple[str, int]]:
        """Each kind with one piece left to place, and those of it that stand."""
        for token, quantity in self.quantities.items():
            used = self.standing(position) & self.pencil.plane[token]
            if used.bit_count() == quantity - 1:
                yield token, used

    def _spoken_for(self, position: int) -> Iterator[Move]:
        for token, used in self._last_of_their_kind(position):
            plane, effect = self.pencil.plane[token], f". That takes the last {self.name(token)}"
            for cell in self._bare(position):
                left, needs = self._covers(cell, position)
                if not left & (~plane | used):
                    tell = partial(self._tell_cover, cell, left, needs | self.written(used), effect)
                    yield Move(SPOKEN_FOR, plane & ~left & ~used, tell)

    def _shared_clashes(self, position: int) -> Iterator[Move]:
        """A piece that clashes with each way to cover a cell, or to place a listed piece."""
        pencil = self.pencil

        def shared(ways: int) -> int:
            if ways.bit_count() > MOST_WAYS:
                return 0
            rivals = (self._clashes(way) | self.at[pencil.cell(way)] ^ way for way in bits(ways))
            return reduce(and_, rivals, position)

        for cell in self._bare(position):
            left, needs = self._covers(cell, position)
            yield Move(COVER_WAYS, shared(left), partial(self._tell_blocking, cell, left, needs))
        for token, used in self._last_of_their_kind(position):
            places = position & pencil.plane[token] ^ used
            yield Move(PIECE_WAYS, shared(places), partial(self._tell_last, token, places, used))

    def _tell_blocking(
        self, cell: Cell, left: int, needs: int, trail: Trail, struck: int
    ) -> Grounds:
        effect = f". Each of these clashes with {self.some(struck)}"
        return _naming(self._tell_cover(cell, left, needs, effect, trail, struck), struck)

    def _tell_last(self, token: str, places: int, used: int, trail: Trail, struck: int) -> Grounds:
        gone, name = self.pencil.plane[token] ^ places ^ used, self.name(token)
        cells = self.pencil.cells(places)
        reason = (
            f"the last {name} goes at {cell_list(cells, 'or')}{self.aside(trail, gone)}. "
            f"At each it would clash with {self.some(struck)}"
        )
        where = f"the places left for a {name}"
        needs, rules = gone | self.written(used), ("quantity", "peace")
        return _naming(Grounds(reason, needs, rules, (), where, cells), struck)
