"""One sudoku and one nonogram in the forms that people keep them in, and Tatham's game IDs."""

LINE = "63...5....1..7..34..263.91...9.587....87.63..7.634..5...158.26....26...1.6...15.7"
ROWS = [LINE[at : at + 9] for at in range(0, 81, 9)]
ZEROS = LINE.replace(".", "0")


def framed(top, rule, bottom, bar, gap="", blank="."):
    lines = [
        bar + bar.join(gap.join(["", *row[at : at + 3], ""]) for at in (0, 3, 6)) + bar
        for row in (row.replace(".", blank) for row in ROWS)
    ]
    return "\n".join([top, *lines[:3], rule, *lines[3:6], rule, *lines[6:], bottom])


def sheet(delimiter, end=""):
    return "\n".join(delimiter.join(row).replace(".", "") + end for row in ROWS)


SUDOKU_TEXTS = {
    **{f"blank {blank}": LINE.replace(".", blank) for blank in ".0_*-xX"},
    "remark": f"{LINE} # easy",
    "name and rating": f"00015097c6c3 {ZEROS}  1.2",
    "with its solution": f"{ZEROS},{'123456789' * 9}",
    "quoted": f'"{LINE}"',
    "spaced line": " ".join(ZEROS),
    "rows on a line": " ".join(ROWS),
    "euler": "Grid 01\n" + "\n".join(ROWS).replace(".", "0"),
    "sdk": "#AMe\n#DMonday\n[Puzzle]\n" + "\n".join(ROWS) + "\n[State]\n" + "123456789\n" * 9,
    "stars": framed("*-----------*", "|---+---+---|", "*-----------*", "|"),
    "dots": framed(".-------.-------.-------.", ":-------+-------+-------:", "'---'---'", "|", " "),
    "dashes": framed("-" * 13, "-" * 13, "-" * 13, "|", blank="-"),
    "box drawing": framed("┌───┬───┬───┐", "├───┼───┼───┤", "└───┴───┴───┘", "│", blank="·"),
    "bands": framed("", "", "", " ", " ", "0"),
    "letters": "\n".join(ROWS).translate(str.maketrans("123456789", "ABCDEFGHI")),
    "sheet": "Monday;;;;;;;;\n;;;;;;;;\n" + sheet(";"),
    "padded sheet": "Monday,,,,,,,,,\n,,,,,,,,,\n" + sheet(",", ","),
    "link": f"https://example.org/sudoku.htm?bd={ZEROS}&utm_source=a",
    "path": f"https://example.org/en/play/{ZEROS}",
    "xml": f'<?xml version="1.0"?>\n<opensudoku>\n<game data="{ZEROS}"/>\n</opensudoku>',
    "played xml": '<opensudoku version="2"><folder><game data="version: 1&#10;'
    + "".join("9|-|1|" if cell == "." else f"{cell}|-|0|" for cell in LINE)
    + '"/></folder></opensudoku>',
    "toml": f"genre = ‘sudoku’\ngrid = ‘{ZEROS}’",
}

# Rows 1 1, nothing and 2, over columns 1 1, 1 and 1.
NONOGRAM_TEXTS = {
    "non": 'by "a"\nwidth 3\nheight 3\n\nrows\n1,1\n0\n2\n\ncolumns\n1,1\n1\n1\ngoal "101000110"',
    "blank line": "width 3\nheight 3\ncolumns\n1 1\n1\n1\n\nrows\n1 1\n\n2\n\n",
    "no size": "Rows:\n1, 1\n0\n2\nColumns:\n1, 1\n1\n1",
    "sized": "Monday\n3 3\n1,1\n1\n1\n1,1\n0\n2",
    "tatham": "3x3:1.1/1/1/1.1//2",
}

# Dealt by the games themselves: the ID, the game's name, and the genre.
GAME_IDS = [
    ("2x3:b3_1a5d4c2b6_6b5c2d5a1_6b", "Solo", "sudoku"),
    ("5j:b4a2_1_2k4_3_3a1b,c___c_cda_a___a___ac_", "Solo", "jigsaw-sudoku"),
    ("5x4t0:3a3a31c1a3a3a3b2a", "Loopy", "slitherlink"),
    ("6x5:cWaBgBaWbBbWh", "Pearl", "masyu"),
    ("5x4m2:a1b23a1g3c2", "Bridges", "hashi"),
    ("5x4:44451134254533142324", "Singles", "hitori"),
    ("5x4:f2a4c32a45c", "Filling", "fillomino"),
    ("5x4:3b4g2_2_2_2_2c3", "Rectangles", "shikaku"),
    ("5x4:2/2/3/1.1/1/3/4/1/2", "Pattern", "nonogram"),
    ("5x4:0g0bBg2", "Light Up", "akari"),
    ("7x6:a3_4d3e5a3j9a2e9d9_10a", "Range", "kurodoko"),
    ("4x4:dwcr", "Galaxies", "tentaisho"),
]
