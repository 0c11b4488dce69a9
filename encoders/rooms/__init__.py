"""Genres in which cells are shaded, on a grid that is divided into rooms."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {
    "heyawake": "heyawake:Heyawake heyawacky",
    "lits": "lits:Lits nuruomino",
}
