"""The harness's arithmetic and its dealings with the peer, which is not installed for this."""

from random import Random

import pytest
from batching import LOOP, ONE, TWO, collection
from click.testing import CliRunner

import puzzlesat
from puzzlesat.benchmarks import CHECKOUT, PLAN, made, scaling
from puzzlesat.benchmarks.__main__ import main
from puzzlesat.benchmarks.chores import cut_down, mistyped
from puzzlesat.benchmarks.comparisons import halved
from puzzlesat.benchmarks.corpus import Case, read_sets
from puzzlesat.benchmarks.dialects import DIALECTS
from puzzlesat.benchmarks.history import Wait
from puzzlesat.benchmarks.peer import judged
from puzzlesat.benchmarks.rivalry import Heat, standings
from puzzlesat.benchmarks.trial import Timing, Trial
from puzzlesat.benchmarks.versions import Run, Version


def puzzle(genre, *rows):
    return puzzlesat.load(f'genre = "{genre}"\ngrid = """\n' + "\n".join(rows) + '\n"""')


@pytest.mark.parametrize(
    ("genre", "ours", "theirs"),
    [("akari", ". # 2", "- x 2"), ("yajilin", ". x 12> ?^", "- x 12e n")],
)
def test_clues_are_translated(genre, ours, theirs):
    assert DIALECTS[genre].ask(puzzle(genre, ours))["grid"] == [theirs.split()]


@pytest.mark.parametrize(
    ("reply", "timing"),
    [
        ({"status": "Optimal", "grid": [["o", "-"]], "seconds": 1}, ("solved", 1)),
        ({"status": "Optimal", "grid": [["o", "o"]], "seconds": 1}, ("wrong", 1)),
        ({"status": "Optimal", "grid": [["o"]], "seconds": 1}, ("wrong", 1)),
        ({"status": "Infeasible", "seconds": 1}, ("wrong", 1)),
        ({"status": "Optimal", "grid": [["o", "-"]], "seconds": 11}, ("unknown", 10)),
        ({"status": "Timeout"}, ("unknown", 10)),
        ({"status": "ValueError: no"}, ("refused", 0)),
    ],
)
def test_the_peer_is_checked(reply, timing):
    assert judged(puzzlesat.load(TWO), reply, solvable=True, timeout=10) == timing


def test_the_ratio_takes_the_better_total_and_leaves_out_faults():
    heats = [
        Heat(Timing("unique", 1), [Timing("solved", 9), Timing("solved", 4)]),
        Heat(Timing("unique", 1), [Timing("unknown", 10), Timing("unknown", 10)]),
        Heat(Timing("unique", 5), [Timing("solved", 99), Timing("wrong", 99)]),
    ]
    assert standings(heats) == [2, "2 s", "19 s", "14 s", "7.0x", "0, 1", "4.0x", "0, 1"]


def test_samples_are_seeded(tmp_path):
    source = str(collection(tmp_path / "akari.jsonl", *[ONE] * 30, LOOP))
    one, again, other = (read_sets([source], (), seed) for seed in (1, 1, 2))
    assert {name: len(cases) for name, cases in one.items()} == {"akari": 30, "akari/yajilin": 1}
    assert one == again != other
    assert list(Trial(one, 1, 5, 10, None).taken(one["akari"])) == one["akari"][:5]


def test_made_grids():
    akari = puzzle("akari", "1 . 2", ". . .", "2 . 1")
    assert len(halved(Case.of(akari, "a"), 1).puzzle.clues()) == len(akari.clues()) // 2 > 0
    assert len(scaling.resized(akari, 6).clues()) == 4 * len(akari.clues())
    assert len(set(made.turned(puzzle("akari", "1 .")))) == 4


def test_drafts_and_slips():
    whole = puzzlesat.load(CHECKOUT / PLAN["waits"]["drafted"][0])
    draft = cut_down(whole, 5, 4, Random(1))
    assert (len(draft.sums), len(draft.arrows)) == (5, 4)
    slipped = mistyped(draft, Random(1))
    assert (len(set(slipped.sums) - set(draft.sums)), slipped.arrows) == (1, draft.arrows)


def test_a_time_out_is_charged_its_limit():
    assert Wait.of(Run([{"status": "unknown"}], 3, 20.4, 9, 30), 20)[::2] == ("unknown", 20)
    assert Wait.of(Run([], -9, 30, 9, 30), 20)[::2] == ("unknown", 20)
    assert Wait.of(Run([{"status": "multiple"}], 1, 2, 3, 30), 20)[::2] == ("multiple", 2)


def test_each_version_runs_its_own_code(tmp_path):
    (tmp_path / "puzzlesat").mkdir()
    (tmp_path / "puzzlesat" / "__init__.py").touch()
    (tmp_path / "puzzlesat" / "__main__.py").write_text('print(\'{"status": "old"}\')')
    assert Version("then", tmp_path).run(["check"], 60).records == [{"status": "old"}]


def test_a_wrong_result_fails_the_run(tmp_path):
    source = collection(tmp_path / "akari.jsonl", ONE, TWO, {"puzzle": ONE, "status": "none"})
    ran = CliRunner().invoke(main, [str(source), "--section", "verdicts"], catch_exceptions=False)
    assert "| akari | 3 | 1 | 1 | 0 | 0 |" in ran.stdout
    assert (ran.exit_code, "expected none, got unique" in ran.stderr) == (1, True)
