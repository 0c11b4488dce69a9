"""Hints for a loop along the grid's lines, which speak of lines and leave the shading to the end.

A line on the grid's rim has no mark of its own: it is there just if its cell is inside the loop.
"""

import math
from collections.abc import Iterable
from copy import copy
from functools import cached_property
from itertools import pairwise

from ...companions.phrases import amount, cell_list, clauses, listed, sentence
from ...companions.steps import Fact, Step, Technique, cells_of
from ...companions.tutor import (
    BOOKKEEPING,
    COUNT_MET,
    LAST_PLACES,
    PASSING,
    Cut,
    Inference,
    Tutor,
)
from ...model.answer import Marks
from ...model.constraints import TRUE, Count, Rule
from ...model.deadline import Deadline
from ...model.grid import COMPASS, Cell, cell_name, edge, moved
from ...model.model import Model

INSIDE, OUTSIDE = "#", "."
SIDES = {"N": "top", "E": "right", "S": "bottom", "W": "left"}
NUMBER = "number"  # the rule that counts a cell's sides

WAY_ON = Technique("one way on", 1, "A line cannot end at a dot.")
DEAD_END = Technique("dead end", 1, "See whether a line could still pass through this dot.")
SHADING = Technique("inside and outside", 1, "A line has the inside on just one of its sides.")
CROSSINGS = Technique("crossings", 3, "A round trip crosses the loop an even number of times.")


def _is_line(fact: Fact) -> bool:
    return fact.holds if fact.kind == "border" else not fact.is_blank


