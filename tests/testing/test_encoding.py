"""The helper that checks a genre must pass a sound one, and catch each kind of slip."""

import pytest

from puzzlesat import Answer, PuzzleError
from puzzlesat.encoders.kit import Puzzle, Violation, numbers, shading
from puzzlesat.testing import GenreFault, check_encoding, checker_answers, solver_answers


class Mines(Puzzle):
    """`slip` names the mistake to make."""

    genre = "mines"
    rules = {"count": "A number counts the mines round it."}
    slip = None

    def answer_tokens(self, cell):
        return "#." if self.tokens[cell] == "." else "."

    def blanked(self, token):
        return "." if token == "." or self.slip == "blanked" else "?"

    def encode(self, model):
        free = [cell for cell, token in self.tokens.items() if token == "."]
        mine = shading(model, self.grid, free[self.slip == "undeclared" :])
        for cell, number in numbers(self.tokens).items():
            near = [mine[other] for other in self.grid.touching(cell) if other in mine]
            clue = {"untagged": None, "stray clue": "elsewhere"}.get(self.slip, cell)
            name = "cuont" if self.slip == "name" else "count"
            rule = model.rule(name, [cell], clue, implied=self.slip == "implied")
            loose = self.slip == "loose" or (self.slip == "plain loose" and model.plain)
            rule.count(near, 0 if loose else number, number)
            if self.slip == "strict" or (self.slip == "plain strict" and model.plain):
                rule.clause(-near[0])
        if self.slip == "twice":
            model.lines[self.grid.edges[0]] = [model.new()]

    def check(self, marks):
        for cell, number in numbers(self.tokens).items():
            if len(marks.holding("#").intersection(self.grid.touching(cell))) != number:
                yield Violation("cuont" if self.slip == "check" else "count", [cell], "miscounted")

    def impossibility(self):
        return "It cannot be done." if self.slip == "impossible" else None


PUZZLE = Mines({"grid": ". 1 .\n. . ."})


def test_a_sound_genre_gives_its_answers():
    answers = check_encoding(PUZZLE)
    assert len(answers) == 5
    assert answers == checker_answers(PUZZLE) == solver_answers(PUZZLE, "cpsat")


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("loose", 'full model on sat is too loose: .* breaks "count": miscounted'),
        ("strict", 'full model on sat is too strict: .* through "count"'),
        ("plain loose", "plain model on sat is too loose"),
        ("plain strict", "plain model on sat is too strict"),
        ("undeclared", "too strict: .* the way it declares the answer"),
        ("untagged", "with the 1 at r1c2 switched off is too strict"),
        ("blanked", "with the 1 at r1c2 switched off is too strict"),
        ("implied", "without its implied rules is too loose"),
        ("twice", "counts one answer twice"),
        ("impossible", "impossibility says: It cannot be done"),
        ("name", 'encode names "cuont"'),
        ("check", 'check names "cuont"'),
        ("stray clue", "elsewhere, which is not among clues"),
    ],
)
def test_each_slip_is_caught(slip, message, monkeypatch):
    monkeypatch.setattr(Mines, "slip", slip)
    with pytest.raises(GenreFault, match=message):
        check_encoding(PUZZLE)


def test_a_fault_shows_the_puzzle_and_the_answer(monkeypatch):
    monkeypatch.setattr(Mines, "slip", "strict")
    with pytest.raises(GenreFault, match=r"on cpsat.*\ngrid:\n  \. 1 \.\n.*\nanswer:\n  \. \. #\n"):
        check_encoding(PUZZLE, backends=["cpsat"])


def test_candidates_stand_in_for_a_grid_too_large_to_exhaust(monkeypatch):
    wide = Mines({"grid": [["1", "."] + ["?"] * 40, ["."] * 2 + ["?"] * 40]})
    with pytest.raises(PuzzleError, match="pass candidates"):
        check_encoding(wide.with_tokens({(1, col): "." for col in range(42)}))
    candidate = Answer(((".", "#", *"." * 40), (*"." * 42,)))
    assert len(check_encoding(wide, [candidate])) == 3
    monkeypatch.setattr(Mines, "slip", "strict")
    with pytest.raises(GenreFault, match="too strict"):
        check_encoding(wide, [candidate])
