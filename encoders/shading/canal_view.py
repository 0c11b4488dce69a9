"""Canal View: one connected canal, with numbers that count the shaded cells in sight."""

from .. import links
from ..parts import Cells, CluesAre, Connected, Genre, No2x2, Number, Sees, Shading


class CanalView(Genre):
    genre, display_name, inventor = "canal-view", "Canal View", "Prasanna Seshadri"
    gives = (Cells(Number(glyph="ring")),)
    finds = Shading(density=0.7)
    sheet = (
        CluesAre("."),
        Sees(
            "#", itself=False, sight="A number counts the shaded cells that run straight from it."
        ),
        No2x2("#"),
        Connected("#"),
    )
    link = links.Link(("canal",), (links.Cells(),), answer=(links.Shaded(),))
