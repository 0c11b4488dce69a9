"""hint, explain and rate, as a user runs them."""

import json

import pytest
from checkout import EXAMPLES

SMALL = EXAMPLES / "targets/small.toml"
AMBIGUOUS = EXAMPLES / "drafts/ambiguous.toml"
IMPOSSIBLE = EXAMPLES / "drafts/impossible.toml"


def test_a_hint_gives_the_step_only_on_request(cli):
    nudge, revealed = cli("hint", SMALL), cli("hint", SMALL, "--reveal")
    assert (nudge.exit_code, revealed.exit_code) == (0, 0)
    assert "Look at region d. Technique: algorithm 6" in nudge.stdout
    assert "r4c3" not in nudge.stdout
    assert "so dash r4c3 and r4c4." in revealed.stdout


def test_a_steps_marks_can_be_given_back(cli):
    (first,) = json.loads(cli("hint", SMALL, "--json").stdout)["steps"]
    assert (first["algorithm"], first["cells"]) == (6, [[4, 3], [4, 4]])
    result = cli("hint", SMALL, "--json", "--marks", "-", input=json.dumps(first["marks"]))
    (second,) = json.loads(result.stdout)["steps"]
    assert second["marks"]["cells"] == {"r3c4": "*"}


def test_wrong_marks(cli):
    result = cli("hint", SMALL, "--marks", "-", input='cells = { r1c1 = "*" }')
    assert result.exit_code == 1
    assert "This mark is wrong: r1c1 is a target." in result.stdout
    result = cli("explain", SMALL, "--json", "--marks", "-", input='cells = { r1c1 = "*" }')
    assert (result.exit_code, json.loads(result.stdout)["wrong"]) == (1, [[1, 1]])


def test_explain_says_where_it_stops(cli):
    result = cli("explain", AMBIGUOUS)
    assert result.exit_code == 0
    assert "Nothing more is forced" in result.stdout
    assert json.loads(cli("explain", AMBIGUOUS, "--json").stdout)["undecided"]


@pytest.mark.parametrize("command", ["hint", "explain", "rate"])
def test_no_solution_and_no_time(cli, command):
    result = cli(command, IMPOSSIBLE, "--json")
    assert (result.exit_code, json.loads(result.stdout)["status"]) == (1, "none")
    result = cli(command, SMALL, "--json", "--timeout", "0")
    assert (result.exit_code, json.loads(result.stdout)["status"]) == (3, "unknown")
    assert "time ran out" in cli(command, SMALL, "--timeout", "0").stdout


def test_the_page_has_a_picture_for_each_step_and_keeps_text_as_text(cli, tmp_path):
    rows = '["a a b b", "a a a b", "a a a c", "<i> <i> c c"]'
    puzzle = f'genre = "targets"\ntitle = "<script>"\ngrid = {rows}'
    steps = json.loads(cli("explain", "-", "--json", input=puzzle).stdout)["steps"]
    assert cli("explain", "-", "-o", tmp_path / "steps.html", input=puzzle).exit_code == 0
    page = (tmp_path / "steps.html").read_text(encoding="utf-8")
    assert page == cli("explain", "-", "--html", input=puzzle).stdout
    assert page.count("<svg") == len(steps) + 2
    assert "region &lt;i&gt;" in page and "<script>" not in page and "<i>" not in page


@pytest.mark.parametrize(
    "arguments",
    [
        ("explain", SMALL, "--json", "--html"),
        ("explain", SMALL, "-o", "steps.txt"),
        ("hint", "-", "--marks", "-"),
        ("hint", SMALL, "--marks", "no-such-file"),
    ],
)
def test_bad_usage(cli, arguments):
    result = cli(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_rate_tries_every_puzzle(cli):
    result = cli("rate", SMALL, AMBIGUOUS, EXAMPLES / "targets/nine.toml", "--json")
    small, ambiguous, nine = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert (small["label"], ambiguous["rating"]) == ("easy", None)
    assert small["rating"] < nine["rating"]
