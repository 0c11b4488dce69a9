"""What the board tells a player: the rules that the marks break, and the clues that they meet."""

from collections.abc import Iterator
from functools import lru_cache

from ...model.answer import Marks
from ...model.constraints import TRUE, Count, Rule
from ...model.grid import Cell
from ...model.model import Model
from .genre import Genre
from .laws import ClueLaw
from .views import Board

MOST_CELLS = 1600  # on a larger board, remarks would hold up every move


@lru_cache(maxsize=4)
def _model(puzzle: Genre) -> Model:
    return puzzle.model()


def clashes(puzzle: Genre, marks: Marks) -> Iterator[Cell]:
    """The clue, or else the marked cells, of each use of a rule that no further mark can mend."""
    model = _model(puzzle)
    true = {TRUE}
    for cell, token in marks.cells.items():
        if held := model.cells[cell].get(token):
            true.update(lit if lit == held else -lit for lit in model.cells[cell].values())
    for pair, strands in marks.lines.items():  # one strand does not say that there is no second
        literals = model.lines.get(pair, ())
        true.update(literals[:strands] if strands else (-literal for literal in literals))
    true.update(model.literals(Marks(borders=marks.borders)))
    clues = {clue.key: clue.cells for clue in puzzle.clues()}
    for rule in model.rules:
        if not rule.implied and _is_broken(rule, true):
            yield from clues[rule.clue] if rule.clue in clues else _culprits(rule, model, true)


def _is_broken(rule: Rule, true: set[int]) -> bool:
    for record in rule.records:
        if isinstance(record, Count) and true.issuperset(record.when):
            held = sum(literal in true for literal in record.literals)
            possible = sum(-literal not in true for literal in record.literals)
            if held > record.high or possible < record.low:
                return True
    return any(all(-literal in true for literal in clause) for clause in rule.clauses)


def _culprits(rule: Rule, model: Model, true: set[int]) -> list[Cell]:
    """In an overfull house, only the cells that it has too many of."""
    counts = [record for record in rule.records if isinstance(record, Count)]
    counted = {literal for record in counts for literal in record.literals if literal in true}
    cells = [cell for cell in rule.cells if cell in model.cells]
    return [cell for cell in cells if counted.intersection(model.cells[cell].values())] or cells


def met_clues(puzzle: Genre, marks: Marks, completed: Marks) -> Iterator[Cell]:
    """The clues that the player has begun on, and that hold if nothing more is marked."""
    board = Board(puzzle, completed)
    drawn = [pair for table in (marks.lines, marks.borders) for pair in table if table[pair]]
    begun = {*marks.cells, *(cell for pair in drawn for cell in pair)}
    verdicts: dict[Cell, bool] = {}
    for law in puzzle.laws:
        for place, token in law.told(puzzle) if isinstance(law, ClueLaw) else ():
            assert isinstance(law, ClueLaw)
            cells = law.layer(puzzle).cells(puzzle.grid, place, token)
            if place in cells or not any(cell in puzzle.grid for cell in cells):
                is_met = law.met(board, place, token) and not law.exhaustive
                is_begun = not begun.isdisjoint(law.scope(puzzle, place))
                verdicts[cells[0]] = verdicts.get(cells[0], True) and is_met and is_begun
    return (cell for cell, is_ticked in verdicts.items() if is_ticked)
