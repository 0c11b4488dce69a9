"""The choice of a back end, and opening a session with it."""

from importlib import import_module
from typing import NamedTuple

from ..model.errors import PuzzleError, unknown
from ..model.model import Model
from .interface import OverBudget as OverBudget
from .interface import Session as Session

BACKENDS = ("auto", "sat", "cpsat")
ENGINES = {
    "sat": ("minicard", "minisat22", "maplechrono", "cadical153", "cadical195", "cadical300"),
    "cpsat": ("tuned", "defaults"),
}
CONNECTIVITY = {"sat": ("cuts", "tree"), "cpsat": ("circuit", "flow")}


def installed_backends() -> tuple[str, ...]:
    """ortools has no wheel for some platforms. Asking imports it, which is slow."""
    try:
        import_module(".cpsat", __package__)
    except ImportError:
        return ("sat",)
    return "sat", "cpsat"


class Config(NamedTuple):
    """How to solve. "auto" is whatever has been measured fastest."""

    backend: str = "auto"
    engine: str = "auto"
    connectivity: str = "auto"

    def resolved(self) -> "Config":
        """The same with a real back end, one that has the engine and the form asked for."""
        if self.backend not in BACKENDS:
            raise unknown("back end", self.backend, BACKENDS)
        backend = self.backend
        for kind, choice, offers in (
            ("engine", self.engine, ENGINES),
            ("connectivity form", self.connectivity, CONNECTIVITY),
        ):
            if choice == "auto":
                continue
            owner = next((name for name, offered in offers.items() if choice in offered), None)
            if owner is None:
                raise unknown(kind, choice, ["auto", *offers["sat"], *offers["cpsat"]])
            if backend not in ("auto", owner):
                raise PuzzleError(f"the {kind} {choice} needs the {owner} back end, not {backend}")
            backend = owner
        if backend == "cpsat" and "cpsat" not in installed_backends():
            raise PuzzleError(
                "the cpsat back end needs ortools, which is missing or does not load here: "
                "pip install 'puzzlesat[cpsat]', or leave the back end at auto"
            )
        return self._replace(backend="sat" if backend == "auto" else backend)


def open_session(model: Model, config: Config | None = None) -> Session:
    config = (config or Config()).resolved()
    if config.backend == "cpsat":
        from .cpsat import CpSatSession

        return CpSatSession(model, config.engine, config.connectivity)
    from .sat import SatSession

    return SatSession(model, config.engine, config.connectivity)
