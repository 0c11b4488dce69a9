"""Genres whose answer is digits."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {
    "sudoku": "sudoku:Sudoku numberplace",
    "jigsaw-sudoku": "sudoku:JigsawSudoku irregularsudoku",
    "chaos-construction": "chaos_construction:ChaosConstruction",
    "kakuro": "kakuro:Kakuro crosssums",
}
