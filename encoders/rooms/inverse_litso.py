"""Inverse LITSO: one tetromino in each region stays unshaded, and the rest is one wall."""

from .. import links
from ..parts import Connected, Genre, No2x2, Rooms, Shading
from .laws import SHADED
from .lits import TETROMINOES, Tetrominoes


class Hollows(Tetrominoes):
    token, shapes = ".", TETROMINOES | {"O": "##/##"}
    says = Tetrominoes.says | {
        "tetromino": "In every region, four connected cells are unshaded, and no others."
    }


class InverseLitso(Genre):
    """`grid` holds the regions' labels. No tetromino crosses a wall."""

    genre, display_name = "inverse-litso", "Inverse LITSO"
    aliases = ("invlitso",)
    gives = (Rooms("grid", sizes=(10, 13)),)
    finds = Shading()
    sheet = Hollows(), No2x2("#"), Connected("#")
    usual_side = 6
    link = links.Link(
        ("invlitso",),
        (links.Formerly("d", links.RoomLabels("grid"), links.Rooms("grid")),),
        answer=SHADED,
    )
