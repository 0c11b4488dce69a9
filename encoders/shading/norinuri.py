"""Norinuri: numbered islands, divided by dominoes."""

from .. import links
from ..parts import Cells, Genre, Number, Shading
from ..parts.areas import Dominoes
from .islands import Islands


class Norinuri(Genre):
    genre, display_name, inventor = "norinuri", "Norinuri", "Nikoli"
    gives = (Cells(Number(zero=False, fixes=".", density=0.14, apart=True)),)
    finds = Shading(density=0.6)
    sheet = Islands("."), Dominoes("#")
    usual_side = 8
    link = links.Link(("norinuri",), (links.Cells(),), answer=(links.Shaded(),))
