"""Checking a genre's constraints against its rule checker, on puzzles small enough to exhaust."""

from collections.abc import Collection, Iterable, Iterator
from itertools import product
from math import prod

from ..model.answer import ON_LINE, Answer, Marks
from ..model.errors import PuzzleError
from ..model.grid import Cell, Edge, areas
from ..model.model import Model
from ..model.puzzle import Puzzle
from ..solvers.search import blocking_clause
from ..solvers.session import Config, installed_backends, open_session

MOST_DRAWINGS = 1_100_000
MOST_ANSWERS = 20_000


class GenreFault(AssertionError):
    """A genre contradicts itself. The message shows the puzzle, and the answer in dispute."""

    def __init__(self, puzzle: Puzzle, text: str, answer: Answer | None = None) -> None:
        lines = [f"{puzzle.genre}: {text}"]
        for key, value in puzzle.data.items():
            lines += _shown(key, value)
        if answer:
            lines += _shown("answer", answer.grid)
            lines += _shown("answer's regions", answer.regions) if answer.regions else []
        super().__init__("\n".join(lines))


def _shown(name: str, value: object) -> list[str]:
    if isinstance(value, tuple) and all(isinstance(row, tuple) for row in value):
        return [f"{name}:", *("  " + " ".join(map(str, row)) for row in value)]
    return [f"{name}: {value}"]


def check_encoding(
    puzzle: Puzzle,
    candidates: Iterable[Answer] | None = None,
    backends: Iterable[str] | None = None,
    most_clues: int | None = None,
) -> set[Answer]:
    """The puzzle's answers. Raises GenreFault unless its constraints and its checker agree.

    The checker is shown every way to fill the grid, or only the `candidates`. Whatever the
    constraints allow is checked in either case. By default every installed back end is tried.
    Each clue, up to `most_clues`, is switched off too.
    """
    valid = checker_answers(puzzle, candidates)
    model = puzzle.model()
    _check_tags(puzzle, model)
    found = {}
    for backend in installed_backends() if backends is None else backends:
        for kind, built in ("full", model), ("plain", puzzle.model(plain=True)):
            what = f"the {kind} model on {backend}"
            found[what] = valid = _compare(puzzle, built, valid, what, backend)
    for what, answers in found.items():  # a later model may have found more than the candidates
        _require(puzzle, valid, answers, what)
    if valid and (reason := puzzle.impossibility()):
        raise GenreFault(puzzle, f"it has an answer, but impossibility says: {reason}", min(valid))
    if any(rule.implied for rule in model.rules):
        unaided, _ = model.switched(lambda rule: None, implied=False)
        _compare(puzzle, unaided, valid, "the model without its implied rules")
    _check_clues(puzzle, model, most_clues)
    return valid


def checker_answers(puzzle: Puzzle, candidates: Iterable[Answer] | None = None) -> set[Answer]:
    """The answers that the checker accepts, among all drawings or the `candidates`."""
    valid = set()
    for answer in map(puzzle.answer, drawings(puzzle)) if candidates is None else candidates:
        violations = puzzle.violations(answer)
        for violation in violations:
            if violation.rule != "answer" and violation.rule not in puzzle.rules:
                raise GenreFault(puzzle, f'check names "{violation.rule}", which is not in rules')
        if not violations:
            valid.add(puzzle.answer(puzzle.marks(answer)))
    return valid


def solver_answers(puzzle: Puzzle, backend: str = "sat") -> set[Answer]:
    """The answers that the constraints allow. Raises GenreFault if the checker refuses one."""
    return _compare(puzzle, puzzle.model(plain=True), set(), f"the model on {backend}", backend)


def _compare(
    puzzle: Puzzle, model: Model, valid: set[Answer], what: str, backend: str = "sat"
) -> set[Answer]:
    """The model's answers, which must all be valid and must include those known to be."""
    found: set[Answer] = set()
    with open_session(model, Config(backend)) as session:
        while (true := session.solve()) is not None:
            answer = puzzle.answer(model.marks(true))
            if answer in found:
                raise GenreFault(puzzle, f"{what} counts one answer twice", answer)
            if answer not in valid and (violations := puzzle.violations(answer)):
                rule, _, text = violations[0]
                text = f'{what} is too loose: it allows an answer that breaks "{rule}": {text}'
                raise GenreFault(puzzle, text, answer)
            found.add(answer)
            if len(found) > MOST_ANSWERS:
                raise PuzzleError(f"over {MOST_ANSWERS:,} answers: test a smaller puzzle")
            session.add_clause(blocking_clause(model, true))
    _require(puzzle, valid, found, what)
    return found


