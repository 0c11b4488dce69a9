"""The links of variant Sudoku's own tools: f-puzzles, SudokuPad, SudokuMaker and the ISS."""
