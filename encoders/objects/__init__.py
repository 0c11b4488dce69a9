"""Genres in which objects are placed in cells."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {
    "battleship": "battleship:Battleship battleships",
    "dosun-fuwari": "dosun_fuwari:DosunFuwari dosufuwa",
    "evolmino": "evolmino:Evolmino",
    "minesweeper": "minesweeper:Minesweeper mines",
    "pentopia": "pentopia:Pentopia",
    "school-trip": "school_trip:SchoolTrip shugaku",
    "shakashaka": "shakashaka:Shakashaka",
    "slant": "slant:Slant gokigen",
    "statue-park": "statue_park:StatuePark statuepark",
    "tents": "tents:Tents",
}
