"""Genres whose answer is digits."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {
    "sudoku": "sudoku:Sudoku numberplace variantsudoku",
    "jigsaw-sudoku": "sudoku:JigsawSudoku irregularsudoku",
    "chaos-construction": "chaos_construction:ChaosConstruction",
    "killer-sudoku": "caged:KillerSudoku killer",
    "kenken": "caged:KenKen calcudoku keen mathdoku",
    "futoshiki": "caged:Futoshiki unequal",
    "kakuro": "kakuro:Kakuro crosssums",
    "soul-mates": "soul_mates:SoulMates",
    "hebi-ichigo": "hebi_ichigo:HebiIchigo hebi snakes",
    "skyscrapers": "skyscrapers:Skyscrapers towers building skyscraper",
    "putteria": "putteria:Putteria",
    "ripple-effect": "ripple_effect:RippleEffect hakyukoka ripple hakyuu",
    "kropki": "kropki:Kropki",
    "sukoro": "sukoro:Sukoro",
    "doppelblock": "doppelblock:Doppelblock",
    "easy-as-abc": "easy_as_abc:EasyAsAbc",
    "nanro": "nanro:Nanro",
}
