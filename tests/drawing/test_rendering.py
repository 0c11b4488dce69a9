import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pypdfium2
import pytest
from checkout import EXAMPLES
from PIL import Image

from puzzlesat.drawing import fonts, glyphs, images, pdf
from puzzlesat.drawing.scene import compose
from puzzlesat.drawing.svg import dark_css, to_svg
from puzzlesat.drawing.vector import CELL, PALETTE, WRITING_ON
from puzzlesat.encoders.rooked.pieces import PIECES
from puzzlesat.formats.sources import load_one
from puzzlesat.model.grid import Grid
from puzzlesat.model.picture import Arrow, Cage, Picture, Symbol, Text, Trail

SVG = "{http://www.w3.org/2000/svg}"
UNIQUE, MULTIPLE, NONE = ". 2\n# .", ". .\n. .", "4 .\n. ."


def akari(grid=UNIQUE, **credits):
    keys = {"genre": "akari", "grid": grid, **credits}
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


def collection(folder, texts):
    rows = (json.dumps({"id": f"p{n}", "puzzle": text}) + "\n" for n, text in enumerate(texts))
    (folder / "set.jsonl").write_text("".join(rows))
    return folder / "set.jsonl"


def pages(path):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path)]


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def bitmap(picture):
    return Image.open(io.BytesIO(pdf.Typesetter().png(compose(picture)))).convert("RGB")


def colour_at(picture, row, col):
    """The colour of the PNG at a place measured in cells from the grid's corner."""
    scene = compose(picture)
    place = col * CELL - scene.left, row * CELL - scene.top
    pixel = bitmap(picture).getpixel(tuple(int(part * pdf.PIXELS_PER_UNIT) for part in place))
    return "#" + bytes(pixel).hex()


def test_everything_lands_in_its_place():
    picture = Picture(Grid(2, 3), fills={(1, 2): "shade"}, borders={((0, 1), (0, 2))})
    picture.lines = {((0, 0), (0, 1)): 1, ((0, 0), (1, 0)): 1, ((1, 0), (1, 1)): 2}
    picture.add(Text((-1, 0), "1"), Text((0, -2), "2"))
    for row, col, name in [
        (1.5, 2.5, "shade"),
        (0.5, 2.5, "paper"),
        (0.5, 2, "ink"),
        (0.5, 1, "accent"),
        (1, 0.5, "accent"),
        (0.5, 0.5, "paper"),  # the turn is rounded off
        (1.5, 1.2, "paper"),  # between two strands
        (1.61, 1.2, "accent"),
    ]:
        assert colour_at(picture, row, col) == PALETTE[name][0], (row, col)


def test_a_loop_on_corners_can_follow_the_outer_edge():
    picture = Picture(Grid(1, 2), "corners", borders={((-1, 0), (0, 0)), ((0, 1), (0, 2))})
    found = [colour_at(picture, *place) for place in ((0, 0.5), (0.5, 2), (0, 1.5))]
    assert found == [PALETTE[name][0] for name in ("accent", "accent", "paper")]


def test_every_shape_looks_different_in_greyscale():
    cell, pair = (0, 0), ((0, 0), (0, 1))
    names = [
        *PIECES,
        "camel",
        "dot",
        "target",
        "star",
        "bulb",
        "ring",
        "disc",
        "diagonal",
        "filter",
    ]
    contents = [[], *([Symbol(cell, name, "X")] for name in names)]
    contents += [[Arrow(cell, way)] for way in "^>v<"] + [[Cage(pair, "3")], [Trail(pair)]]
    contents += [[Text(cell, "1")] * count for count in range(1, 6)]
    contents += [[Text(cell, "1", spot=spot)] for spot in ("corner", "upper-right", "lower-left")]
    pictures = [Picture(Grid(1, 2), shapes=shapes) for shapes in contents]
    pictures += [Picture(Grid(1, 2), crosses={pair}), Picture(Grid(1, 2), highlights={cell})]
    assert len({bitmap(picture).convert("L").tobytes() for picture in pictures}) == len(pictures)
    assert all(glyphs.glyph(name, "ink") for name in PIECES)


@pytest.mark.parametrize("theme", [0, 1])
def test_writing_stands_out_from_every_ground(theme):
    def luminance(name):
        red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(PALETTE[name][theme][1:]))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    for ground in *WRITING_ON, "paper", "grey", "lit", "glow":
        dark, light = sorted(map(luminance, (ground, WRITING_ON.get(ground, "ink"))))
        assert light / dark > 4.5, ground


def test_svg_states_its_geometry_and_can_be_themed():
    svg = to_svg(Picture(Grid(2, 3), shapes=[Text((-1, 1), "7")]))
    root = ElementTree.fromstring(svg)
    assert [root.get(f"data-{key}") for key in ("cell", "rows", "columns")] == ["40", "2", "3"]
    assert root.get("viewBox") == "-10 -50 140 140"
    assert root.find(f"{SVG}text").get("x") == "60"
    assert all(f".{name}{{" in dark_css() for name in re.findall(r'class="(.*?)"', svg))


def test_svg_keeps_text_as_text():
    hostile = '<a b="c">&\x00'
    picture = Picture(Grid(1, 9), shapes=[Text((0, 0), hostile)], legend=[hostile])
    assert texts(to_svg(picture, hostile, hostile)) == ['<a b="c">&\\x00'] * 4


