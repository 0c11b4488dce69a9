"""A conflict in words."""

from ..model.grid import cell_name
from ..model.words import MOST_LISTED, listed
from .conflict import Conflict, RuleUse

READABLE = 12  # clues; a setter is told of a longer conflict only after what to do about it


def conflict_lines(conflict: Conflict) -> list[str]:
    if conflict.reason:
        return [conflict.reason]
    remedy = [
        _remedy(conflict),
        *(f"In such a solution, {breach}." for breach in conflict.breaches),
    ]
    effort = "" if conflict.minimal else " (a smaller set may conflict too)"
    if conflict.is_crowd:
        lines = [f"The conflict was narrowed no further than {len(conflict.clues)} clues."]
    else:
        lines = [f"These cannot all hold{effort}:"]
        lines += [f"  clue: {clue.text}" for clue in conflict.clues]
        lines += [f"  rule: {use.text}{_where(use)}" for use in conflict.rules]
    leads = conflict.removals and len(conflict.clues) > READABLE
    return remedy + lines if leads else lines + remedy


def _where(use: RuleUse) -> str:
    places = use.subjects or [cell_name(cell) for cell in use.cells]
    return f" Here: {listed(places)}." if 0 < len(places) <= MOST_LISTED else ""


def _remedy(conflict: Conflict) -> str:
    if not conflict.removals:
        if conflict.smallest:
            return "Removing clues does not help: the layout or the settings must change."
        advice = " More time may help, or more than one clue may be wrong." * conflict.is_crowd
        return f"Stopped before finding clues whose removal leaves a solution.{advice}"
    if len(conflict.removals) > 1:
        choices = listed([clues[0].text for clues in conflict.removals], "or")
        return f"There is a solution without any one of these: {choices}."
    clues = conflict.removals[0]
    doubt = "" if conflict.smallest else " Fewer may do."
    return f"There is a solution without {listed([clue.text for clue in clues])}.{doubt}"
