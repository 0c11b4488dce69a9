"""Totally Rooked's simplest techniques: quantities, kinds, numerals and last covers."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial, reduce
from operator import and_

from ...companions.pencil import Grounds, Move, Trail, bits, union
from ...companions.phrases import amount, cell_list, clauses, listed
from ...companions.steps import EMPTY, Fact, Technique
from ...model.grid import Cell, cell_name
from .sight import Hop, Sight

TOO_FEW = Technique(
    "too few of a kind", 1, "The pieces beside a numeral are alike: count the list."
)
NUMERAL_MET = Technique("numeral met", 1, "This numeral has all that it may have.")
LAST_NEIGHBOURS = Technique("last neighbours", 1, "Count this numeral's free neighbours.")
LAST_COVER = Technique("last cover", 1, "See what can still reach this cell.")
LAST_PLACES = Technique("last places", 1, "See where the pieces still to be placed can stand.")
LAST_KIND = Technique("last kind", 1, "A piece stands here: see which it can be.")
KEEP_CLEAR = Technique("keep clear", 1, "A piece stands here, whichever it is.")
ONE_KIND = Technique("one kind", 1, "The pieces beside one wall are all alike.")


class Counting(Sight):
    @cached_property
    def _numerals(self) -> dict[Cell, tuple[int, int]]:
        """Each numeral, and the pieces that could stand beside it."""
        return {
            wall: (int(token), self.pencil.area(self.beside[wall]) & self.pieces)
            for wall, token in self.puzzle.walls.items()
            if token.isdecimal() and wall in self.beside
        }

    @cached_property
    def _hops_to(self) -> dict[Cell, list[Hop]]:
        hops: dict[Cell, list[Hop]] = {cell: [] for cell in self.at}
        for hop in self.hops:
            hops[hop.target].append(hop)
        return hops

    def moves(self, position: int) -> Iterator[Move]:
        if self._too_few & position:
            yield Move(TOO_FEW, self._too_few, self._tell_too_few)
        if struck := position & union(near for n, near in self._numerals.values() if not n):
            yield Move(NUMERAL_MET, struck, self._tell_zeros)
        yield from self._count_neighbours(position)
        yield from self._occupied(position)
        yield from self._last_places(position)
        yield from self._last_covers(position)

    def outcome(self, facts: Sequence[Fact], position: int) -> tuple[str, int]:
        pencil = self.pencil
        occupied = {fact.cells for fact in facts if fact.is_elimination and fact.token == EMPTY}
        barred = [fact for fact in facts if fact.is_elimination and fact.cells not in occupied]
        told = [self.tutor.state(rest)] if (rest := [f for f in facts if f not in barred]) else []
        places: dict[str, list[str]] = {}
        mask = union(map(pencil.struck_by, barred))
        for token in pencil.held(mask):
            cells = cell_list(pencil.cells(mask & pencil.plane[token]), "or")
            places.setdefault(cells, []).append(self.name(token))
        told += [f"no {listed(names, 'or')} stands at {at}" for at, names in places.items()]
        return clauses(told), 0

    def _about(self, wall: Cell, reason: str, needs: int, *rules: str) -> Grounds:
        subject = self.tutor.clues[wall].text
        focus = wall, *self.beside[wall]
        return Grounds(f"{subject} {reason}", needs, ("numeral", *rules), (wall,), subject, focus)

    @cached_property
    def _too_few(self) -> int:
        """The pieces beside a numeral that wants more of their kind than there are."""
        return union(
            near & self.pencil.plane[token]
            for wanted, near in self._numerals.values()
            for token, quantity in self.quantities.items()
            if quantity < wanted
        )

    def _tell_too_few(self, trail: Trail, struck: int) -> Grounds:
        reasons, outcomes, walls = [], [], []
        for wanted in sorted({wanted for wanted, _ in self._numerals.values()}):
            if scarce := [token for token, most in self.quantities.items() if most < wanted]:
                walls += [wall for wall, (n, _) in self._numerals.items() if n == wanted]
                reasons += [amount(wanted, self.name(token)) for token in scarce]
                kinds = [f"{self.name(t)}s" for t in self.puzzle.pieces if t not in scarce]
                outcomes.append(f"each {wanted} takes {listed(kinds, 'or')}")
        reason = f"the pieces beside a wall are alike, and there are not {listed(reasons, 'or')}"
        rules, where = ("numeral", "kind", "quantity"), "the numerals and the list of pieces"
        focus = [cell for wall in walls for cell in (wall, *self.beside[wall])]
        return Grounds(reason, 0, rules, tuple(walls), where, focus, -1, clauses(outcomes))

    def _tell_zeros(self, trail: Trail, struck: int) -> Grounds:
        walls = tuple(wall for wall, (n, near) in self._numerals.items() if not n and near & struck)
        where = f"the 0{'s' * (len(walls) > 1)} at {cell_list(walls)}"
        focus = [cell for wall in walls for cell in (wall, *self.beside[wall])]
        return Grounds(f"no piece stands beside {where}", 0, ("numeral",), walls, where, focus)

    def _count_neighbours(self, position: int) -> Iterator[Move]:
        pencil = self.pencil
        occupied = pencil.touched(self.empty & ~position)
        for wall, (wanted, near) in self._numerals.items():
            free = pencil.touched(near & position)
            held = pencil.touched(near) & occupied
            if held.bit_count() > wanted or (held.bit_count() == wanted and free != held):
                struck = near & ~pencil.spread(held) if held.bit_count() == wanted else 0
                yield Move(NUMERAL_MET, struck, partial(self._tell_met, wall, held))
            elif free.bit_count() < wanted or (free.bit_count() == wanted and free != held):
                struck = pencil.spread(free) & self.empty if free.bit_count() == wanted else 0
                yield Move(LAST_NEIGHBOURS, struck, partial(self._tell_free, wall, free))

    def _tell_met(self, wall: Cell, held: int, trail: Trail, struck: int) -> Grounds:
        cells = cell_list(self.pencil.cells(held))
        reason = f"is met by {cells}" if struck else f"has too many pieces, at {cells}"
        needs = self.pencil.spread(held) & self.empty
        return self._about(wall, reason, needs)

    def _tell_free(self, wall: Cell, free: int, trail: Trail, struck: int) -> Grounds:
        needs = self._numerals[wall][1] & ~self.pencil.spread(free)
        cells = f"only {cell_list(self.pencil.cells(free))}" if free else "no cell"
        return self._about(wall, f"has room at {cells}{self.aside(trail, needs)}", needs)

    def _occupied(self, position: int) -> Iterator[Move]:
        """Cells that hold a piece whose kind is not yet written in."""
        pencil = self.pencil
        for cell in pencil.cells(pencil.touched(self.empty & ~position) & position):
            left = position & self.at[cell]
            tell = partial(self._tell_occupied, cell, left)
            if left.bit_count() == 1:
                yield Move(LAST_KIND, pencil.unwritten[cell], partial(self._tell_last_kind, cell))
                continue
            if struck := reduce(and_, map(self.attacks.__getitem__, bits(left)), position):
                yield Move(KEEP_CLEAR, struck, partial(tell, "which attacks {}", "peace"))
            others = self.pieces & ~union(pencil.plane[token] for token in pencil.held(left))
            for wall in self.walls_at[cell]:
                if struck := pencil.area(self.beside[wall]) & others & position:
                    alike = f"and the pieces beside the wall {cell_name(wall)} are alike"
                    yield Move(ONE_KIND, struck, partial(tell, alike, "kind"))

    def _tell_last_kind(self, cell: Cell, trail: Trail, struck: int) -> Grounds:
        reason = f"{cell_name(cell)} is occupied and has one kind left"
        return Grounds(reason, self.pencil.bit(cell, EMPTY))

    def _tell_occupied(
        self, cell: Cell, left: int, effect: str, rule: str, trail: Trail, struck: int
    ) -> Grounds:
        needs = self.pencil.options[cell] ^ left
        kinds = self.tutor.choice(self.pencil.held(left)) + self.aside(trail, needs)
        effect = effect.format(cell_list(self.pencil.cells(struck)))
        return Grounds(f"{cell_name(cell)} holds {kinds}, {effect}", needs, (rule,), focus=[cell])

    def _last_places(self, position: int) -> Iterator[Move]:
        for token, quantity in self.quantities.items():
            places = position & self.pencil.plane[token]
            if (count := places.bit_count()) <= quantity:
                struck = union(map(self.pencil.writing, bits(places))) * (count == quantity)
                if count < quantity or struck & position:
                    yield Move(LAST_PLACES, struck, partial(self._tell_places, token, places))

    def _tell_places(self, token: str, places: int, trail: Trail, struck: int) -> Grounds:
        needs, name = self.pencil.plane[token] ^ places, self.name(token)
        cells = f"only {cell_list(self.pencil.cells(places))}" if places else "no cell"
        reason = f"the list has {amount(self.quantities[token], name)}, and {cells} can take one"
        where = f"the places left for a {name}"
        return Grounds(reason + self.aside(trail, needs), needs, ("quantity",), where=where)

    def _covers(self, cell: Cell, position: int) -> tuple[int, int]:
        """The pieces that could occupy or attack a cell, and what rules the others out."""
        ways = self.at[cell] | self.attackers[cell]
        left, needs = ways & position, ways & ~position
        for hop in self._hops_to[cell]:
            if not hop.hopper & position:
                needs |= hop.hopper
            elif (
                blocked := self.pencil.spread(self.pencil.touched(hop.clear))
                & self.empty
                & ~position
            ):
                needs |= blocked
            elif hop.screen and not position & (screens := self.at[self.pencil.cell(hop.screen)]):
                needs |= screens
            else:
                left |= hop.hopper
        return left, needs

    def _bare(self, position: int) -> list[Cell]:
        standing = self.standing(position)
        lit = union(self.attacks[bit] for bit in bits(standing)) | standing
        return self.pencil.cells(self.pencil.all_unwritten ^ self.pencil.touched(lit))

    def _last_covers(self, position: int) -> Iterator[Move]:
        pencil = self.pencil
        for cell in self._bare(position):
            # Most cells can hold a piece and be attacked too, which is quick to see.
            if position & self.at[cell] and position & self.attackers[cell]:
                continue
            left, needs = self._covers(cell, position)
            options = pencil.options[pencil.cell(left)] if left else 0
            if not left or (not left & ~options and position & options != left):
                yield Move(
                    LAST_COVER, options ^ left, partial(self._tell_cover, cell, left, needs, "")
                )

    def _tell_cover(
        self, cell: Cell, left: int, needs: int, effect: str, trail: Trail, struck: int
    ) -> Grounds:
        name, inside = cell_name(cell), left & self.at[cell]
        if not left:
            reason = f"nothing can occupy or attack {name}"
        elif left == inside:
            reason = f"nothing can attack {name}"
        else:
            reason = f"{name} can be covered only by {self.some(left)}"
        reason += self.aside(trail, needs & ~self.at[cell] if left and left == inside else needs)
        rules = ("cover", "peace", "quantity") if effect else ("cover",)
        return Grounds(reason + effect, needs, rules, focus=[cell])
