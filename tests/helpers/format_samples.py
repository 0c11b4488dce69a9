"""Small puzzles, made for these tests, in every format that is read."""

import base64
import json
import zlib

from puzzlesat.encoders.registry import find_genre
from puzzlesat.formats.draft import Reading
from puzzlesat.formats.reading import parse

SITE = "https://puzz.link/p?"


def puzzle(genre, **keys):
    """A puzzle whose grids are written on one line, with a semicolon after each row."""
    for key in {"grid", "regions"} & keys.keys():
        keys[key] = [row.split() for row in keys[key].split("; ")]
    return find_genre(genre)(keys)


def read(text, genre=None, stars=None):
    return parse(text, Reading(genre, stars))


AKARI = puzzle("akari", grid="# 0 . .; 2 1 . .")
YAJILIN = puzzle("yajilin", grid="?> . x 1^; . 20< x .")
STARS = puzzle("star-battle", grid="a a b b; a a b b; c c d d; c c d d")

# What follows the site's address, and the puzzle that it means.
LINKS = {
    "akari/4/2/.a2b": AKARI,
    "yajilin/4/2/4.a0.11a8140.a": YAJILIN,
    "starbattle/4/4/1/94g1s0": STARS,
    "sudoku/4/4/1j2j3j4": puzzle("sudoku", grid="1 . . .; . 2 . .; . . 3 .; . . . 4"),
    "slither/3/2/d.a": puzzle("slitherlink", grid="3 . .; ? 0 ."),
    "mashu/3/2/b6": puzzle("masyu", grid="w . b; . b ."),
    "nurikabe/3/2/-11h.-ffg": puzzle("nurikabe", grid="17 . .; ? 255 ."),
    "hashi/3/2/2g2i": puzzle("hashi", grid="2 . 2; . . ."),
    "shikaku/3/2/4j2": puzzle("shikaku", grid="4 . .; . . 2"),
    "hitori/3/2/12g-10z1": puzzle("hitori", grid="1 2 16; 36 35 1"),
    "tapa/3/2/9a8gbn3g": puzzle("tapa", grid="1111 12 .; 113 3 ."),
    "lits/4/2/ggc": puzzle("lits", grid="a b b b; a a a b"),
    "heyawake/3/2/k0g2": puzzle("heyawake", grid=". 2 .; . . .", regions="a b b; a b b"),
    "fillomino/2/2/2h1": puzzle("fillomino", grid="2 .; . 1"),
    "kakuro/3/2/m-Bl465C": puzzle("kakuro", grid="# 4/ 6/ 5/; /22 . . .; # /21 . ."),
    "nonogram/3/2/1g2111g": puzzle("nonogram", rows=[[1, 1], [1]], columns=[[1], [], [2]]),
}

_MAZE_ROWS = "; . . . . . . ." * 5
HEADLINERS = [
    puzzle(
        "totally-rooked",
        grid=". . 2; # . .",
        pieces={"dragon-king": 1, "camel": "?"},
        custom={"camel": {"letter": "L", "leaps": [[1, 3]]}},
        title='Fizz, <b>"zS"</b> & 100%2C',
        author="a = b",
        source="a book, page 3",
        notes='one\n"two" <br> %2D',
    ),
    puzzle("ariadnes-lament", grid="S F 12<; x ?v .", source="https://example.com/?a=1&z=2"),
    puzzle("targets", grid="A B B #; B B B A; D D C C; D D C C", stars=2),
    puzzle(
        "light-maze",
        digits="1-4",
        grid="R 3> ^< . . . 2; v G . . . . ." + _MAZE_ROWS,
        regions=". a a . . . b; . . . . . . ." + _MAZE_ROWS,
        clues={"left": ["B7", "", "C5 K0", "", "", "", ""], "bottom": ["W3", *[""] * 6]},
    ),
]

# Texts that all mean AKARI. A bare grid needs the genre named.
AKARI_TEXTS = {
    "toml": 'genre = "akari"\ngrid = """\n# 0 . .\n2 1 . .\n"""\n',
    "link": SITE + "akari/4/2/.a2b",
    "pzprv3": "pzprv3\nlightup\n2\n4\n- 0 + # \n2 1 # . \n",
    "tatham": "4x2b20s4d0:B0b21b",
    "save": "SAVEFILE:41:Simon\nGAME    :8:Light Up\nPARAMS  :3:4x2\nDESC    :6:B0b21b\n",
    "janko": "begin\npuzzle akari\nrows 2\ncols 4\nproblem\nx 0 - -\n2 1 - -\nmoves\nZ2;aa\nend\n",
    "puzzlekit": "2 4\nx 0 - -\n2 1 - -\n",
    "json": '[["#", 0, ".", null], [2, 1, "", "."]]',
    "csv": "#,0,.,\n2,1,,.\n",
    "compact": "#0..\n21..\n",
}


def deflated(text):
    payload = base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()
    return f"https://example.com/penpa-edit/#m=solve&p={payload}"


def drawn(layer, header="square,4,2,38,0,1,1", cells=(18, 1, 1, 1, 5, 1, 1, 1)):
    """A Penpa+ link as another author's might be. Its cells are the points 18-21 and 26-29."""
    return deflated("\n".join([header, "[0,0,0,0]", "", json.dumps(layer), "", json.dumps(cells)]))


AKARI_LAYER = {
    "surface": {"18": 4, "19": 1, "26": 8, "27": 4},
    "number": {"18": [" ", 7, "1"], "19": [0, 7, "1"], "26": ["2", 4, "1"], "27": [1, 4, "1"]},
}
AKARI_TEXTS["penpa"] = drawn(AKARI_LAYER)
