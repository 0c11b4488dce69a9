"""Genres from files, from installed packages and from Python, and the `genres` command."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from checkout import EXAMPLES

import puzzlesat
from puzzlesat import PuzzleError
from puzzlesat.encoders import kit, links, parts, plugins, registry
from puzzlesat.encoders.kit import Violation, holding
from puzzlesat.encoders.registry import all_genres, find_genre, register
from puzzlesat.encoders.targets.genre import StarBattle
from puzzlesat.formats.native import write_toml
from puzzlesat.testing import check_encoding

SOURCE = """\
from puzzlesat.encoders.kit import Puzzle, Violation, shading

class Solid(Puzzle):
    genre = "solid"
    aliases = ("all shaded",)
    rules = {"full": "Every cell is shaded."}

    def answer_tokens(self, cell):
        return "#."

    def encode(self, model):
        for cell, shaded in shading(model, self.grid, self.grid.cells).items():
            model.rule("full", [cell]).clause(shaded)

    def check(self, marks):
        for cell in marks.holding("."):
            yield Violation("full", [cell], "a cell is not shaded")
"""
PUZZLE = 'genre = "solid"\ngrid = ". ."\n'


@pytest.fixture(autouse=True)
def nothing_registered(monkeypatch, tmp_path):
    monkeypatch.setattr(registry, "_registered", {})
    monkeypatch.setattr(plugins, "_loaded", {})
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Lays a package out as an installer would."""

    def lay_out(module, source, entry):
        (tmp_path / f"{module}.py").write_text(source)
        info = tmp_path / f"{module}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[puzzlesat.genres]\n{entry} = {module}:Solid\n")
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.delitem(sys.modules, module, raising=False)

    return lay_out


def test_a_genre_file_is_loaded_only_when_named(cli):
    Path("solid.py").write_text(SOURCE)
    assert "unknown genre" in cli("solve", "-", input=PUZZLE).stderr
    for text in PUZZLE.replace("solid", "solid.py"), 'genre-file = "solid.py"\n' + PUZZLE:
        assert cli("solve", "-", input=text).exit_code == 2
    assert not plugins._loaded
    result = cli("solve", "-", "--json", "--genre-file", "solid.py", input=PUZZLE)
    assert json.loads(result.stdout)["solutions"] == [{"grid": [["#", "#"]]}]
    assert find_genre("All Shaded").genre == "solid"


def test_a_file_may_be_loaded_again_as_a_copy_or_after_an_edit():
    for name in "solid.py", "copy.py":
        Path(name).write_text(SOURCE)
        assert plugins.load_genre_file(name) == [find_genre("solid")]
    Path("solid.py").write_text(SOURCE.replace("Every cell", "Each cell"))
    plugins.load_genre_file("solid.py")
    assert find_genre("solid").rules == {"full": "Each cell is shaded."}


def test_a_file_gives_its_own_genres_and_not_their_bases():
    base = SOURCE.replace('    genre = "solid"\n', "")
    Path("two.py").write_text(
        f"from puzzlesat.encoders.digits.sudoku import Sudoku\n{base}\n"
        "class One(Solid):\n    genre = 'one'\n\nclass OneMore(One):\n    pass\n"
    )
    assert [genre.genre for genre in plugins.load_genre_file("two.py")] == ["one", "one-more"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (None, "No such file"),
        ("x = 1\nclass (:\n", "line 2: SyntaxError"),
        ("\0", "null bytes"),
        ("\n\nimport no_such_module\n", "line 3: ModuleNotFoundError"),
        ("raise SystemExit(0)", "line 1: SystemExit"),
        ("x = 1\n", "defines no genre"),
        (SOURCE.replace("def check", "def chekc"), "class Solid must define check"),
        (SOURCE.replace('genre = "solid"', "pass"), "needs a name"),
        (SOURCE.replace('"solid"', '"So lid"'), "needs a name"),
        (SOURCE.replace("rules =", "rule ="), "needs a rule sheet"),
        (SOURCE.replace('("all shaded",)', '"all shaded"'), "tuples of text"),
        (SOURCE.replace("aliases =", "link ="), "its link"),
        (SOURCE.replace('"solid"', '"lightmaze"'), "already a name of the genre light-maze"),
        (SOURCE.replace("all shaded", "Light-Up"), "already a name of the genre akari"),
        (SOURCE + "class Other(Solid):\n    genre = 'solid'\n", "a name of the genre solid"),
    ],
    ids=range(15),
)
def test_a_broken_genre_file_is_explained(cli, source, message):
    if source is not None:
        Path("solid.py").write_text(source)
    result = cli("solve", "-", "--genre-file", "solid.py", input=PUZZLE)
    assert result.exit_code == 2
    assert "solid.py: " in result.stderr and message in result.stderr


def test_an_installed_genre_is_found_by_name_or_alias(cli, install):
    install("solid_genre", SOURCE, "solid")
    install("broken_genre", "1 / 0", "broken")
    assert puzzlesat.solve(puzzlesat.load(PUZZLE)).status == "unique"
    assert find_genre("all shaded").genre == "solid"
    with pytest.raises(PuzzleError, match=r'installed genre "broken" .* ZeroDivisionError'):
        find_genre("broken")
    listing = cli("genres")
    assert listing.exit_code == 0
    assert "\nsolid " in listing.stdout and '"broken"' in listing.stderr


