"""An independent check that a step follows from what it cites."""

from puzzlesat.companions.steps import facts_of, marks_of
from puzzlesat.model.model import Model
from puzzlesat.solvers.session import open_session


def _literal(model: Model, fact):
    if fact.kind == "cell":
        literal = model.cells[fact.cells[0]].get(fact.token, -1)
    elif fact.kind == "line":
        strands = model.lines[fact.cells]
        literal = strands[fact.strands - 1] if fact.strands <= len(strands) else -1
    else:
        literal = model.borders[fact.cells]
    return literal if fact.holds else -literal


class Auditor:
    """Solves the puzzle's model with all that a step does not cite switched off."""

    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.model, self.switches = puzzle.model().switched(lambda rule: rule, implied=False)
        self.session = open_session(self.model)

    def follows(self, step):
        clues, cells = {clue.key for clue in step.clues}, set(step.cited_cells)
        # Regions get their sizes from a count over the whole grid, and a loop's pieces are
        # closed by the rule at each of its cells.
        anywhere = self.puzzle.finds_regions or step.technique.name.startswith(
            ("region sh", "only")
        )
        anywhere |= "single" in step.rules

        def is_cited(rule):
            if rule.clue is not None:
                return rule.clue in clues
            if anywhere and (step.rules or step.clues):
                return True
            if rule.name in ("peace", "kind") and rule.name in step.rules:
                return not cells.isdisjoint(rule.cells)  # a step names the ends of an attack
            return rule.name in step.rules and cells.issuperset(rule.cells)

        asking = self.session.new()
        self.session.add_clause([-asking, *(-_literal(self.model, fact) for fact in step.facts)])
        assumed = [switch for rule, switch in self.switches.items() if is_cited(rule)]
        assumed += [_literal(self.model, fact) for fact in step.premises]
        return self.session.solve([*assumed, asking]) is None

    def audit(self, path):
        """Every step makes new marks, and rests only on marks that were made before it."""
        known = set(facts_of(path.start))
        for step in path.steps:
            assert step.facts and not known.issuperset(step.facts), step.text
            assert all(_is_known(fact, known) for fact in step.premises), step.text
            assert self.follows(step), step.text
            known.update(step.facts)


def _is_known(fact, known):
    if fact in known:
        return True
    marks = marks_of(known)
    if fact.kind == "cell":
        return fact.cells[0] in marks.cells and fact.agrees_with(marks)
    return fact.kind == "line" and fact.cells in marks.lines and fact.agrees_with(marks)
