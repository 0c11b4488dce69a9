"""The package list, and the direction of imports."""

import ast
import sys
import tomllib
from graphlib import TopologicalSorter

from checkout import ROOT

PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]

# A part may import those in later rows, and none of the others in its own.
LAYERS = [
    ["commands"],
    ["player", "batch", "testing"],
    ["setting"],
    ["hints"],
    ["formats", "drawing"],
    ["solvers", "encoders"],
    ["companions"],
    ["model"],
]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}


def imports(path, run_only=False):
    """Each import as a dotted path, and whether it is the project's own."""
    package = path.relative_to(ROOT).parts[:-1]
    tree = ast.parse(path.read_text())
    if run_only:
        tree.body = [
            it
            for it in tree.body
            if "TYPE_CHECKING" not in ast.dump(getattr(it, "test", ast.Pass()))
        ]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name.split("."), False) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = list(package[: len(package) - node.level + 1]) if node.level else []
            module = node.module.split(".") if node.module else []
            yield from (([*base, *module, alias.name], bool(node.level)) for alias in node.names)


def test_the_package_list_is_the_folders():
    folders = {
        path.parent.relative_to(ROOT) for part in DEPTH for path in (ROOT / part).rglob("*.py")
    }
    assert {".".join(("puzzlesat", *folder.parts)) for folder in folders} <= set(PACKAGES)
    assert all(ROOT.joinpath(*name.split(".")[1:]).is_dir() for name in PACKAGES)


def test_imports_point_down():
    upward = [
        (str(path.relative_to(ROOT)), ".".join(name))
        for part, depth in DEPTH.items()
        for path in (ROOT / part).rglob("*.py")
        for name, own in imports(path)
        if own and name[0] != part and DEPTH.get(name[0], len(LAYERS)) <= depth
    ]
    assert upward == []


def test_the_model_needs_only_the_standard_library():
    outside = {
        name[0] for path in (ROOT / "model").glob("*.py") for name, own in imports(path) if not own
    }
    assert outside <= sys.stdlib_module_names


def test_no_imports_go_round_in_a_circle():
    """Only annotations may, where a genre's parts name the genre that holds them."""
    modules = {
        tuple(path.relative_to(ROOT).with_suffix("").parts): path
        for part in DEPTH
        for path in (ROOT / part).rglob("*.py")
    }
    graph = {
        module: {tuple(name[:-1]) for name, own in imports(path, run_only=True) if own}
        | {tuple(name) for name, own in imports(path, run_only=True) if own}
        for module, path in modules.items()
    }
    assert len(list(TopologicalSorter(graph).static_order())) >= len(modules)  # or CycleError


def test_no_family_of_genres_imports_another():
    """What two of them need belongs in `parts`."""
    families = {
        path.parent.name
        for path in ROOT.glob("encoders/*/__init__.py")
        if "GENRES" in path.read_text()
    }
    across = [
        (path.name, ".".join(name))
        for family in families
        for path in (ROOT / "encoders" / family).glob("*.py")
        for name, own in imports(path)
        if own and name[0] == "encoders" and name[1] in families - {family}
    ]
    assert families and across == []
