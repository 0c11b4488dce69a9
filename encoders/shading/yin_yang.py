"""Yin-Yang: a black or a white circle in every cell, each colour in one piece."""

from itertools import pairwise

from .. import links
from ..parts import Cells, CluesAre, Connected, Encoding, Genre, Mark, No2x2, Objects
from ..parts.areas import no_checkerboard


class BothConnected(Connected):
    """With the other colour connected too, which forbids much that is quick to see."""

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        grid = encoding.grid
        no_checkerboard(encoding, self.name, self.token)
        if grid.squares:
            rim = (
                grid.rows[0]
                + grid.columns[-1][1:]
                + grid.rows[-1][-2::-1]
                + grid.columns[0][-2::-1]
            )
            changes = [
                encoding.model.differ(*pair)
                for pair in pairwise(encoding.holds(it, self.token) for it in rim)
            ]
            encoding.rule(self.name, rim).at_most(2, changes)


class YinYang(Genre):
    genre, display_name = "yin-yang", "Yin-Yang"
    gives = (
        Cells(
            Mark("w", "white circle", "○", glyph="ring"),
            Mark("b", "black circle", "●", glyph="disc"),
        ),
    )
    finds = Objects({"b": ("a black circle", "disc"), "w": ("a white circle", "ring")}, full=True)
    sheet = [
        law
        for colour in "wb"
        for law in (
            CluesAre(colour, colour, given="A given circle keeps its colour."),
            No2x2(colour, square="No 2x2 block has one colour."),
            {"w": Connected, "b": BothConnected}[colour](
                colour, connected="The circles of each colour form one connected area."
            ),
        )
    ]
    link = links.Link(
        ("yinyang",),
        (links.Cells(links.CIRCLES),),
        answer=(links.Entries({"1": "w", "2": "b"}, given={"w": "w", "b": "b"}.get),),
    )
