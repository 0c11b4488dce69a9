"""Recognising a pasted link, and passing it to the reader for its site."""

import re

from ..model.errors import PuzzleError, quoted
from ..model.rows import plain
from .detection import HOST, OPENING
from .draft import Parsed, Reading

_CLOSING = {"<": ">", "(": ")", "“": "”", "‘": "’"}
_HARMLESS = r"utm_\w+|[fg]\w*clid|lang|hl|title|name|level|difficulty|d|ref"
_VARIANT_SITES = ("sudokupad", "f-puzzles", "crackingthecryptic", "sudokumaker", "sigh.github.io")
_OTHER_RULES = (
    r"killer|jig|diag|wind|hyper|colou?r|anti|str8"
    r"|[a-z]{0,12}(?<!inde)(?<!asp)x(?=[./?])"  # Sudoku X, but no index.aspx
)


def _unwrapped(text: str) -> str:
    """A link without the brackets around it and the line breaks within it."""
    if " " in text and "pzprv3" not in text and "/v:" not in text:  # which may hold any words
        text = re.sub(r"(?<=\S) +(?:\(|[#–—-] ).*", "", text)  # a remark
    link = "".join(line.strip().removeprefix("> ") for line in plain(text).splitlines())
    found = None if link[:1].isalpha() else re.match(OPENING, link)
    if found and found[0]:
        opening = found[0][-1]
        link = link[found.end() :].partition(_CLOSING.get(opening, opening))[0]
    return link.replace("&amp;", "&")


def _percent_decoded(query: str) -> str:
    """Undo a mail program's escapes. A % is also a clue's prefix, so only sure cases are undone."""
    if "%" not in query:
        return query
    from urllib.parse import unquote

    if "/" not in query:
        return unquote(query)
    return re.sub("%(2[ABDEF]|3[AD])", lambda escape: unquote(escape[0]), query)


def _without_additions(query: str) -> str:
    """Drop what sites append to a link that they pass on, such as &utm_source=... or #top."""
    front, slash, body = query.rpartition("/")
    return front + slash + body.partition("&")[0].partition("#")[0]


def _read_cells(link: str, cells: re.Match[str], reading: Reading) -> Parsed:
    """The 81 cells that many sites keep in an address. Whatever else it says could be a rule."""
    from .bare import read_grid

    rest = link[: cells.start()] + link[cells.end() :]
    address = rest.rpartition("://")[2].partition("/")[2]
    settings = re.findall(r"[?&#]([\w-]+)=[^&#]", address)
    unread = [name for name in settings if not re.fullmatch(_HARMLESS, name)]
    if unread := unread or re.findall(_OTHER_RULES, address.lower()):
        raise PuzzleError(
            f"{quoted(unread[0])} in the link may change the rules: if it does not, paste just "
            "the 81 cells"
        )
    return read_grid(cells[0], reading)


def read_shortcut(text: str, reading: Reading) -> Parsed:
    """The .url file that Windows makes of a link that is dragged out of a browser."""
    links = re.findall(r"^URL=(.*)", text, re.MULTILINE)
    if len(links) != 1:
        raise PuzzleError("a shortcut must have one line that starts with URL=")
    return read_link(links[0], reading)


def read_link(text: str, reading: Reading) -> Parsed:
    link = _unwrapped(text)
    if (fragment := link.partition("#")[2]).startswith("puzzle="):
        from .share import read_fragment

        return read_fragment(fragment, reading)
    if fragment.startswith("draft="):
        raise PuzzleError("this address names a draft saved in the player: press Share there")
    page = link.partition("?")[0].partition("#")[0]
    query = link[len(page) + 1 :]
    if not query and not re.match(HOST, link, re.IGNORECASE):
        page, query = "", link
    host = page.lower().rpartition("://")[2].removeprefix("www.").partition("/")[0]
    cells = len(link) > 81 and re.search(r"(?<=[/=?#])[0-9._-]{81}(?=/?(?:[&?#]|\Z))", link)
    if cells and not re.search(r"/[0-9]+/[0-9]+/|[&#?]m=", link):
        return _read_cells(link, cells, reading)
    if any(site in host for site in _VARIANT_SITES) or (
        "q=" in query and re.search(r"(?:^|&)q=(?:\.|%2E)", query)
    ):
        from .variants.addresses import read_address

        return read_address(link, reading)
    if not query:
        raise PuzzleError(
            "the puzzle is not in this link, and puzzlesat never goes online: open it in a "
            "browser and paste the long address that it leads to, or the puzzle's text"
        )
    # A link may be handed on to Penpa+.
    if inner := "p=" in query and re.search(r"(?:^|[&#?])p=(https?(?::|%3A).*)", query):
        if inner[1].count("p=http"):
            raise PuzzleError("the link is wrapped more than once: paste the innermost address")
        return read_link(inner[1] if "/" in inner[1] else _percent_decoded(inner[1]), reading)
    if "p=" in query and re.search(r"(?:^|[&#?])p=", query):
        from .penpa import read_penpa

        return read_penpa(query, reading)
    if link[len(page) :].startswith("#"):
        from .tatham import read_web_link

        return read_web_link(page, query)
    if query.startswith("problem="):
        raise PuzzleError("Kanpen links are not read: open it in puzz.link and export it anew")

    query = re.sub(r"\A(?:\w+=[^&/]*&)+", "", query)
    if re.match("(v:[^/]*/)?pzprv3", query):
        from .pzprv3 import read_query as read_file_in_query

        return read_file_in_query(query)
    query = _percent_decoded(query)
    if "/" not in query and "=" in query:
        raise PuzzleError(
            f"{quoted(query)} names a puzzle on a server, and puzzlesat never goes online: "
            "paste its puzz.link address or its text instead"
        )
    from .puzzlink import read_query

    return read_query(_without_additions(query))
