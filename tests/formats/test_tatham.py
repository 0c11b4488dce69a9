"""Game IDs, web links and saved games of Simon Tatham's collection."""

from urllib.parse import quote

import pytest
from format_samples import read
from typed_samples import GAME_IDS

from puzzlesat import PuzzleError, solve
from puzzlesat.encoders.registry import find_genre


@pytest.mark.parametrize(("game_id", "game", "genre"), GAME_IDS)
def test_a_dealt_game_has_one_solution_in_every_form(game_id, game, genre):
    puzzle = read(game_id, genre)
    assert solve(puzzle).status == "unique"
    settings, _, body = game_id.partition(":")
    saved = (
        f"SAVEFILE:1:S\nGAME    :1:{game}\nPARAMS  :1:9x9\nCPARAMS :1:{settings}\nDESC :1:{body}"
    )
    page = "rect" if game == "Rectangles" else game.lower().replace(" ", "")
    assert read(saved) == read(f"https://example.org/js/{page}.html#{quote(game_id)}") == puzzle
    assert game == "Filling" or read(game_id) == puzzle


@pytest.mark.parametrize(
    ("text", "genre", "cause"),
    [
        ("5x4:f2a4c32a45c", None, "Filling .* or Mosaic"),
        ("3x2:3d3", None, "Light Up .* or .*Rectangles"),
        ("3x3:aBeBa", None, "Light Up .* or Pearl"),
        ("2x2k:p,aaa__baa__a__a__,3a8a4_6c9_6c4a", "jigsaw-sudoku", "another game"),
        ("2x2k:p,aaa__baa__a__a__,3_1_8a4_6c9_6c4a", None, "must have one sum"),
        ("4:ab_6a_a_aa_a_,m4s1a5d2m4d2a7", "kenken", "8 cages, but 7 clues"),
        ("6x6:gACBcAHaeaBc", None, "Unruly, which is not read"),
        ("3x3t1:0_a2a2b1a1b000b1a2", None, "not of squares"),
        ("5x4m3:a1b23a1g3c2", None, "two bridges"),
        ("5x4m2L:a1b23a1g3c2", "hashi", "loops"),
        ("2x1:1/1/2,Aa", "nonogram", "filled in"),
        ("5j:y,c___c_cda", None, "do not cover"),
        ("6x5:cWaBgBaWbBbWh", "tapa", "this is masyu"),
    ],
)
def test_other_games_and_rules_are_refused_by_name(text, genre, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(text, genre)


@pytest.mark.parametrize(
    ("game_id", "genre"),
    [
        ("2x2k:p,aaa___aaa__aa_a_,5a5a6_8a3a8d5a", "killer-sudoku"),
        (
            "2x3xk:zj,_a___a____a_________aaabb__aa__aaa_aa_aaa,"
            "8_7a9_4_8a6d9_6_6a11_7b8d15a10a8b4c",
            "killer-sudoku",
        ),
        (
            "5jk:y,ea__a_a_ba_bb_a__b_c,acaaa_a__a____a__________aaa,3a12b7a7a4_7a5b5_6a7_7a5c",
            "killer-sudoku",
        ),
        ("2x3x:4f1a3d2b4_5b6d1a5f3", "sudoku"),
        ("4:ab_6a_a_aa_a_,m4s1a5d2m4d2a7s2", "kenken"),
        ("5:caa__b__a__a_baa__a_3a_3,m120m3m20m2m6m40m10m3m20m12", "kenken"),
        ("4:0,0,0D,0,0,0D,0D,0,0,0D,0,3,2,0,0,0,", "futoshiki"),
        ("4a:0RD,3L,0RD,0L,0U,0RD,0UL,0D,0RD,0UL,0RD,0UL,0U,0R,0UL,0,", "futoshiki"),
    ],
)
def test_cages_diagonals_and_signs_become_listed_clues(game_id, genre):
    puzzle = read(game_id)
    assert (puzzle.genre, solve(puzzle).status) == (genre, "unique")
    assert solve(puzzle.edited(clues=None)).status == "multiple"


def test_setting_other_games_aside_is_announced():
    assert "read as Light Up" in read("3x2:2e").warnings[0]
    assert not read("3x2:2e", "akari").warnings


def test_a_variant_has_no_game_of_its_own():
    class Stricter(find_genre("masyu")):
        pass

    assert Stricter.tatham is None and Stricter.spellings == find_genre("masyu").spellings


def test_a_users_genre_does_not_turn_its_namesakes_ids_into_another_game(monkeypatch):
    class Own(find_genre("cave")):
        genre = "kurodoko"

    monkeypatch.setattr("puzzlesat.encoders.registry._registered", {"kurodoko": Own})
    with pytest.raises(PuzzleError, match="Range, which is not read"):
        read("7x6:a3_4d3e5a3j9a2e9d9_10a")
    with pytest.raises(PuzzleError, match="your own genre kurodoko declares no link"):
        read("https://puzz.link/p?kurodoko/2/1/2g")