def _require(puzzle: Puzzle, valid: set[Answer], found: set[Answer], what: str) -> None:
    if missed := valid - found:
        answer = min(missed)
        text = f"{what} is too strict: it forbids an answer that the checker accepts"
        raise GenreFault(puzzle, text + _blame(puzzle, answer), answer)


def _blame(puzzle: Puzzle, answer: Answer) -> str:
    """The rules of the full model that forbid an answer, if any do."""
    model, switches = puzzle.model().switched(lambda rule: rule.name)
    with open_session(model) as session:
        if session.solve([*model.literals(puzzle.marks(answer)), *switches.values()]) is not None:
            return ""
        core = session.core()
    names = [f'"{name}"' for name, switch in switches.items() if switch in core]
    return f", through {' and '.join(names) or 'the way it declares the answer'}"


def _check_tags(puzzle: Puzzle, model: Model) -> None:
    keys = {clue.key for clue in puzzle.clues()}
    for rule in model.rules:
        if rule.name not in puzzle.rules:
            raise GenreFault(puzzle, f'encode names "{rule.name}", which is not in rules')
        if rule.clue is not None and rule.clue not in keys:
            raise GenreFault(puzzle, f'"{rule.name}" names {rule.clue}, which is not among clues')


def _check_clues(puzzle: Puzzle, model: Model, most: int | None) -> None:
    """Switching a clue's rules off must give the puzzle without that clue."""
    for clue in puzzle.clues()[:most]:
        switched, switches = model.switched(lambda rule: rule.clue)
        for key, switch in switches.items():
            switched.definitions.clause(-switch if key == clue.key else switch)
        lesser = puzzle.without([clue.key])
        what = f"the model with {clue.text} switched off"
        expected = solver_answers(lesser)
        _require(lesser, _compare(lesser, switched, expected, what), expected, "the plain model")


def draws_borders(puzzle: Puzzle, model: Model) -> bool:
    """Whether an answer's borders are marks of their own, and do not follow from its tokens."""
    has_choice = any(len(tokens) > 1 for tokens in model.cells.values())
    return puzzle.finds_regions or (bool(model.borders) and not has_choice)


def drawings(puzzle: Puzzle) -> Iterator[Marks]:
    """Every way to fill the grid with lines, borders and tokens."""
    grid, model = puzzle.grid, puzzle.model()
    tokens = {cell: list(puzzle.answer_tokens(cell)) for cell in grid.cells}
    off_line = {cell: [t for t in tokens[cell] if t != ON_LINE] for cell in grid.cells}
    strands: dict[Edge, range] = {}
    if puzzle.draws_lines:
        most = max([1, *map(len, model.lines.values())])
        strands = {
            pair: range(most + 1 if all(ON_LINE in tokens[cell] for cell in pair) else 1)
            for pair in grid.edges
        }
    else:
        off_line = tokens
    edges = grid.edges if draws_borders(puzzle, model) else []
    size = prod(max(len(each), 1) for each in (*off_line.values(), *strands.values()))
    if size << len(edges) > MOST_DRAWINGS:
        raise PuzzleError(
            f"there are over {MOST_DRAWINGS:,} ways to fill this {grid.height}x{grid.width} grid: "
            "test a smaller puzzle, or pass candidates"
        )
    divisions = list(_divisions(grid.cells, edges))
    for counts in product(*strands.values()):
        lines = dict(zip(strands, counts, strict=True))
        visited = {cell: [ON_LINE] for pair, count in lines.items() if count for cell in pair}
        for filling in product(*(off_line | visited).values()):
            cells = dict(zip(grid.cells, filling, strict=True))
            yield from (Marks(cells, lines, borders) for borders in divisions)


def _divisions(cells: Collection[Cell], edges: list[Edge]) -> Iterator[dict[Edge, bool]]:
    """Every set of borders in which each has a different area on either side."""
    for drawn in product((False, True), repeat=len(edges)):
        borders = dict(zip(edges, drawn, strict=True))
        open_edges = {pair for pair in edges if not borders[pair]}
        area = {cell: each[0] for each in areas(cells, open_edges.__contains__) for cell in each}
        if all(area[one] != area[other] for one, other in borders.keys() - open_edges):
            yield borders
