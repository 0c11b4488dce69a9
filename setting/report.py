"""A conflict in words."""

from ..model.grid import cell_name
from ..model.words import MOST_LISTED, listed
from .conflict import Conflict, RuleUse

MOST_UNSURE = 30  # clues worth listing, where some of them may have no part in the conflict


def conflict_lines(conflict: Conflict) -> list[str]:
    if conflict.reason:
        return [conflict.reason]
    effort = "" if conflict.minimal else " (a smaller set may conflict too)"
    if not conflict.minimal and len(conflict.clues) > MOST_UNSURE:
        crowd = f"The {len(conflict.clues)} marked clues cannot all hold{effort}."
        return [crowd, _remedy(conflict)]
    lines = [f"These cannot all hold{effort}:"]
    lines += [f"  clue: {clue.text}" for clue in conflict.clues]
    lines += [f"  rule: {use.text}{_where(use)}" for use in conflict.rules]
    return [*lines, _remedy(conflict)]


def _where(use: RuleUse) -> str:
    places = use.subjects or [cell_name(cell) for cell in use.cells]
    return f" Here: {listed(places)}." if 0 < len(places) <= MOST_LISTED else ""


def _remedy(conflict: Conflict) -> str:
    if not conflict.removals:
        if conflict.smallest:
            return "Removing clues does not help: the layout or the settings must change."
        return "Stopped before finding clues whose removal leaves a solution."
    if len(conflict.removals) > 1:
        choices = listed([clues[0].text for clues in conflict.removals], "or")
        return f"There is a solution without any one of these: {choices}."
    clues = conflict.removals[0]
    doubt = "" if conflict.smallest else " Fewer may do."
    return f"There is a solution without {listed([clue.text for clue in clues])}.{doubt}"
