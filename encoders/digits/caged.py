"""Killer Sudoku, KenKen and Futoshiki: Latin squares that are known by one type of listed clue."""

from ..kit import Companion
from ..parts import Cells, Givens, LatinSquare, Number
from ..variants.genre import ClueList, Listed, VariantGenre
from .sudoku import Sudoku


class KillerSudoku(Sudoku):
    """`clues` may also list [any other type](../variant-sudoku.md)."""

    genre, display_name, penpa_tag = "killer-sudoku", "Killer Sudoku", "killer"
    aliases = ("killer",)
    sheet = Givens(), Listed("cage")
    max_side, usual_symmetry = 16, "none"
    usual_types, is_tiled = ("cage",), True
    tatham = Companion(".games", "SOLO_KILLER")
    impossibility = Sudoku.impossibility


class KenKen(VariantGenre):
    """A cage's `by` is add (the default), subtract, multiply or divide, or `+ - x /`."""

    genre, display_name = "kenken", "KenKen"
    aliases = ("calcudoku", "keen", "mathdoku")
    gives = Cells(Number(zero=False)), ClueList()
    finds = LatinSquare()
    sheet = Givens(), Listed("operation")
    max_side, usual_side = 16, 6
    usual_types, is_tiled = ("operation",), True
    tatham = Companion(".games", "KEEN")


class Futoshiki(VariantGenre):
    """A sign lists the larger cell first."""

    genre, display_name = "futoshiki", "Futoshiki"
    aliases = ("unequal",)
    gives = Cells(Number(zero=False)), ClueList()
    finds = LatinSquare()
    sheet = Givens(), Listed("greater-than")
    max_side, usual_side = 16, 6
    usual_types = ("greater-than",)
    tatham = Companion(".games", "UNEQUAL")
