"""Genres in which cells are shaded, with clues in cells or margins."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {
    "nurikabe": "nurikabe:Nurikabe",
    "tapa": "tapa:Tapa",
    "hitori": "hitori:Hitori",
    "nonogram": "nonogram:Nonogram picross griddler paintbynumbers nonograms nonogramme",
}
