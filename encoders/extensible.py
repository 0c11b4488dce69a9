"""The base of the genres with tuned constraints, whose variants may still list laws."""

from collections.abc import Sequence
from typing import Any, ClassVar

from ..model.puzzle import Puzzle


class Extensible(Puzzle):
    """A subclass with a `sheet` has those laws too, and keeps every tool."""

    sheet: ClassVar[Sequence[Any]] = ()

    def __init_subclass__(cls, shares_tools: bool = False) -> None:
        inherited = {name: getattr(cls, name) for name in _TOOLS if vars(cls).get("sheet")}
        super().__init_subclass__(shares_tools=shares_tools)
        if inherited:
            from .parts.added import add_laws  # a plain puzzle has no need of `parts`

            add_laws(cls, inherited)


# A further law only takes answers away, so all that these say of an answer stays true.
_TOOLS = ("composer", "tutor", "controls", "exchange", "impossibility")
