"""TOML and JSON, read within limits and with errors that a user can act on."""

import json
import re
from itertools import accumulate
from typing import Any

from ..model.errors import PuzzleError, quoted
from ..model.limits import MAX_NESTING

_HARMLESS_DOTS = 200  # even as one dotted key, so few cost the parser nothing
_STRING = r'"(?:[^\\"\n]++|\\.)*+"?'
_TOML_TEXT = (
    r'(?s)"""(?:[^\\"]++|\\.?|"(?!""))*+"*'
    r"|'''(?:[^']++|'(?!''))*+'*"
    rf"|{_STRING}|'[^'\n]*+'?|#[^\n]*"
)
# What a word processor or a web page leaves where TOML wants plain spaces and quotes.
_RETYPED = str.maketrans("\xa0\u2007\u202f\u3000“”„", '    """', "\u200b")
# Text in curly single quotes, where an apostrophe is not the end.
_CURLY = r"[‘’]{3}([^‘’]*+)[‘’]{3}|[‘’‚]([^\n]{0,500}?)[‘’](?=[ \t]*+(?:[\n,\]}#=]|\Z))"
# What TOML wants in quotes, but people type without: `♞ = 1`, `dragon king = 1`, `rook = ?`.
_UNQUOTED = (
    r"(?<![\w-])(?:[♔-♟][\ufe0e\ufe0f]?|[A-Za-z]++ [A-Za-z]++)(?=[ \t]*+=)"
    r"|(?:(?<==)|(?<== ))\?"
)


def _check_nesting(skeleton: str) -> None:
    """Parsers need stack or quadratic memory for deep nesting, so it is refused before them."""
    steps = (1 if bracket in "[{" else -1 for bracket in re.sub(r"[^][{}]+", "", skeleton))
    long_key = re.search(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_NESTING}}}", skeleton)
    if long_key or max(accumulate(steps), default=0) > MAX_NESTING:
        raise PuzzleError(f"it is nested too deeply: the limit is {MAX_NESTING} levels")


def load_json(text: str) -> Any:
    _check_nesting(re.sub(_STRING, "", text))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if '"' not in text and (retyped := re.sub("[“”„‘’']", '"', text)) != text:
            return load_json(retyped)
        raise PuzzleError(f"not valid JSON: {error}") from None
    except ValueError:
        raise PuzzleError("a number in it is too long") from None


def _straightened(found: re.Match[str]) -> str:
    if found[1] is not None:
        return f"'''{found[1]}'''"
    return found[0] if found[2] is None else json.dumps(found[2], ensure_ascii=False)


def _retyped(text: str) -> str:
    """A file that is not TOML, with the slips undone that have only one meaning."""
    if (plain := text.translate(_RETYPED)) != text:
        return plain
    if (plain := re.sub(f"{_TOML_TEXT}|{_CURLY}", _straightened, text)) != text:
        return plain
    return re.sub(
        f"{_TOML_TEXT}|({_UNQUOTED})", lambda found: f'"{found[1]}"' if found[1] else found[0], text
    )


def load_toml(text: str, retypings: int = 3) -> dict[str, Any]:
    import tomllib

    if text.count("[") + text.count("{") > MAX_NESTING or text.count(".") > _HARMLESS_DOTS:
        _check_nesting(re.sub(_TOML_TEXT, "_", text))
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if retypings and (retyped := _retyped(text)) != text:
            return load_toml(retyped, retypings - 1)
        raise PuzzleError(f"not valid TOML: {error}{_advice(str(error), text)}") from None
    except ValueError:
        raise PuzzleError("a number in it is too long") from None
    _check_numbers(data)
    return data


def _check_numbers(value: object) -> None:
    """Hexadecimal can spell a number too long for Python to show in a message."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _check_numbers(item)
    elif isinstance(value, int) and value.bit_length() > 1000:
        raise PuzzleError("a number in it is too long")


def _advice(message: str, text: str) -> str:
    found = re.search(r"at line ([0-9]+)", message)
    line = f": {quoted(text.split(chr(10))[int(found[1]) - 1].strip())}" if found else ""
    return line + ('; text goes in "quotes"' if message.startswith("Invalid value") else "")
