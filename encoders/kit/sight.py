"""What can be seen along a line, up to the first thing in the way."""

from collections.abc import Iterable

from ...model.constraints import FALSE, TRUE
from ...model.model import Model


def sight_line(model: Model, clear: Iterable[int]) -> list[int]:
    """A literal for each place, which holds when it and all the places before it are `clear`.

    So the number that hold is how far one can see. Places that can never be seen are left out.
    """
    seen = []
    so_far = TRUE
    for literal in clear:
        so_far = model.all_of([so_far, literal])
        if so_far == FALSE:
            break
        seen.append(so_far)
    return seen
