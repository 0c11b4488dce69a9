"""What the page says, in its own words."""

import traceback
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from ..hints.rating import label_for

View = dict[str, Any]

# Errors are worded for the command line, which has options where the page has boxes and buttons.
_PAGE_WORDS = {
    "name it with --genre": "choose it in the Genre box",
    "with --stars": "in the Stars box",
    "--genre-file": "its genre file",
    "--genre": "the Genre box",
    "--stars": "the Stars box",
    "Use penpa or toml": "Share it, or save it for Penpa+ or as TOML",
    "Use toml": "Share it, or save it as TOML",
    "the text given: ": "",
    "the text given:": "line ",
}


class Message(NamedTuple):
    tone: Literal["plain", "hint", "good", "bad"]
    title: str
    text: str = ""
    link: str = ""
    choices: Sequence[str] = ()  # the labels of its buttons

    def to_json(self) -> View:
        return self._asdict() | {"text": as_sentence(self.text)}


def as_sentence(text: str) -> str:
    return text and text[0].upper() + text[1:] + "." * (text[-1] not in ".?!):")


def in_page_words(error: object) -> str:
    text = str(error)
    for command_words, page_words in _PAGE_WORDS.items():
        text = text.replace(command_words, page_words)
    return as_sentence(text)


def reported(fault: Exception) -> str:
    """A fault in the code, perhaps of a user's own genre, which the page must outlive."""
    traceback.print_exception(fault)
    return f"Something went wrong: {fault!r}."


def difficulty(rating: float) -> str:
    return f"{label_for(rating)} ({rating:.2f})"
