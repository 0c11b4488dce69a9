"""Heyawake: shade cells in rooms, so that no unshaded line crosses two borders."""

from ..kit import Link
from ..parts import Apart, Connected, Genre, RoomNumbers, Rooms, Shading
from .laws import NUMBERED_ROOMS, ROOM_COUNT, SHADED, ShortSpans


class Heyawake(Genre):
    """Rooms need not be rectangles. A wall that ends inside a room is a border too."""

    genre, display_name, inventor = "heyawake", "Heyawake", "Nikoli"
    gives = Rooms(sizes=(2, 12), boxes=True), RoomNumbers()
    finds = Shading(density=0.7)
    sheet = (ROOM_COUNT, Apart("#"), ShortSpans(), Connected("."))
    link = Link(("heyawake", "heyawacky"), NUMBERED_ROOMS, answer=SHADED)
