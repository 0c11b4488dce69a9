"""What a printed puzzle tells its solver."""

import pypdfium2
import pytest
from checkout import EXAMPLES

import puzzlesat
from puzzlesat.drawing.booklet import booklet
from puzzlesat.drawing.directions import directions
from puzzlesat.drawing.images import Exhibit
from puzzlesat.drawing.svg import to_svg
from puzzlesat.drawing.terminal import draw
from puzzlesat.encoders.registry import find_genre
from puzzlesat.encoders.rooked.genre import Akari
from puzzlesat.formats.examples import small_example
from puzzlesat.model.picture import Symbol, Text

SPLIT = "abbb\nbbba\nddcc\nddcc"


def made(genre, **keys):
    return find_genre(genre)(keys)


def told(*puzzles):
    found = directions(dict(enumerate(puzzles, 1)))
    return " ".join([found.instructions, *found.sentences])


@pytest.mark.parametrize(
    ("genre", "keys"),
    [
        ("targets", {"grid": SPLIT}),
        ("star-battle", {"grid": SPLIT.replace("a", "1")}),
        ("jigsaw-sudoku", {"grid": "....\n" * 4, "regions": "aabb\nabba\nddcc\nddcc"}),
    ],
)
def test_a_region_in_pieces_is_lettered(genre, keys):
    picture = made(genre, **keys).picture()
    letters = {shape.cell: shape.text for shape in picture.shapes if isinstance(shape, Text)}
    assert letters[0, 0] == letters[1, 3] == "a" and (0, 2) not in letters
    assert draw([picture], colour=False).count("┃ a") >= 2
    assert to_svg(picture).count(">a</text>") == len(letters)


def test_whole_regions_and_holes_are_not_lettered():
    assert made("targets", grid="#abb\naabb\nddcc\nddc#").picture().shapes == []


def test_a_missing_dot_a_sign_and_a_pit_differ():
    puzzle = puzzlesat.load('genre = "ariadne"\ngrid = "S F x 0>\\n. . . x"')
    fills = puzzle.picture(puzzle.marks(puzzlesat.solve(puzzle).solutions[0])).fills
    assert (fills[0, 2], fills[0, 3], fills[1, 2]) == ("void", "grey", "shade")
    assert "Mark some of the dots as pits" in told(puzzle)


def test_only_the_rules_in_force_are_told():
    blank = made("light-maze", digits="1-4", grid=".......\n" * 7)
    summed = blank.edited(clues={"left": ["W0", *[""] * 6]})
    labelled = blank.edited(regions="a......\n" * 7)
    assert not any(word in told(summed) for word in ("label", "arrow"))
    assert "A sum of 0 means" in told(summed) and "sum" not in told(blank)
    assert "Puzzles 2-3, 5: Cells with equal" in told(blank, labelled, labelled, blank, labelled)
    assert "one kind" not in told(made("totally-rooked", pieces={"rook": 1}, grid=". #"))


def test_a_variant_is_told_by_its_rules_and_has_no_example():
    class Dim(Akari):
        genre = "akari"
        rules = Akari.rules | {"dim": "No bulb is in a corner."}

    assert told(Dim({"grid": ". 1"})).strip() == " ".join(Dim.rules.values())
    assert small_example(Dim) is None
    assert small_example(Akari) == puzzlesat.load(EXAMPLES / "akari/small.toml")


def test_a_custom_piece_is_described_and_drawn():
    custom = {"camel": {"letter": "L", "leaps": [[1, 3]]}}
    puzzle = made("totally-rooked", pieces={"camel": 1, "rook": 1}, custom=custom, grid=".")
    assert "camel (L) attacks by a leap of 3 cells along a row or column and 1 aside" in told(
        puzzle
    )
    ((caption, picture),) = directions({1: puzzle, 2: puzzle}).diagrams
    dots = [it.cell for it in picture.shapes if isinstance(it, Symbol) and it.name == "dot"]
    assert caption == "camel" and len(dots) == 8
    assert all(sorted((abs(row - 3), abs(col - 3))) == [1, 3] for row, col in dots)


def test_a_booklet_has_an_example_notes_and_difficulty(cli, tmp_path):
    text = 'genre = "akari"\nnotes = "Start <here>."\ngrid = ". 2\\n# ."'
    result = cli("render", "-", "-o", tmp_path / "b.pdf", "--title", "T", input=text)
    assert (result.exit_code, result.stderr) == (0, "")
    page = pypdfium2.PdfDocument(tmp_path / "b.pdf")[0].get_textpage().get_text_bounded()
    assert all(part in page for part in ("Example", "Its solution", "Start <here>.", "easy"))


@pytest.mark.parametrize("side", [5, 7, 10, 14])
def test_pages_are_filled_within_their_margins(side):
    puzzle = made("akari", grid=("." * side + "\n") * side)
    *pages, _ = pypdfium2.PdfDocument(booklet([Exhibit(puzzle)] * 20, answers=False).content)
    for page in pages:
        body = page.render(scale=0.5, crop=(0, 45, 0, 0), grayscale=True).to_pil()
        bottom = body.point(lambda grey: 255 * (grey < 200)).getbbox()[3]
        assert 0.7 * body.height < bottom < body.height
