"""The codecs that a genre's `Link` stands for."""

from collections.abc import Iterable

from ...model.errors import unknown
from ...model.link import Link
from .board import Codec
from .codes import ARROW_NUMBER, CIRCLES, FOUR_CELL, NUMBER16
from .rooms import RoomNumbers, Rooms, Walls
from .settings import Bank, Count, Flags
from .slots import Cells
from .special import HITORI, TAPA, KakuroSums, Runs

_NAMED: dict[object, Codec] = {
    "four-cell": Cells(FOUR_CELL),
    "number16": Cells(NUMBER16),
    "arrow-number": Cells(ARROW_NUMBER),
    "hitori": Cells(HITORI),
    "tapa": Cells(TAPA),
    "circles": Cells(CIRCLES),
    "kakuro": KakuroSums(),
    "stars": Count("stars", 1, "the star count"),
    "grid-borders": Rooms("grid", ignore_inner_walls=True),
    "borders": Rooms(ignore_inner_walls=True),
    "room-numbers": RoomNumbers(),
    "walls": Walls(optional=True),
    "nonogram": Runs(),
}


def _codecs(parts: Iterable[object]) -> list[Codec]:
    for part in parts:
        if not isinstance(part, Codec) and part not in _NAMED:
            raise unknown("link encoding", str(part), map(str, _NAMED))
    return [part if isinstance(part, Codec) else _NAMED[part] for part in parts]


def address_codecs(link: Link) -> list[Codec]:
    return _codecs(link.body)


def file_codecs(link: Link) -> list[Codec]:
    """None at all if the genre has addresses only."""
    if not link.file and not link.answer:
        return []
    codecs = _codecs((*(link.file or link.body), *link.answer))
    if not any(isinstance(codec, Flags) for codec in codecs):
        codecs.insert(int(isinstance(codecs[0], Bank)), Flags())
    return codecs
