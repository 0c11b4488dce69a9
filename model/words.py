"""Small pieces of English for messages."""

from collections.abc import Sequence

MOST_LISTED = 12


def counted(number: int, noun: str) -> str:
    """A number with its noun: 1 pit, 2 pits."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Sequence[str], last: str = "and") -> str:
    """a, b and c. A long list is cut short."""
    if len(items) > MOST_LISTED:
        return f"{', '.join(items[:MOST_LISTED])} {last} {len(items) - MOST_LISTED} more"
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