class FenceTutor(Tutor):
    @cached_property
    def _rim(self) -> dict[Cell, list[str]]:
        """The outer sides of each cell that has any."""
        grid = self.puzzle.grid
        outer = {
            cell: [side for way, side in SIDES.items() if moved(cell, COMPASS[way]) not in grid]
            for cell in grid.cells
        }
        return {cell: sides for cell, sides in outer.items() if sides}

    def understood(self, facts: Iterable[Fact]) -> list[Fact]:
        return [
            Fact.at(inner[0], INSIDE if fact.holds else OUTSIDE)
            if len(inner) < len(fact.cells)
            else fact
            for fact in facts
            if (inner := [cell for cell in fact.cells if cell in self.puzzle.grid])
        ]

    def narrowed(self, model: Model) -> Model:
        """Without the inner cells' shading, unless a clue speaks of it."""
        shade = {cell: abs(tokens.get(INSIDE, TRUE)) for cell, tokens in model.cells.items()}
        lines = {TRUE, *map(abs, model.borders.values()), *(shade[cell] for cell in self._rim)}
        if not all(r.name in (PASSING, "single") or _counts(r, lines) for r in model.rules):
            return model
        ties = {
            frozenset((abs(line), shade[one], shade[other]))
            for (one, other), line in model.borders.items()
        }
        narrow = copy(model)
        narrow.cells = {cell: model.cells[cell] for cell in self._rim}
        narrow.definitions = definitions = Rule("definition")
        definitions.records += model.definitions.records
        for clause in model.definitions.clauses:
            variables = frozenset(map(abs, clause))
            if variables not in ties:
                definitions.clauses.append(clause)
        return narrow

    def step(self, marks: Marks, deadline: Deadline) -> Step | None:
        """The lines that a player's own shading shows, and the shading of the finished loop."""
        grid, shaded = self.puzzle.grid, marks.cells.keys() - self._rim.keys()
        facts: list[Fact] = []
        if len(marks.borders) < len(grid.edges):
            pairs = {edge(c, n) for c in shaded for n in grid.neighbours(c) if n in marks.cells}
            for one, other in sorted(pairs - marks.borders.keys()):
                differ = marks.cells[one] != marks.cells[other]
                facts.append(Fact("border", (one, other), holds=differ))
            premises = [Fact.at(cell, marks.cells[cell]) for cell in cells_of(facts)]
        elif len(marks.cells) < len(grid.cells) and self._rim.keys() <= marks.cells.keys():
            premises = [Fact.at(row[0], marks.cells[row[0]]) for row in grid.rows]
            for row in grid.rows:
                is_inside = marks.cells[row[0]] == INSIDE
                for pair in pairwise(row):
                    premises.append(Fact("border", pair, holds=marks.borders[pair]))
                    is_inside ^= marks.borders[pair]
                    if pair[1] not in marks.cells:
                        facts.append(Fact.at(pair[1], INSIDE if is_inside else OUTSIDE))
        return self._step(BOOKKEEPING, facts, self.state(facts), premises) if facts else None

    def step_within(self, level: int, marks: Marks, deadline: Deadline) -> Step | None:
        """An open edge that closes a round trip over known ones."""
        if level < CROSSINGS.level:
            return None
        known: dict[Cell | None, dict[Cell | None, Fact]] = {}  # None is beyond the rim
        ways: list[tuple[Cell, Cell | None, Fact]] = [
            (*pair, Fact("border", pair, holds=drawn)) for pair, drawn in marks.borders.items()
        ]
        ways += [(cell, None, Fact.at(cell, token)) for cell, token in marks.cells.items()]
        for one, other, fact in ways:
            known.setdefault(one, {})[other] = known.setdefault(other, {})[one] = fact
        roots: dict[Cell | None, Cell | None] = {}
        for start in known:
            if start not in roots:
                roots |= dict.fromkeys(_routes(known, start), start)
        gaps = [*self.puzzle.grid.edges, *((cell, None) for cell in self._rim)]
        for one, other in gaps:
            if roots.get(one, one) == roots.get(other, other) and other not in known[one]:
                return self._crossing(one, other, _routes(known, one)[other])
        return None

    def _crossing(self, one: Cell, other: Cell | None, route: tuple[Fact, ...]) -> Step:
        crossed = sum(map(_is_line, route))
        fact = Fact.at(one, INSIDE if crossed % 2 else OUTSIDE)
        if other:
            fact = Fact("border", (one, other), holds=crossed % 2 == 1)
        stops = [cell_name(cell) for way in route for cell in way.cells if cell not in (one, other)]
        stops += ["the outside"] * bool(other and any(way.kind == "cell" for way in route))
        text = (
            f"a walk from {cell_name(one)} to {cell_name(other) if other else 'the outside'}"
            f"{f' by way of {listed(stops)}' if stops else ''} crosses {amount(crossed, 'line')}. "
            f"A round trip crosses the loop an even number of times, so {self.state([fact])}"
        )
        return self._step(CROSSINGS, [fact], text, route)

    def _step(
        self, technique: Technique, facts: list[Fact], text: str, premises: Iterable[Fact]
    ) -> Step:
        cells = cells_of(facts)
        where = cell_list(cells) if len(cells) < 4 else "the whole grid"
        return Step(technique, tuple(facts), sentence(text), where, tuple(cells), tuple(premises))

    def state(self, facts: Iterable[Fact]) -> str:
        told = list(facts)
        outer = [f for f in told if f.kind == "cell" and f.holds and f.cells[0] in self._rim]
        parts = [super().state(rest)] if (rest := [f for f in told if f not in outer]) else []
        for token, article, word in (INSIDE, "a", "and"), (OUTSIDE, "no", "or"):
            sides = [
                f"the {listed(self._rim[cell], word)} of {cell_name(cell)}"
                for cell in cells_of(fact for fact in outer if fact.token == token)
            ]
            if sides:
                parts.append(f"{article} line runs along {listed(sides, word)}")
        return clauses(parts)

    def technique(self, inference: Inference) -> Technique:
        rules, premises, facts, _ = inference
        if facts and not rules:
            return SHADING
        if facts and len(rules) == 1 and rules[0].name == NUMBER:
            return LAST_PLACES if _is_line(facts[0]) else COUNT_MET
        if facts and self._at_dot(inference):
            if _is_line(facts[0]):
                return WAY_ON
            return BOOKKEEPING if any(map(_is_line, premises)) else DEAD_END
        return super().technique(inference)

    def because(self, inference: Inference) -> str | None:
        rules, premises, facts, _ = inference
        if not rules:
            return self.state(premises)
        if dot := self._at_dot(inference):
            if _is_line(facts[0]):
                return f"the line at {dot} has only one way on"
            if any(map(_is_line, premises)):
                return f"the loop cannot branch at {dot}"
            return f"a line to {dot} would have no way on"
        if len(rules) > 1 and rules[0].name == PASSING and rules[1].name == "single":
            return "the loop is closed"
        if len(rules) > 1 or rules[0].name != NUMBER:
            return None
        if _is_line(facts[0]):
            return f"{self.subject(rules[0])} has no side to spare"
        return f"{self.subject(rules[0])} {'has all its lines' if premises else 'allows no line'}"

    def pattern(self, inference: Inference) -> str | None:
        numbers = [rule for rule in inference.rules if rule.name == NUMBER]
        dots = [rule for rule in inference.rules if rule.name == PASSING]
        cells = [cell for rule in numbers for cell in self.clues[rule.clue or ""].cells]
        if not all(set(cells).intersection(fact.cells) for fact in inference.facts):
            return None
        if len(numbers) == len(inference.rules) == 1 and len(self._rim.get(cells[0], ())) == 2:
            return f"in the corner, {self.subject(numbers[0])} takes both outer sides or neither"
        if len(numbers) == len(dots) == 1 and len(inference.rules) == 2:
            return self._at_corner(inference, numbers[0], cells[0], dots[0])
        if [self.puzzle.tokens[cell] for cell in cells] != ["3", "3"] or inference.premises:
            return None
        threes, apart = f"the 3s at {cell_list(cells)}", math.dist(*cells)
        if Fact("border", edge(*cells)) in inference.facts:
            return f"the loop cannot just ring {threes}. It must wind between them like an S"
        if 1 < apart < 2:
            return f"each of {threes} can have only one side at the corner that they share"
        return None

    def _at_corner(self, inference: Inference, number: Rule, cell: Cell, dot: Rule) -> str | None:
        """The other edges at a dot say how many of a cell's two sides there are lines."""
        others = [fact for fact in inference.premises if cell not in fact.cells]
        if cell not in dot.cells or len(others) != len([*dot.cells]) // 2:
            return None
        row, col = self._dot_of(dot)
        corner = f"{'bottom' if row > cell[0] else 'top'} {'right' if col > cell[1] else 'left'}"
        subject = self.subject(number)
        if any(map(_is_line, others)):
            return f"a line comes to {subject} at its {corner} corner and takes just one side there"
        return (
            f"no line can leave {subject} at its {corner} corner. "
            "It takes both sides there or neither"
        )

    def breach(self, inference: Inference) -> str | None:
        rules, lines = inference.rules, sum(map(_is_line, inference.premises))
        if dot := self._at_dot(inference):
            is_branch = lines == len(inference.premises) > 1
            return f"the loop {'branches' if is_branch else 'has a dead end'} at {dot}"
        if len(rules) == 1 and rules[0].name == NUMBER:
            return f"{self.subject(rules[0])} has too {'many' if lines else 'few'} lines"
        return None

    def subject(self, rule: Rule) -> str:
        return self._dot(rule) if rule.name == PASSING else super().subject(rule)

    def connecting(self, inference: Inference, cut: Cut) -> str:
        """The loop's nodes are dots, which have no names."""
        if cut.kind == "loop" and inference.facts:
            return "one more line would close the loop too soon"
        if cut.kind == "loop":
            return "the loop closes too soon"
        dot = self._dot_at(cut.cell) if cut.cell else "one dot"
        if cut.kind == "exit":
            return f"the line at {dot} has only one way left to the rest"
        return f"{dot} is cut off from the rest"

    def _at_dot(self, inference: Inference) -> str | None:
        rules = inference.rules
        return self._dot(rules[0]) if len(rules) == 1 and rules[0].name == PASSING else None

    def _dot(self, rule: Rule) -> str:
        return self._dot_at(self._dot_of(rule))

    def _dot_of(self, rule: Rule) -> Cell:
        (top, left), (bottom, right) = min(rule.cells), max(rule.cells)
        return top + (bottom > 0), left + (right > 0)

    def _dot_at(self, dot: Cell) -> str:
        """Dots go by the cell to their lower right."""
        row, col = dot
        corner = f"{'bottom' if row else 'top'} {'right' if col else 'left'}"
        return f"the {corner} corner of {cell_name((max(row - 1, 0), max(col - 1, 0)))}"


def _counts(rule: Rule, variables: set[int]) -> bool:
    """Whether a rule is only clauses and counts of these variables."""
    counts = [record for record in rule.records if isinstance(record, Count)]
    parts = [*rule.clauses, *((*count.literals, *count.when) for count in counts)]
    return len(counts) == len(rule.records) and all(variables >= set(map(abs, p)) for p in parts)


def _routes(
    known: dict[Cell | None, dict[Cell | None, Fact]], start: Cell | None
) -> dict[Cell | None, tuple[Fact, ...]]:
    """The shortest walk over known edges to each place that has one."""
    routes: dict[Cell | None, tuple[Fact, ...]] = {start: ()}
    queue = [start]
    for place in queue:
        for near, fact in known[place].items():
            if near not in routes:
                routes[near] = (*routes[place], fact)
                queue.append(near)
    return routes
