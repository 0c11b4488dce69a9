"""Lazy cuts for cells that join across their sides: the fewest cells that wall a piece in."""

from collections.abc import Iterator

from ..model.bitboard import Bitboard, packed, places
from ..model.constraints import FALSE, TRUE, Connected
from ..model.grid import Grid
from .valuation import Flags, Valuation

SMALL_PIECE = 20  # cells; it surrounds too little to be worth a flood fill


class AreaCutter:
    """Finds cuts for one record. Each holds in every solution of the model."""

    def __init__(self, record: Connected, grid: Grid) -> None:
        self._board = Bitboard(grid)
        self._when = record.when
        self._held = self._board.listed(record.nodes, FALSE)
        self._flags = Flags(self._held)
        self._nodes = packed(map(FALSE.__ne__, self._held))
        self._roots = None if record.roots is None else self._board.listed(record.roots, FALSE)
        self._rootable = self._nodes & packed(map(FALSE.__ne__, self._roots or [FALSE]))
        # A cut is the hardest to evade if it is about cells that no solution has been without.
        self._sure = packed(map(TRUE.__eq__, self._held))
        self._steady = self._last = self._nodes

    def cuts(self, valuation: Valuation) -> list[list[int]]:
        """Clauses that the solution breaks; none exactly when it is connected."""
        if not valuation.holds_all(self._when):
            return []
        present = self._flags.holding(valuation)
        self._steady &= present
        if self._roots is None:
            cuts = [*self._joining(present)]
        else:
            rooted = packed(map(valuation.true.__contains__, self._roots)) & present
            cuts = [*self._rooting(present & ~self._board.flood(rooted, present), self._roots)]
        self._last = present
        unless = [-literal for literal in self._when]
        return [[*dict.fromkeys(cut), *unless] for cut in cuts]

    def _joining(self, present: int) -> Iterator[list[int]]:
        board = self._board
        pieces = [*board.pieces(present, present)]
        if len(pieces) < 2:
            return
        surest = self._sure or self._steady or present
        main = max((piece for piece in pieces if piece & surest), key=int.bit_count)
        # Either side may be empty in other solutions, so name a cell on each.
        anchor = self._witness(main)
        walls = {self._wall(piece, main): piece for piece in pieces if piece != main}
        shore = board.around(main) & self._nodes
        for beyond in board.pieces(present ^ main, self._nodes ^ shore):
            walls[board.around(beyond) & shore] = beyond & present
        for wall, inside in walls.items():
            yield [-anchor, -self._witness(inside), *map(self._held.__getitem__, places(wall))]

    def _rooting(self, adrift: int, roots: list[int]) -> Iterator[list[int]]:
        for piece in self._board.pieces(adrift, adrift):
            own = map(roots.__getitem__, places(piece & self._rootable))
            wall = map(self._held.__getitem__, places(self._wall(piece, self._rootable)))
            yield [-self._witness(piece), *own, *wall]

    def _wall(self, piece: int, goals: int) -> int:
        """The missing cells beside a piece, one of which is on every way from it to a goal."""
        board = self._board
        walled = board.around(piece) & self._nodes
        beyond = self._nodes ^ walled
        if piece.bit_count() > SMALL_PIECE:
            beyond = board.flood(goals & beyond, beyond)
        return (walled ^ piece) & (board.around(beyond) | goals)

    def _witness(self, cells: int) -> int:
        likeliest = cells & self._sure or cells & self._steady or cells & self._last or cells
        return self._held[likeliest.bit_length() - 1]
