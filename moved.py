"""Modules that a release had in another place. Importing the old name gives the same module."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# The package that each module is in now, by its old name.
MOVED = {
    f"puzzlesat.{old}.{module}": f"puzzlesat.{new}"
    for old, new, modules in (
        ("model", "companions", "composer controls exchange gesture phrases steps tutor"),
        ("encoders", "encoders.digits", "chaos_construction kakuro sudoku"),
        ("encoders", "encoders.loops", "masyu slitherlink"),
        ("encoders", "encoders.paths", "hashi"),
        ("encoders", "encoders.regions", "fillomino shikaku"),
        ("encoders", "encoders.rooms", "heyawake lits"),
        ("encoders", "encoders.shading", "hitori nonogram nurikabe tapa"),
    )
    for module in modules.split()
}


class Forwarder:
    """A finder and loader for `sys.meta_path`."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        sys.modules[old] = import_module(f"{MOVED[old]}.{old.rpartition('.')[2]}")
