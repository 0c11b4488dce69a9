"""A reader who has only the puzzle, the steps that are printed, and a pair of eyes."""

import re

from puzzlesat.companions.steps import facts_of, marks_of
from puzzlesat.model.answer import ON_LINE

CELL = r"r(\d+)c(\d+)"


def named_cells(text):
    cells = {(int(row) - 1, int(col) - 1) for row, col in re.findall(CELL, text)}
    for ends in re.findall(f"{CELL}(?: to |–){CELL}", text):
        top, left, bottom, right = map(int, ends)
        rows = range(min(top, bottom) - 1, max(top, bottom))
        cells |= {
            (row, col) for row in rows for col in range(min(left, right) - 1, max(left, right))
        }
    return cells


class Reader:
    def __init__(self, puzzle, start):
        self.puzzle = puzzle
        self.shown = set(facts_of(start))

    def read(self, step):
        """A step rests only on what is shown or plain to see, and tells all that it marks."""
        marks = marks_of(self.shown)
        for fact in step.premises:
            assert fact in self.shown or self.sees(fact, marks), (fact, step.text)
        for fact in step.facts:
            assert self.is_told(fact, step), (fact, step.text)
        self.shown.update(step.facts)

    def sees(self, fact, marks):
        puzzle, cells = self.puzzle, fact.cells
        if puzzle.draws_lines:
            if fact.kind == "cell":
                is_passed = marks.exits(cells[0]) or cells[0] in puzzle.ends
                return (fact.token == ON_LINE) == fact.holds and is_passed
            return not fact.holds and any(
                marks.cells.get(cell) == "#" or len(marks.exits(cell)) == 2 - (cell in puzzle.ends)
                for cell in cells
            )
        if not puzzle.finds_regions:
            return False
        written = marks.cells | puzzle.givens
        if fact.kind == "border":
            return fact.holds and any(self.is_filter(cell, written, marks) for cell in cells)
        if fact.holds:
            return written.get(cells[0]) == fact.token
        return fact.token in "RGB" and cells[0] in {*dict(puzzle.arrows), *puzzle.labels}

    def is_filter(self, cell, written, marks):
        if cell in written:
            return written[cell] in "RGB"
        seen = {token for (row, col), token in written.items() if row == cell[0] or col == cell[1]}
        return seen.union(marks.ruled_out.get(cell, ())).issuperset(self.puzzle.digit_tokens)

    def is_told(self, fact, step):
        named = named_cells(step.text)
        if fact.kind != "cell":
            return named.issuperset(fact.cells) or step.technique.name == "region shapes"
        if fact.cells[0] in named:
            return True
        if step.technique.name == "too few of a kind":  # "each 2 takes rooks"
            return fact.cells[0] in step.focus
        # "G is at r2c1 or r2c2" strikes it from the rest of that line.
        row, col = fact.cells[0]
        in_line = any(row == r or col == c for r, c in named)
        return not fact.holds and in_line and fact.token in re.findall(r"\b\w\b", step.text)
