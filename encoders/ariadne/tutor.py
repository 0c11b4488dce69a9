"""The words of Ariadne's Lament and Yajilin hints."""

from collections.abc import Iterable

from ...companions.phrases import amount, cell_list, edge_list, sentence
from ...companions.steps import Fact, Step, Technique, cells_of
from ...companions.tutor import Cut, Inference, Tally, Tutor
from ...model.answer import ON_LINE, Marks
from ...model.deadline import Deadline
from ...model.grid import cell_name, edge
from .genre import PIT, Yajilin

NEIGHBOURS = Technique("neighbours", 1, "Two of these may not share a side.")
LAST_EXITS = Technique("last exits", 1, "Count the ways left in and out of this cell.")
DEAD_END = Technique("dead end", 1, "See whether a line could still pass through this cell.")
TWO_WAYS = Technique("two ways only", 2, "This cell has two ways in and out: look where they lead.")
MOST_CELLS = 900  # for looking over the whole grid at every step


class AriadneTutor(Tutor):
    puzzle: Yajilin

    def __init__(self, puzzle: Yajilin) -> None:
        super().__init__(puzzle)
        self._noun = puzzle.noun
        self.line = "thread" if puzzle.ends else "loop"

    def step_within(self, level: int, marks: Marks, deadline: Deadline) -> Step | None:
        """A pit beside a cell with two ways would put the cell on the line and leave it one."""
        puzzle, grid = self.puzzle, self.puzzle.grid
        if level < TWO_WAYS.level or len(grid.cells) > MOST_CELLS:
            return None
        for cell in grid.cells:
            if cell in marks.cells or cell in puzzle.blocked or cell in puzzle.ends:
                continue
            around = [near for near in grid.neighbours(cell) if near not in puzzle.blocked]
            ways = [near for near in around if marks.lines.get(edge(cell, near)) != 0]
            facts = tuple(Fact.at(near, ON_LINE) for near in ways if near not in marks.cells)
            if len(ways) != 2 or not facts:
                continue
            name, closed = cell_name(cell), [near for near in around if near not in ways]
            text = (
                f"{name} leads only to {cell_list(ways)}. A {self._noun} on either would force "
                f"the {self.line} into {name} and leave it no way out, so {self.state(facts)}"
            )
            crosses = tuple(Fact("line", edge(cell, n), strands=1, holds=False) for n in closed)
            rules, scope = ("apart", "passing"), (cell, *around)
            return Step(TWO_WAYS, facts, sentence(text), name, (cell,), crosses, (), rules, scope)
        return None

    def state(self, facts: Iterable[Fact]) -> str:
        text = super().state(facts).replace(f"a {self.line} runs", f"the {self.line} runs")
        return text.replace(f"no {self.line} runs", f"the {self.line} does not run")

    def technique(self, inference: Inference) -> Technique:
        technique = super().technique(inference)
        if technique.level != 1 or len(inference.rules) != 1:
            return technique
        if inference.rule_name == "apart":
            return NEIGHBOURS._replace(summary=f"No two {self._noun}s share a side.")
        if inference.rule_name == "passing":
            return DEAD_END if inference.facts[0].token == PIT else LAST_EXITS
        return technique

    def because(self, inference: Inference) -> str | None:
        if len(inference.rules) != 1:
            return None
        rule, (_, premises, facts, detail) = inference.rules[0], inference
        if rule.name == "apart":
            return f"no {self._noun} may be next to the one at {cell_list(cells_of(premises))}"
        if rule.name == "passing":
            return self._passing(inference)
        if isinstance(detail, Cut):
            return self._connection(inference, detail)
        if isinstance(detail, Tally):
            subject, wanted = self.subject(rule), amount(detail.bound, self._noun)
            if not detail.full:
                places = amount(detail.bound, "possible place")
                return f"{subject} counts {wanted} and sees only {places}"
            seen = f" ({cell_list(cells_of(premises))})" if premises else ""
            return f"{subject} {'already ' * bool(premises)}sees {wanted}{seen}" if facts else None
        return None

    def _passing(self, inference: Inference) -> str | None:
        (cell,), fact = inference.rules[0].cells, inference.facts[0]
        if cell not in self.puzzle.ends:
            if fact.kind == "line" and fact.holds:
                ways = "one way on" if len(inference.facts) == 1 else "two ways in and out"
                return f"{cell_name(cell)} is on the {self.line} and has only {ways}"
            if fact.token == PIT and fact.holds:
                return f"fewer than two ways are left in and out of {cell_name(cell)}"
            return None if fact.token == ON_LINE else super().because(inference)
        end = f"{self.puzzle.tokens[cell]} at {cell_name(cell)}"
        if fact.kind == "cell":
            return f"the {self.line} ends at {end}"
        return f"{end} has only one way out" if fact.holds else f"{end} has its one exit"

    def _connection(self, inference: Inference, cut: Cut) -> str:
        if cut.kind != "loop" or cut.cell is None:
            return self.connecting(inference, cut)
        stretch = f"the stretch through {cell_name(cut.cell)}"
        cells = {cut.cell, *cells_of(fact for fact in inference.premises if fact.kind == "line")}
        if cells.intersection(self.puzzle.ends):
            if inference.facts:
                gap = edge_list((fact.cells for fact in inference.facts), "{} to {}")
                return f"joining {gap} would link S to F too soon"
            return "the thread links S to F too soon"
        if inference.facts:
            return f"joining the ends of {stretch} would close a small loop"
        return f"{stretch} closes a small loop"

    def breach(self, inference: Inference) -> str | None:
        if len(inference.rules) != 1:
            return None
        rule, detail = inference.rules[0], inference.detail
        if rule.name == "apart":
            return f"the {self._noun}s at {cell_list(rule.cells)} share a side"
        if isinstance(detail, Cut):
            return self._connection(inference, detail)
        if rule.name == "sign" and detail:
            return self.counting(inference, detail)
        return super().breach(inference)

    def cases(self, inference: Inference) -> str | None:
        if inference.rule_name != "sign":
            return None
        subject = self.subject(inference.rules[0])
        return f"however the {self._noun}s that {subject} counts are placed, with no two adjacent,"
