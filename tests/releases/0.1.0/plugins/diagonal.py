from puzzlesat.encoders import kit
from puzzlesat.encoders.sudoku import Sudoku


class DiagonalSudoku(Sudoku):
    genre = "diagonal-sudoku"
    rules = Sudoku.rules | {"diagonal": "Neither long diagonal repeats a digit."}

    def diagonals(self):
        return {
            "the falling diagonal": [row[at] for at, row in enumerate(self.grid.rows)],
            "the rising diagonal": [row[-1 - at] for at, row in enumerate(self.grid.rows)],
        }

    def encode(self, model):
        super().encode(model)
        kit.all_different(model, "diagonal", kit.digits_of(model), self.diagonals())

    def check(self, marks):
        yield from super().check(marks)
        yield from kit.repeats("diagonal", marks, self.diagonals())
