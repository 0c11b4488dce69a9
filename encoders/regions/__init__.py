"""Genres whose answer is a division into regions."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {
    "fillomino": "fillomino:Fillomino fillomino01 alliedoccupation polyominous",
    "shikaku": "shikaku:Shikaku sikaku rectangles",
}
