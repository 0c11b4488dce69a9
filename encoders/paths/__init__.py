"""Genres whose answer is lines that join clues."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {
    "hashi": "hashi:Hashi hashiwokakero hashikake bridges",
}
