"""Hashi hints speak of whole bridges, from island to island."""

from collections.abc import Iterable
from itertools import pairwise

from ...companions.phrases import amount, clauses, edge_list, sentence
from ...companions.steps import Fact, Step, Technique, cells_of
from ...companions.tutor import Inference, Tally, Tutor
from ...model.answer import ON_LINE, Marks
from ...model.deadline import Deadline
from ...model.grid import Cell, edge
from .hashi import Hashi

EVERY_NEIGHBOUR = Technique("every neighbour", 1, "See whether it can do without a neighbour.")
_BRIDGES = {
    (1, True): "a bridge",
    (2, True): "a double bridge",
    (1, False): "no bridge",
    (2, False): "no second bridge",
}


class HashiTutor(Tutor):
    puzzle: Hashi

    def __init__(self, puzzle: Hashi) -> None:
        super().__init__(puzzle)
        self._ends: dict[tuple[Cell, ...], tuple[Cell, Cell]] = {
            pair: (span[0], span[-1]) for span in puzzle.spans() for pair in pairwise(span)
        }

    def state(self, facts: Iterable[Fact]) -> str:
        told = list(facts)
        lines = [fact for fact in told if fact.kind == "line"]
        if not lines or not all(f.cells in self._ends and f.strands <= 2 for f in lines):
            return super().state(told)
        spans: dict[tuple[int, bool], set[tuple[Cell, Cell]]] = {}
        for fact in lines:
            stronger = fact._replace(strands=2 if fact.holds else 1)
            if stronger == fact or stronger not in lines:
                spans.setdefault((fact.strands, fact.holds), set()).add(self._ends[fact.cells])
        said = [
            f"{_BRIDGES[kind]} joins {edge_list(ends, '{} to {}', 'and' if kind[1] else 'or')}"
            for kind, ends in spans.items()
        ]
        crossed = set(cells_of(lines))
        if rest := [f for f in told if f.kind != "line" and f.cells[0] not in crossed]:
            said.append(super().state(rest))
        return clauses(said)

    def step_within(self, level: int, marks: Marks, deadline: Deadline) -> Step | None:
        """An island that could not be met without any one of its neighbours."""
        for island, count in self.puzzle.counts.items():
            pairs = [edge(island, near) for near in self.puzzle.grid.neighbours(island)]
            ways = [pair for pair in pairs if pair in self._ends and marks.lines.get(pair) != 0]
            spans = {self._ends[pair] for pair in ways if pair not in marks.lines}
            if spans and count > 1 and count == 2 * len(ways) - 1:
                edges = [pair for pair, ends in self._ends.items() if ends in spans]
                lines = [Fact("line", pair, strands=1) for pair in edges]
                facts = (*lines, *(Fact.at(cell, ON_LINE) for cell in cells_of(lines)))
                shut = (pair for pair in pairs if pair in self._ends and pair not in ways)
                clue = self.clues[island]
                reason = f"{clue.text} has only {amount(len(ways), 'neighbour')} within reach"
                return Step(
                    EVERY_NEIGHBOUR,
                    facts,
                    sentence(f"{reason} and can spare none, so {self.state(facts)}"),
                    clue.text,
                    (island,),
                    tuple(Fact("line", pair, strands=1, holds=False) for pair in shut),
                    (clue,),
                    ("count",),
                    (island,),
                    weight=0.5,
                )
        return None

    def counting(self, inference: Inference, tally: Tally) -> str:
        if tally.full or not inference.facts:
            return super().counting(inference, tally)
        subject = self.subject(inference.rules[0])
        return f"{subject} needs {amount(tally.bound, 'bridge')} and has room for no more than that"