def test_an_installed_genre_cannot_take_a_name(cli, install):
    install("usurper", SOURCE.replace('"solid"', '"sudoku"'), "sudoku")
    install("misnamed", SOURCE, "hollow")
    install("first", SOURCE, "solid")
    install("second", SOURCE, "solid")
    assert find_genre("sudoku").__name__ == "Sudoku"
    warnings = cli("genres").stderr
    for words in "already a name", 'calls it "solid"', "under the same name":
        assert words in warnings


def test_a_built_in_name_loads_no_other_genre_and_no_plugins():
    script = "import puzzlesat, sys; puzzlesat.load(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", script, EXAMPLES / "kakuro" / "small.toml"]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    homes = {genre.__module__ for genre in registry.shipped_genres()}
    assert homes.intersection(modules) == {"puzzlesat.encoders.digits.kakuro"}
    assert "puzzlesat.encoders.entry_points" not in modules


class BareSecondCell(StarBattle):
    rules = {**StarBattle.rules, "bare": "The second cell of the top row holds no star."}

    def encode(self, model):
        super().encode(model)
        model.rule("bare", [(0, 1)]).clause(-holding(model, "*")[0, 1])

    def check(self, marks):
        yield from super().check(marks)
        if marks.cells[0, 1] == "*":
            yield Violation("bare", [(0, 1)], "r1c2 holds a star")


def test_a_variant_adds_one_rule():
    data = {"grid": "aaaa\nbbbb\ncccc\ndddd"}
    parents = puzzlesat.solve(StarBattle(data)).solutions
    puzzle = register(BareSecondCell)(data)
    assert len(parents) == 2
    assert len(check_encoding(puzzle, parents)) == 1
    assert type(puzzlesat.load(write_toml(puzzle))) is BareSecondCell


def test_a_variant_inherits_nothing_that_assumes_its_parents_rules(cli):
    register(BareSecondCell)
    record = json.loads(cli("genres", "bare-second-cell", "--json").stdout)
    assert not {"puzzlink", "repair", "generate", "play"} & set(record["supports"])
    assert (record["aliases"], record["inventor"]) == ([], None)
    assert BareSecondCell.tutor is BareSecondCell.exchange is None
    assert StarBattle({"grid": "ab"}).impossibility()
    assert BareSecondCell({"grid": "ab"}).impossibility() is None

    text = write_toml(BareSecondCell({"grid": "aaaa\nbbbb\ncccc\ndddd"}))
    for command in [
        ("convert", "-", "--to", "puzzlink"),
        ("convert", "-", "--to", "pzprv3"),
        ("repair", "-"),
        ("generate", "bare-second-cell", "--size", "6x6"),
    ]:
        result = cli(*command, input=text)
        assert (result.exit_code, result.stdout) == (2, "")
        assert "bare-second-cell" in result.stderr


def test_only_a_genre_can_be_registered():
    with pytest.raises(PuzzleError, match="not a subclass of Puzzle"):
        register(int)


def test_genres_lists_what_each_supports(cli):
    records = {r["genre"]: r for r in map(json.loads, cli("genres", "--json").stdout.splitlines())}
    assert list(records) == [genre.genre for genre in registry.shipped_genres()]
    assert {"puzzlink", "generate", "play"} < set(records["akari"]["supports"])
    assert "puzzlink" not in records["jigsaw-sudoku"]["supports"]
    assert "sum: A clue is the sum" in cli("genres", "kakuro").stdout
    assert 'did you mean "kakuro"' in cli("genres", "kakuru").stderr


def test_every_name_of_a_built_in_genre_finds_it():
    for genre in all_genres():
        assert registry._fault(genre) is None
        links = genre.link.names if vars(genre).get("link") else ()
        for name in genre.genre, genre.display_name, *genre.aliases, *links:
            assert find_genre(name) is genre


def test_the_tables_list_no_name_that_a_genre_lacks():
    for _, table in registry._tables():
        for name, entry in table.items():
            assert find_genre(name).genre == name
            assert set(entry.split()[1:]) <= registry._names(find_genre(name)).keys()


def test_the_manual_names_everything_in_the_kit():
    manual = (EXAMPLES.parent / "docs" / "kit.md").read_text()
    names = *kit.__all__, *parts.__all__, *links.__all__
    assert [name for name in names if not re.search(rf"`{name}[`(]", manual)] == []


@pytest.mark.parametrize("reading", ['fields.get("rim", [])', 'fields["rim"]', '"rim" in fields'])
def test_a_key_that_a_genre_only_looks_at_is_kept(cli, reading):
    Path("solid.py").write_text(
        f'{SOURCE}\n    keys = ("grid", "rim")\n\n    def read(self, fields):\n'
        f"        super().read(fields)\n        self.rim = {reading}\n"
    )
    rim = "rim = [1, true, 0.5, { a = [] }]\n"
    written = cli("convert", "-", "--to", "toml", "--genre-file", "solid.py", input=PUZZLE + rim)
    assert rim in written.stdout
    puzzle = puzzlesat.load(written.stdout)
    assert puzzle.with_tokens({(0, 0): "1"}).rim == puzzle.rim
