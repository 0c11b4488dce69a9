"""Genres in which objects are placed in cells."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {}
