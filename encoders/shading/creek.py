"""Creek: numbers on the corners count the shaded cells round them."""

from .. import links
from ..parts import Cells, Connected, Corners, Count, Genre, Number, Shading


class Creek(Genre):
    genre, display_name, inventor = "creek", "Creek", "Nikoli"
    gives = Cells(), Corners(Number(4, glyph="ring"))
    finds = Shading()
    sheet = (
        Count("#", on="corners", number="A number counts the shaded cells that it touches."),
        Connected("."),
    )
    usual_side = 8
    link = links.Link(
        ("creek",),
        (links.Formerly("d", links.Corners(links.SINGLES), links.Corners(links.FOUR_CELL)),),
        answer=(links.Shaded(),),
    )
