"""OpenSudoku's XML files, which list grids of 81 digits."""

import re
from html import unescape

from ..model.errors import PuzzleError


def games(text: str) -> list[str]:
    """Each game as a line of digits."""
    # No XML parser is needed for this, and so none can be made to expand entities.
    text = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", text)
    found = []
    for number, game in enumerate(re.findall(r"<game\b[^<>]*", text), 1):
        data = re.search(r"""\bdata\s*=\s*["']([^"']*)""", game)
        found.append(_digits(unescape(data[1]) if data else "", number))
    if not found:
        raise PuzzleError("the OpenSudoku file holds no games")
    return found


def _digits(data: str, number: int) -> str:
    """An exported game lists each cell as value|notes|editable, and only fixed cells are clues."""
    if data.startswith("version:"):
        fields = re.sub(r"\Aversion: *[0-9]+\s*", "", data).split("|")
        cells = zip(fields[0:243:3], fields[2:243:3], strict=False)
        data = "".join(value if editable == "0" else "0" for value, editable in cells)
    data = "".join(data.split())
    if not re.fullmatch("[0-9.]{81}", data):
        raise PuzzleError(f"game {number} does not hold 81 digits")
    return data
