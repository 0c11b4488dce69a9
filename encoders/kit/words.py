"""Small pieces of English for messages."""


def counted(number: int, noun: str) -> str:
    """A number with its noun: 1 pit, 2 pits."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
