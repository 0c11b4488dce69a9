"""Genres whose answer is a division into regions."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {
    "fillomino": "fillomino:Fillomino fillomino01 alliedoccupation polyominous",
    "shikaku": "shikaku:Shikaku sikaku rectangles",
    "double-choco": "double_choco:DoubleChoco dbchoco",
    "sashigane": "sashigane:Sashigane",
    "tentaisho": "tentaisho:Tentaisho tentaishow spiralgalaxies galaxies",
    "pencils": "pencils:Pencils",
    "square-jam": "square_jam:SquareJam",
    "pentominous": "pentominous:Pentominous",
    "five-cells": "five_cells:FiveCells palisade",
    "lohkous": "lohkous:Lohkous",
    "heteromino": "heteromino:Heteromino",
    "compass": "compass:Compass",
}
