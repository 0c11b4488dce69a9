"""Runs what the manual shows.

In a `console` block, a line that starts with `$ ` is a command. It must exit with 0, or with N if
it ends in `# exits N`, and print the lines that follow it (`...` skips, and times may differ). A
block marked `file=NAME` is saved under that name, and any other `python` block is run.
"""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from checkout import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def timeless(text):
    return re.sub(r"\d+(\.\d+)? m?s\b", "N s", text)


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "COLUMNS": "100"}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(command, cwd=folder, env=env, text=True, timeout=300, **pipes)


def replay(block, folder):
    for step in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, *shown = step.splitlines()
        done = run(["bash", "-c", command], folder)
        status = re.search(r"# exits (\d+)$", command)
        assert done.returncode == (int(status[1]) if status else 0), f"{command}\n{done.stdout}"
        for line in shown:
            for part in timeless(line).split("..."):
                assert part.strip() in timeless(done.stdout), f"{command}\n{done.stdout}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_page_tells_the_truth(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    text = page.read_text()
    for language, name, block in BLOCK.findall(text):
        if name:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(block)
        elif language == "console":
            replay(block, tmp_path)
        elif language == "python":
            done = run([sys.executable, "-c", block], tmp_path)
            assert done.returncode == 0, done.stdout
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", BLOCK.sub("", text)):
        assert (page.parent / target).exists(), target


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_genre_reference_is_what_the_declarations_make():
    """`make docs` remakes it."""
    folder = ROOT / "docs" / "reference"
    script = runpy.run_path(str(folder / "make.py"))
    pages = script["pages"]()
    assert [name for name in pages if (folder / name).read_text() != pages[name]] == []
    genres = {name for _, _, names in script["families"]() for name in names}
    assert {path.stem for path in (folder / "pictures").iterdir()} == genres
