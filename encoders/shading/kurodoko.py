"""Kurodoko: numbers that count the unshaded cells in sight."""

from .. import links
from ..kit import Companion
from ..parts import Apart, Cells, CluesAre, Connected, Genre, Number, Sees, Shading


class Kurodoko(Genre):
    genre, display_name, inventor = "kurodoko", "Kurodoko", "Nikoli"
    aliases = ("kuromasu", "range")
    gives = (Cells(Number(zero=False, glyph="ring")),)
    finds = Shading(density=0.8)
    sheet = CluesAre("."), Sees("."), Apart("#"), Connected(".")
    usual_side, usual_symmetry = 9, "180"
    tatham = Companion("..tatham", "RANGE")
    link = links.Link(("kurodoko",), (links.Cells(),), answer=(links.Shaded(),))
