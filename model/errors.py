"""The errors that puzzlesat raises on purpose."""

from collections.abc import Iterable

MOST_CHOICES = 45  # in one message


class PuzzleError(ValueError):
    """Bad input or an impossible request. The message names the place and the cause."""


def quoted(text: object, longest: int = 40) -> str:
    """A user's text, made short and safe to show in a message."""
    shown = str(text)
    if len(shown) > longest:
        shown = shown[:longest] + "..."
    return f'"{printable(shown)}"'


def printable(text: str) -> str:
    """Spell out control characters, so that text cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def unknown(kind: str, word: object, known: Iterable[str]) -> PuzzleError:
    """The error for a word that is not among `known`, with the likeliest correction."""
    from difflib import get_close_matches

    choices = list(known)
    close = get_close_matches(str(word)[:60].lower(), choices, n=1, cutoff=0.6)
    shown = ", ".join(choices[:MOST_CHOICES]) + " and others" * (len(choices) > MOST_CHOICES)
    advice = f'did you mean "{close[0]}"?' if close else f"choose from {shown}"
    return PuzzleError(f"unknown {kind} {quoted(word)}: {advice}")
