"""Koburin: a loop and shaded cells, with numbers that count the shaded cells beside them."""

from .. import links
from ..kit import Link
from ..parts import Cells, Count, Genre, Number, Option, beside, touching
from .shaded import OUTSIDE, ShadedLoop, ShadedOutside


class Koburin(Genre):
    genre, display_name, inventor = "koburin", "Koburin", "Nikoli"
    gives = (
        Cells(Number(4, blocks=True, fill="grey", density=0.12, apart=True)),
        Option("diagonal", "numbers count diagonal neighbours too"),
        OUTSIDE,
    )
    finds = ShadedLoop(
        "Shade some empty cells, and draw one loop through the centres of all the other empty ones."
    )
    sheet = (
        Count("#", beside, number="A number counts the shaded cells that share a side with it.")
        .when("diagonal", False),
        Count("#", touching, diagonal="A number counts the shaded cells among the eight round it.")
        .when("diagonal"),
        ShadedOutside().when("outside"),
    )  # fmt: skip
    link = Link(
        ("koburin",),
        (links.Cells(links.FOUR_CELL),),
        harmless_flags="b",
        answer=(links.Shaded(), links.Lines()),
        flags={"o": "outside", "m": "diagonal"},
    )