@pytest.mark.parametrize("folder", sorted(EXAMPLES.glob("*/")), ids=lambda path: path.name)
def test_an_example_of_each_genre_renders(folder):
    for path in sorted(folder.glob("*.toml"), key=lambda path: path.stat().st_size)[:1]:
        puzzle = load_one(path)
        assert ElementTree.fromstring(images.render(puzzle, "svg").content).tag == f"{SVG}svg"
        assert images.render(puzzle, "pdf").warnings == ()


def test_a_large_png_is_bounded(monkeypatch):
    monkeypatch.setattr(pdf, "MOST_PIXELS", 500)
    assert 490 < max(bitmap(Picture(Grid(3, 40))).size) <= 500


def test_threads_can_render_at_once():
    puzzle = load_one(akari(title="Café"))
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: images.render(puzzle, "png"), range(8)))) == 1


@pytest.mark.parametrize(
    ("name", "start"), [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")]
)
def test_render_writes_each_format(cli, tmp_path, name, start):
    out, contents = tmp_path / name, []
    for flags in [], ["--solution"]:
        result = cli("render", "-", "-o", out, *flags, input=akari())
        assert (result.exit_code, result.output) == (0, "")
        contents.append(out.read_bytes())
    assert all(content.startswith(start) for content in contents)
    assert contents[0] != contents[1]


def test_a_solution_that_is_not_unique_says_so(cli, tmp_path):
    result = cli("render", "-", "-o", tmp_path / "a.svg", "--solution", input=akari(MULTIPLE))
    assert result.exit_code == 0
    assert "one of several solutions" in result.stderr
    assert "one of several solutions" in " ".join(texts((tmp_path / "a.svg").read_text()))


@pytest.mark.parametrize(
    ("grid", "name", "flags", "status", "message"),
    [
        (NONE, "a.svg", ["--solution"], 1, "there is no solution"),
        (UNIQUE, "a.svg", ["--solution", "--timeout", "0"], 3, "time allowed"),
        (UNIQUE, "a.gif", [], 2, ".svg, .png or .pdf"),
        (UNIQUE, "a.png", ["--title", "Mine"], 2, "must be a .pdf"),
        (UNIQUE, "a.pdf", ["--no-answers", "--solution"], 2, "contradict"),
        ("z", "a.svg", [], 2, "r1c1"),
    ],
)
def test_a_failure_leaves_the_old_file(cli, tmp_path, grid, name, flags, status, message):
    (tmp_path / name).write_text("old")
    result = cli("render", "-", "-o", tmp_path / name, *flags, input=akari(grid))
    assert result.exit_code == status
    assert message in result.stderr
    assert (tmp_path / name).read_text() == "old"


def test_accents_are_set_and_missing_characters_are_reported(cli, tmp_path):
    title = "Łódź Ж e\u0301 \u05d0"  # Hebrew would come out backwards
    result = cli("render", "-", "-o", tmp_path / "a.pdf", input=akari(title=title))
    assert "no font here can set \u05d0:" in result.stderr
    assert "Łódź Ж é \ufffd" in pages(tmp_path / "a.pdf")[0]


@pytest.mark.parametrize("flags", [[], ["--title", "美術館"]])
def test_a_system_font_sets_what_roboto_lacks(cli, tmp_path, flags):
    if not fonts.face_for("光", bold=True):
        pytest.skip("this system has no Japanese font")
    result = cli("render", "-", "-o", tmp_path / "a.pdf", *flags, input=akari(title="光の道 2"))
    assert result.stderr == ""
    assert "光の道 2" in pages(tmp_path / "a.pdf")[0]


def test_a_booklet_has_rules_credits_page_numbers_and_answers(cli, tmp_path):
    puzzles = [akari(title=f"<b>Lamp {n}", author="A & B") for n in range(14)]
    source = collection(tmp_path, [*puzzles, akari(MULTIPLE), akari(NONE)])
    result = cli("render", source, "-o", tmp_path / "b.pdf", "--title", "Lights")
    assert result.exit_code == 1
    *front, answers = found = pages(tmp_path / "b.pdf")
    for part in "Nikoli", "Put light bulbs", "1. <b>Lamp 0", "4. <b>Lamp 3", "by A & B":
        assert part in front[0]
    for part in "Answers", "14. <b>Lamp 13", "one of several solutions", "there is no solution":
        assert part in answers
    assert all(re.search(f"Lights ?{number}$", page) for number, page in enumerate(found, 1))


@pytest.mark.parametrize(("height", "width"), [(100, 1), (1, 100), (40, 40)])
def test_a_booklet_fits_any_grid_and_title(cli, tmp_path, height, width):
    long = "W" * 5000
    source = collection(tmp_path, [akari((". " * width + "\n") * height, title=long, author=long)])
    flags = "--title", long, "--no-answers", "--paper", "letter"
    assert cli("render", source, "-o", tmp_path / "b.pdf", *flags).exit_code == 0
    assert "Answers" not in "".join(pages(tmp_path / "b.pdf"))
    assert pypdfium2.PdfDocument(tmp_path / "b.pdf")[0].get_size() == (612, 792)
