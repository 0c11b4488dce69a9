"""Light Maze hints: regions are reasoned about by their shapes, and sums by their digits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from ...companions.phrases import amount, area_name, cell_list, listed, sentence
from ...companions.steps import Fact, Step, Technique, cells_of, facts_of
from ...companions.tutor import BOOKKEEPING, Inference, Refutation, Tutor
from ...model.answer import Marks
from ...model.constraints import Rule
from ...model.deadline import Deadline
from ...model.grid import Cell, cell_name, edge
from .genre import LightMaze
from .light import COLOURS, FILTERS, PASSED, SumClue
from .shapes import Shapes, TooMany, can_differ
from .sums import subsets_adding_to

REGION_SHAPES = Technique("region shapes", 2, "See what shapes this cell's region can still take.")
NO_REGION = Technique("no region", 2, "See whether a whole region could include this cell.")
FILTER_PAIR = Technique("filter pair", 2, "A filter has two places left, side by side.")
PART_OF_A_RULE = Technique("part of a rule", 3, "The marks here leave one thing no choice.")
FEW_SHAPES = 3  # more are a level harder to go through
MOST_SHAPES_FOR_DIGITS = 8
MOST_SUMS_TOLD = 4


class _Finding(NamedTuple):
    start: Cell
    shapes: Shapes
    number: int  # of shapes
    facts: list[Fact]


class LightMazeTutor(Tutor):
    puzzle: LightMaze

    def __init__(self, puzzle: LightMaze) -> None:
        super().__init__(puzzle)
        self._sums = {clue.key: clue for clue in puzzle.sums}

    def step(self, marks: Marks, deadline: Deadline) -> Step | None:
        """Wall off a cell that must be a filter, before it is known which."""
        digits = self.puzzle.digit_tokens
        for cell, struck in sorted(marks.ruled_out.items()):
            if not struck.issuperset(digits):
                continue
            sides = [edge(cell, near) for near in self.puzzle.grid.neighbours(cell)]
            if facts := tuple(Fact("border", pair) for pair in sides if pair not in marks.borders):
                name = cell_name(cell)
                text = f"{name} must be a filter and lies in no region, so {self.state(facts)}."
                premises = tuple(Fact.at(cell, digit, holds=False) for digit in digits)
                return Step(BOOKKEEPING, facts, text, name, (cell,), premises)
        return None

    def _filter_pair(self, marks: Marks) -> Step | None:
        for (name, line), token in product(self.puzzle.grid.lines.items(), FILTERS):
            barred = [
                Fact.at(cell, marks.cells.get(cell, token), holds=cell in marks.cells)
                for cell in line
                if marks.cells.get(cell, token) != token or token in marks.ruled_out.get(cell, ())
            ]
            pair = tuple(sorted(set(line).difference(cells_of(barred))))
            if len(pair) != 2 or pair in marks.borders:
                continue
            if pair[1] in self.puzzle.grid.neighbours(pair[0]):
                text = (
                    f"{name} has {self.word(token)} at {cell_list(pair, 'or')}. "
                    "Either way, a border divides the two"
                )
                facts, cells = (Fact("border", pair),), tuple(line)
                step = Step(FILTER_PAIR, facts, sentence(text), name, cells, tuple(barred))
                return replace(step, rules=("line",), scope=cells)
        return None

    def harder_step(self, marks: Marks, deadline: Deadline) -> Step | None:
        if step := self._filter_pair(marks):
            return step
        findings = self._findings(marks, deadline)
        best = min(findings, key=lambda finding: finding.number, default=None)
        return None if best is None else self._region_step(marks, best)

    def _findings(self, marks: Marks, deadline: Deadline) -> Iterator[_Finding]:
        puzzle, known = self.puzzle, set(facts_of(marks))
        options = {
            cell: frozenset([marks.cells[cell]] if cell in marks.cells else puzzle.symbols)
            - marks.ruled_out.get(cell, set())
            for cell in puzzle.grid.cells
        }
        digits = {cell: tokens.difference(FILTERS) for cell, tokens in options.items()}

        def is_news(fact: Fact) -> bool:
            return fact.token in options[fact.cells[0]] if fact.token else fact not in known

        for piece in marks.regions(cell for cell in puzzle.grid.cells if digits[cell]):
            deadline.check()
            start = piece[0]
            shapes = Shapes(puzzle, marks, digits, start)
            try:
                if digits[start] == options[start]:
                    count, facts = self._shared(shapes, digits, is_news)
                elif next(iter(shapes), None) is None:
                    count, facts = 0, [Fact.at(start, one, False) for one in sorted(digits[start])]
                else:
                    continue
            except TooMany:
                continue
            if facts:
                yield _Finding(start, shapes, count, facts)

    def _shared(
        self, shapes: Shapes, digits: Mapping[Cell, frozenset[str]], is_news: Callable[[Fact], bool]
    ) -> tuple[int, list[Fact]]:
        """How many shapes there are, and the new marks that they all agree on."""
        found: list[frozenset[Cell]] = []
        shared: set[Fact] = set()
        for shape in shapes:
            drawn = self._drawn(shape)
            shared = shared.intersection(drawn) if found else set(filter(is_news, drawn))
            found.append(shape)
            if not shared and len(found) > MOST_SHAPES_FOR_DIGITS:
                return len(found), []
        if 0 < len(found) <= MOST_SHAPES_FOR_DIGITS:
            choices = [{cell: digits[cell] for cell in shape} for shape in found]
            shared.update(
                Fact.at(cell, digit, holds=False)
                for cell in frozenset.intersection(*found)
                for digit in digits[cell]
                if not any(can_differ(one | {cell: frozenset([digit])}) for one in choices)
            )
        return len(found), sorted(shared)

    def _drawn(self, shape: frozenset[Cell]) -> Iterator[Fact]:
        for cell in shape:
            yield from (Fact.at(cell, name, holds=False) for name in FILTERS)
            for near in self.puzzle.grid.neighbours(cell):
                yield Fact("border", edge(cell, near), holds=near not in shape)

    def _region_step(self, marks: Marks, finding: _Finding) -> Step:
        start, shapes, count, facts = finding
        name, clues = cell_name(start), tuple(self.clues[key] for key in shapes.clues)
        region = amount(len(self.puzzle.digits), "different digit")
        meeting = f" that meets {listed(clue.text for clue in clues)}" if clues else ""
        technique = REGION_SHAPES._replace(level=REGION_SHAPES.level + (count > FEW_SHAPES))
        if count == 0:
            technique = NO_REGION
            text = f"no region of {region}{meeting} can include {name}, so it is a filter"
        else:
            also = f", given {listed(clue.text for clue in clues)}" if clues else ""
            text = (
                f"the region of {name} has only {amount(count, 'shape')} left with room for "
                f"{region}{also}. In {'it' if count == 1 else 'each'}, {self.state(facts)}"
            )
        premises = (fact for fact in facts_of(marks) if not shapes.looked_at.isdisjoint(fact.cells))
        return Step(
            technique,
            tuple(facts),
            sentence(text),
            f"the region of {name}" if count else name,
            (start,),
            tuple(premises),
            clues,
            ("region", *dict.fromkeys("label" if "label" in c.text else "arrow" for c in clues)),
            tuple(sorted(shapes.looked_at)),
        )

    def technique(self, inference: Inference) -> Technique:
        """Sums and regions are better taken whole, so their scraps wait until that is done."""
        if not inference.premises and inference.rule_name in ("arrow", "label"):
            own_cell = self.clues[inference.rules[0].clue or ""].cells
            if len(inference.rules) == 1 and cells_of(inference.facts) == list(own_cell):
                return BOOKKEEPING  # it stands on a digit
        technique = super().technique(inference)
        is_scrap = any(rule.name in ("sum", "region") for rule in inference.rules)
        return PART_OF_A_RULE if is_scrap and technique is not BOOKKEEPING else technique

    def exclusion(self, cell: Cell, tokens: set[str]) -> str:
        if tokens == set(FILTERS):
            return "cannot be a filter"
        if tokens == set(self.puzzle.digit_tokens):
            return "must be a filter"
        return super().exclusion(cell, tokens)

    def choice(self, tokens: list[str]) -> str:
        return listed(tokens, "or")

    def because(self, inference: Inference) -> str | None:
        names = {rule.name for rule in inference.rules}
        if names == {"region"}:
            return f"the region {self._near(inference.rules)} needs each digit once"
        if names == {"arrow"} and not inference.premises:
            return f"{self.subject(inference.rules[0])} stands on a digit"
        if (
            not names
            and inference.facts[0].kind == "border"
            and len(cells_of(inference.premises)) == 1
        ):
            return f"{cell_list(cells_of(inference.premises))} is a filter and lies in no region"
        return None

    def breach(self, inference: Inference) -> str | None:
        if {rule.name for rule in inference.rules} == {"region"}:
            return f"no region {self._near(inference.rules)} can hold each digit once"
        return None

    def supposing(self, facts: Sequence[Fact]) -> str:
        if facts[0].kind == "border" and not facts[0].holds:
            return f"{cell_list(facts[0].cells)} share a region"
        return super().supposing(facts)

    def refuting(self, refutations: Sequence[Refutation]) -> str | None:
        supposed, effects, breach = refutations[0]
        bars_filters = all(fact.is_elimination and fact.token in FILTERS for fact in effects)
        if supposed.kind != "border" or supposed.holds or not effects or not bars_filters:
            return None
        if len(breach.rules) != 1 or breach.rule_name not in ("sum", "line"):
            return None
        return (
            f"{self.subject(breach.rules[0])} needs a filter at "
            f"{cell_list(cells_of(effects), 'or')}, so {self.state([supposed.negated()])}"
        )

    def _near(self, rules: tuple[Rule, ...]) -> str:
        return f"around {area_name(rules[0].cells)}"

    def cases(self, inference: Inference) -> str | None:
        sums = [self._sums[str(rule.clue)] for rule in inference.rules if rule.name == "sum"]
        if not sums:
            return None
        meanings = " ".join(sentence(self._meaning(clue)) for clue in sums)
        left = " left" * bool(inference.premises)
        return f"{meanings} All the ways{left} to fill {sums[0].line_name} agree that"

    def _meaning(self, clue: SumClue) -> str:
        passed = [COLOURS[name] for name in FILTERS if name in PASSED[clue.colour]]
        ahead = [COLOURS[name] for name in FILTERS if name not in PASSED[clue.colour]]
        stretch = " and ".join(
            f"{word} the {listed(names)} filter{'s' * (len(names) > 1)}"
            for word, names in (("after", passed), ("before", ahead))
            if names
        )
        ways = [
            "+".join(map(str, digits)) or "no digit"
            for digits in subsets_adding_to(clue.total, self.puzzle.digits)
        ]
        what = listed(ways, "or") if len(ways) <= MOST_SUMS_TOLD else f"digits worth {clue.total}"
        return f"{clue.text} sees exactly {what} {stretch}"
