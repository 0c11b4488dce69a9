"""The contract that every genre is held to, in six parts."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import prod
from random import Random

from ..companions.composer import Draft
from ..drawing import terminal
from ..drawing.svg import to_svg
from ..formats.reading import parse
from ..formats.writing import convert
from ..hints.path import explain
from ..model.answer import Marks
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..setting.composing import composer_of
from ..setting.generate import generate
from ..setting.minimize import minimize
from ..setting.repair import repair
from ..solvers import search
from ..solvers.session import Config, installed_backends
from . import hands
from .agreement import Failures, compare
from .encoding import GenreFault, check_encoding, drawings, draws_borders
from .samples import composers, misprints, near_miss, planted_on, thinned

TINY = (3, 3), (2, 3), (2, 2), (4, 4)  # the first that can be exhausted is used
MOST_DRAWINGS = 4096
MOST_ANSWERS = 100
FEW_ANSWERS = 4  # CP-SAT takes a hundredth of a second for each
LARGER = (6, 7), (6, 6), (7, 7), (8, 8)


def check_contract(example: Puzzle, picture: str | None = None, seed: int = 0) -> None:
    """Hold the genre of a small unique puzzle to the whole contract. Raises GenreFault.

    `picture` is what `puzzlesat solve` should draw for it. The genre must be registered.
    """
    for part in PARTS.values():
        part(example, Random(seed))
    if picture is not None and (drawn := stored_picture(example)).strip() != picture.strip():
        raise GenreFault(example, f"its picture has changed, to\n{drawn}")


def _solution(example: Puzzle) -> Marks:
    result = search.solve(example)
    if result.status != "unique":
        raise GenreFault(example, f"the example must be unique, and is {result.status}")
    return example.marks(result.solutions[0])


def stored_picture(example: Puzzle) -> str:
    return terminal.draw([example.picture(_solution(example))], colour=False) + "\n"


def _tiny_puzzles(example: Puzzle, rng: Random) -> Iterator[tuple[Puzzle, Marks | None]]:
    for size in TINY:
        found = list(composers(example, size))
        if found and (size == TINY[-1] or _count(found[0].blank()) <= MOST_DRAWINGS):
            for composer in found:
                puzzle, answer = planted_on(composer, rng) or (composer.blank(), None)
                yield puzzle, answer
                if composer is found[0]:
                    sparse = thinned(puzzle, rng, 0.4)
                    yield next(misprints(sparse, example, rng), sparse), answer
            return


def _count(puzzle: Puzzle) -> int:
    """Roughly how many drawings there are."""
    grid = puzzle.grid
    if puzzle.draws_lines:
        return int(2 ** len(grid.edges))
    divisions = 2 ** len(grid.edges) if draws_borders(puzzle, puzzle.model()) else 1
    return int(divisions) * prod(len(puzzle.answer_tokens(cell)) for cell in grid.cells)


def exhaustive(example: Puzzle, rng: Random) -> None:
    """On tiny grids the constraints allow just what the checker does, on both back ends."""
    tiny = list(_tiny_puzzles(example, rng))
    for puzzle, answer in tiny or [(example, _solution(example))]:
        answers = search.count(puzzle, MOST_ANSWERS).solutions
        if answers >= MOST_ANSWERS:
            continue
        candidates = []
        with suppress(PuzzleError):  # a grid of digits has too many
            for marks in islice(drawings(puzzle), 4 * MOST_DRAWINGS):
                # Most lines are plainly wrong, and writing them all out would take the longest.
                if not (puzzle.draws_lines and any(puzzle.check(marks))):
                    candidates.append(puzzle.answer(marks))
        if answer:
            candidates += [puzzle.answer(near_miss(puzzle, answer, rng)) for _ in range(40)]
        backends = None if answers <= FEW_ANSWERS else ("sat",)
        check_encoding(puzzle, candidates, backends, most_clues=1)
    for backend in installed_backends():
        if (status := search.solve(example, Config(backend)).status) != "unique":
            raise GenreFault(example, f"the example is {status} on {backend}")


def _planted(example: Puzzle, rng: Random) -> list[Draft]:
    usual = composer_of(type(example)).side()
    for size in (
        *(LARGER if usual >= 5 else [(usual, usual)]),
        (example.grid.height, example.grid.width),
    ):
        drafts = [planted_on(composer, rng) for composer in composers(example, size)]
        if drafts and drafts[0]:
            return [draft for draft in drafts if draft]
    return [Draft(example, _solution(example))]


def planted(example: Puzzle, rng: Random) -> None:
    """A planted answer with all its clues is accepted, and under other tokens both sides agree."""
    for puzzle, answer in _planted(example, rng):
        if not compare(puzzle, puzzle.answer(answer)):
            raise GenreFault(
                puzzle, "the checker refuses the planted answer", puzzle.answer(answer)
            )
        for other in islice(misprints(thinned(puzzle, rng, 0.2), example, rng), 8):
            compare(other, puzzle.answer(answer))


def failing(example: Puzzle, rng: Random) -> None:
    """Every rule is seen to refuse an answer, in the checker and in the constraints."""
    failures, drafts = Failures(), [Draft(example, _solution(example)), *_planted(example, rng)]
    for puzzle, answer in drafts:
        failures.explore(thinned(puzzle, rng, 0.5), answer, rng, 25)
    for puzzle, answer in drafts:
        for other in (
            puzzle,
            thinned(puzzle, rng, 0),
            *islice(misprints(puzzle, example, rng), 30),
        ):
            if failures.unseen(other):
                failures.explore(other, answer, rng, 60)
        if unseen := failures.unseen(puzzle):
            side = "constraints" if failures.in_checker >= unseen else "checker"
            raise GenreFault(puzzle, f"no answer broke {sorted(unseen)} in the {side}")


def round_trips(example: Puzzle, rng: Random) -> None:
    """A puzzle comes back whole from its file, its links and Penpa+."""
    plain = example.edited(title=None, author=None, source=None, notes=None)
    for puzzle in plain, *(it.puzzle for it in _planted(example, rng)):
        for name in "toml", "penpa", *["puzzlink"] * _has_link(puzzle, example):
            text = convert(puzzle, name)
            back = parse(text)
            # A link numbers its rooms afresh, and may name the genre's parent.
            if back != puzzle and (
                name == "toml" or convert(back, name) != text or _differs(back, puzzle)
            ):
                raise GenreFault(puzzle, f"it comes back from {name} as {dict(back.data)}")


def _has_link(puzzle: Puzzle, example: Puzzle) -> bool:
    """The site cannot hold a switch that is ours alone, unless the example shows that it can."""
    switches = {key for key, value in puzzle.data.items() if value is True} - example.data.keys()
    return puzzle.link is not None and switches <= {*(puzzle.link.flags or {}).values()}


def _differs(one: Puzzle, other: Puzzle) -> bool:
    pictures = one.picture(), other.picture()
    parts = [(it.fills, it.borders, len(it.shapes), it.bank) for it in pictures]
    return parts[0] != parts[1]


def pictures(example: Puzzle, rng: Random) -> None:
    """The picture shows every clue, and the answer."""
    solution, blank = _solution(example), example.picture()
    if to_svg(example.picture(solution)) == to_svg(blank):
        raise GenreFault(example, "its picture does not show the answer")
    for clue in example.clues():
        if replace(example.without([clue.key]).picture(), grid=blank.grid) == blank:
            raise GenreFault(example, f"its picture does not show {clue.text}")


def tools(example: Puzzle, rng: Random) -> None:
    """It is generated, repaired, minimized, explained, played and set."""
    solution = _solution(example)
    if explain(example).outcome != "solved":
        raise GenreFault(example, "the explanation does not reach the solution")
    hands.play(example, solution)
    hands.edit(example)
    sparse = minimize(example).puzzle
    if sparse.clues():
        draft = sparse.without([rng.choice(sparse.clues()).key])
        _require_unique(repair(draft, example.answer(solution)).puzzle, "repair")
    for composer in islice(composers(example, (example.grid.height, example.grid.width)), 1):
        if not composer.impossibility():
            size = composer.grid.height, composer.grid.width
            seed, chosen = rng.randrange(100), composer.chosen
            for made in generate(type(example), size, seed, settings=chosen, difficulty="any"):
                _require_unique(made.puzzle, "generate")


def _require_unique(puzzle: Puzzle, tool: str) -> None:
    if (status := search.solve(puzzle).status) != "unique":
        raise GenreFault(puzzle, f"{tool} gave a puzzle that is {status}")


PARTS: dict[str, Callable[[Puzzle, Random], None]] = {
    part.__name__: part for part in (exhaustive, planted, failing, round_trips, pictures, tools)
}
