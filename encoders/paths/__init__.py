"""Genres whose answer is lines that join clues."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {
    "hashi": "hashi:Hashi hashiwokakero hashikake bridges",
    "numberlink": "numberlink:Numberlink numlin",
    "hotaru-beam": "hotaru_beam:HotaruBeam firefly",
    "herugolf": "herugolf:Herugolf",
    "icebarn": "icebarn:Icebarn",
}
