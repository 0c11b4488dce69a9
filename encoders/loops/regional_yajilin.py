"""Regional Yajilin: a loop and shaded cells, which the number in each room counts."""

from .. import links
from ..kit import Link
from ..parts import Count, Genre, RoomNumbers, Rooms, its_room
from ..parts.genre import Derived
from .shaded import OUTSIDE, ShadedLoop, ShadedOutside
from .signs import CornerNumber


class RegionalYajilin(Genre):
    genre, display_name, inventor = "regional-yajilin", "Regional Yajilin", "Naoki Inaba"
    gives = Rooms(sizes=(2, 5)), RoomNumbers(CornerNumber()), OUTSIDE
    finds = ShadedLoop("Shade some cells, and draw one loop through the centres of all the others.")
    sheet = (
        Count("#", its_room, number="A number counts the shaded cells in its room."),
        ShadedOutside().when("outside"),
    )
    usual_side = 8
    composer = Derived(".composer", "ImpatientComposer")
    link = Link(
        ("yajilin-regions", "yajirin-regions"),
        (links.Rooms(since=None), links.RoomNumbers()),
        answer=(links.Shaded(), links.Lines()),
        flags={"o": "outside"},
    )
