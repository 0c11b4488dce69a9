"""A user's genre with every companion written by hand, as release 0.1.0 asked for them."""

from puzzlesat.encoders import kit
from puzzlesat.model.composer import UNSIGHTLY, Change, Composer, Draft
from puzzlesat.model.controls import ERASER, Controls, Editor, Palette, Tool, icon, toggle
from puzzlesat.model.exchange import Exchange, Sketch
from puzzlesat.model.tutor import Tutor


class MinesComposer(Composer):
    usual_side = 4

    def blank(self):
        return self.genre({"grid": [["."] * self.grid.width] * self.grid.height})

    def auditions(self):
        return 2

    def start(self, rng, plant):
        board = self.blank()
        wishes = [{cell: "#" if rng.random() < 0.3 else "."} for cell in self.grid.cells]
        answer = plant(board.model(plain=True), wishes)
        return Draft(board.with_tokens(self._counts(board, answer)), answer)

    def _counts(self, puzzle, answer):
        return {cell: str(puzzle.near(answer, cell)) for cell in sorted(answer.holding("."))}

    def changes(self, puzzle, answer):
        for cell, token in self._counts(puzzle, answer).items():
            if puzzle.tokens[cell] == ".":

                def refutes(rival, cell=cell, token=token):
                    return rival.cells[cell] == "#" or str(puzzle.near(rival, cell)) != token

                yield Change({cell: token}, refutes, retokens={}, blemish=int(token))
        yield Change({(0, 0): puzzle.tokens[0, 0]}, blemish=UNSIGHTLY)

    def corrected(self, puzzle, answer):
        counts = self._counts(puzzle, answer)
        return puzzle.with_tokens({at: counts.get(at, ".") for at in kit.numbers(puzzle.tokens)})


class MinesEditor(Editor):
    def palette(self):
        return Palette([ERASER], "Click a number to erase it.")

    def edit(self, gesture):
        return self.puzzle.with_tokens(dict.fromkeys(self.cells(gesture), "."))


class MinesControls(Controls):
    editor = MinesEditor

    def palette(self, marks):
        return Palette([Tool("mine", "Mine", icon(fill="shade"))], "Click to lay a mine.")

    def act(self, sheet, gesture):
        toggle(sheet.marks.cells, [c for c in gesture.cells if c in self.puzzle.grid], "#")

    def completions(self, marks):
        return [self.filled(marks, ".")]


class MinesTutor(Tutor):
    def word(self, token):
        return "a mine" if token == "#" else "safe"


class MinesExchange(Exchange):
    def sketch(self, puzzle):
        return Sketch(puzzle.grid, texts={c: t for c, t in puzzle.tokens.items() if t != "."})

    def read(self, genre, sketch):
        return {"grid": [[sketch.texts.pop(c, ".") for c in row] for row in sketch.grid.rows]}


class Mines(kit.ShadingPuzzle):
    genre = "hand-mines"
    rules = {"number": "A number is no mine, and counts the mines that touch it."}
    link = kit.Link(("handmines",), ("number16",))
    composer, controls, tutor, exchange = MinesComposer, MinesControls, MinesTutor, MinesExchange

    def near(self, marks, cell):
        return sum(marks.cells[other] == "#" for other in self.grid.touching(cell))

    def encode(self, model):
        mine = kit.shading(model, self.grid, self.grid.cells)
        for cell, number in kit.numbers(self.tokens).items():
            rule = model.rule("number", [cell, *self.grid.touching(cell)], clue=cell)
            rule.clause(-mine[cell])
            rule.exactly(number, [mine[other] for other in self.grid.touching(cell)])

    def check(self, marks):
        for cell, number in kit.numbers(self.tokens).items():
            if marks.cells[cell] == "#" or self.near(marks, cell) != number:
                yield kit.Violation("number", [cell], f"{kit.cell_name(cell)} is wrong")
