"""What a genre is declared with: layers, the signs that they print, answer layers and laws."""

from .common import (
    Apart,
    CluesAre,
    Connected,
    Count,
    Givens,
    InEach,
    No2x2,
    NoTouch,
    Nowhere,
    Sees,
    beside,
    each_line,
    each_room,
    its_room,
    touching,
)
from .fillings import Digits, LatinSquare, Objects, Shading
from .genre import Genre
from .laws import ClueLaw, Law
from .layers import Cells, Corners
from .lines import Lines, Loop, Regions
from .options import Bank, Figures, Option
from .outskirts import Dots, Margins, Walls
from .rooms import RoomNumbers, Rooms
from .signs import ArrowNumber, Letter, Mark, Number, NumberList, Wall
from .views import Board, Encoding

__all__ = [
    "Apart", "ArrowNumber", "Bank", "Board", "Cells", "ClueLaw", "CluesAre", "Connected", "Corners",
    "Count", "Digits", "Dots", "Encoding", "Figures", "Genre", "Givens", "InEach", "LatinSquare",
    "Law", "Letter", "Lines", "Loop", "Margins", "Mark", "No2x2", "NoTouch", "Nowhere", "Number",
    "NumberList", "Objects", "Option", "Regions", "RoomNumbers", "Rooms", "Sees", "Shading", "Wall",
    "Walls", "beside", "each_line", "each_room", "its_room", "touching",
]  # fmt: skip
