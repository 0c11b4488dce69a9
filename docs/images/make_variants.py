"""Remake the picture of every type of listed clue: python docs/images/make_variants.py"""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

import puzzlesat
from puzzlesat.drawing.pdf import Typesetter
from puzzlesat.drawing.scene import compose
from puzzlesat.encoders.registry import find_genre
from puzzlesat.encoders.variants import type_names

HERE = Path(__file__).parent
COLUMNS, TILE = 7, (220, 250)
HOOK = "r2c1 r1c1 r1c2 r2c3"

# For each picture, the keys of its clues.
SHOWN = {
    "cage": [{"sum": 7, "cells": "r1c1 r1c2 r2c2"}, {"cells": "r3c3 r4c4 r3c4"}],
    "sum": [{"sum": 8, "cells": "r2c2 r2c3 r3c3 r3c4"}],
    "all-different": [{"cells": "r2c2 r2c3 r3c2 r3c3"}],
    "clone": [{"cells": "r1c1 r1c2", "twins": "r3c2 r3c3"}],
    "operation": [{"value": 6, "by": "x", "cells": "r2c2 r2c3 r3c3"}],
    "arrow-sum": [{"cell": "r2c2", "cells": "r2c3 r3c4"}],
    "pill-arrow": [{"pill": "r1c1 r1c2", "cells": "r2c2 r3c2 r4c3 r3c4"}],
    "double-arrow": [{"cells": "r2c1 r2c2 r3c3 r3c4"}],
    "zipper": [{"cells": "r2c1 r2c2 r3c3"}],
    "region-sum": [{"cells": "r2c1-r2c4"}],
    "thermo": [{"cells": "r3c1 r2c2 r2c3"}],
    "slow-thermo": [{"cells": "r4c1 r3c2 r2c3 r2c4"}],
    "renban": [{"cells": "r2c1 r2c2 r3c3"}],
    "whisper": [{"cells": HOOK}],
    "palindrome": [{"cells": "r3c1 r3c2 r2c3"}],
    "between": [{"cells": "r2c1 r2c2 r3c3 r3c4"}],
    "lockout": [{"cells": "r2c1 r2c2 r3c3"}],
    "entropic": [{"cells": "r2c1 r2c2 r3c3"}],
    "modular": [{"cells": "r2c1 r2c2 r3c3"}],
    "difference": [{"cells": "r1c1 r1c2"}, {"value": 2, "cells": "r3c3 r4c3"}],
    "ratio": [{"cells": "r1c1 r1c2"}, {"value": 3, "cells": "r3c3 r4c3"}],
    "xv": [{"sum": 5, "cells": "r1c1 r1c2"}, {"sum": 5, "cells": "r2c3 r3c3"}],
    "greater-than": [{"cells": "r2c2 r1c2 r2c3"}],
    "quadruple": [{"digits": "1 1 4", "cells": "r2c2 r2c3 r3c2 r3c3"}],
    "odd": [{"cell": "r2c2"}],
    "even": [{"cell": "r2c2"}],
    "candidates": [{"cell": "r2c2", "digits": "2 4"}],
    "minimum": [{"cell": "r2c2"}],
    "maximum": [{"cell": "r2c2"}],
    "indexer": [{"cell": "r2c1"}, {"cell": "r1c3", "of": "row"}],
    "little-killer": [{"sum": 7, "cells": "r1c2-r3c4"}],
    "sandwich": [{"sum": 5, "cells": "r1c2-r4c2"}],
    "x-sum": [{"sum": 6, "cells": "r1c2-r4c2"}],
    "skyscraper": [{"value": 3, "cells": "r1c2-r4c2"}],
    "numbered-room": [{"value": 4, "cells": "r1c2-r4c2"}],
    "diagonal": [{"slope": "rising"}, {"slope": "falling"}],
    "anti-knight": [{}],
    "anti-king": [{}],
    "disjoint-groups": [{}],
    "negative-difference": [{"value": 2}],
    "negative-ratio": [{"value": 4}],
    "negative-xv": [{"sums": [7]}],
    "sight": [{"cell": "r2c2", "arrows": ">v"}],
    "same-region-count": [{"cell": "r1c1", "cells": "r1c1 r1c2 r2c1 r2c2"}],
    "same-region": [{"cells": "r2c2 r2c3"}],
}


def tile(name: str) -> Image.Image:
    """With an answer, where so small a grid has one."""
    genres = {"operation": "kenken", "sight": "chaos-construction"}
    genre = find_genre(genres.get("sight" if name.startswith("same") else name, "sudoku"))
    puzzle = genre({"grid": ["...."] * 4, "clues": [{"type": name, **it} for it in SHOWN[name]]})
    answers = puzzlesat.solve(puzzle).solutions
    picture = puzzle.picture(puzzle.marks(answers[0]) if answers else None)
    image = Image.open(BytesIO(Typesetter().png(compose(picture, name))))
    return ImageOps.contain(image, (TILE[0] - 10, TILE[1] - 6), Image.Resampling.LANCZOS)


if __name__ == "__main__":
    names, (width, height) = type_names(), TILE
    sheet = Image.new("RGB", (COLUMNS * width, -(-len(names) // COLUMNS) * height), "white")
    for index, name in enumerate(names):
        sheet.paste(tile(name), (index % COLUMNS * width, index // COLUMNS * height))
    sheet.quantize(method=Image.Quantize.FASTOCTREE).save(HERE / "variants.png", optimize=True)
