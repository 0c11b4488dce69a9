"""Minesweeper: find the mines that the numbers count."""

from .. import links
from ..parts import Cells, CluesAre, Count, Genre, Number, Objects, touching


class Minesweeper(Genre):
    genre, display_name = "minesweeper", "Minesweeper"
    aliases = ("mines",)
    gives = (Cells(Number(8)),)
    finds = Objects({"*": ("a mine", "mine")}, density=0.3)
    sheet = (
        Count("*", touching, number="A number counts the mines in the eight cells round it."),
        CluesAre(".", clue="No mine lies under a number."),
    )
    usual_side = 8
    link = links.Link(("mines",), (links.Cells(),), answer=(links.Shaded("*"),))
