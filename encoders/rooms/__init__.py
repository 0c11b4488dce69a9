"""Genres in which cells are shaded, on a grid that is divided into rooms."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {
    "akichiwake": "akichiwake:Akichiwake akichi",
    "aqre": "aqre:Aqre",
    "aquarium": "aquarium:Aquarium",
    "ayeheya": "ayeheya:Ayeheya",
    "chocona": "chocona:Chocona",
    "heyawake": "heyawake:Heyawake heyawacky",
    "inverse-litso": "inverse_litso:InverseLitso invlitso",
    "lits": "lits:Lits nuruomino",
    "norinori": "norinori:Norinori",
    "nurimaze": "nurimaze:NuriMaze",
    "shimaguni": "shimaguni:Shimaguni",
    "stostone": "stostone:Stostone",
}
