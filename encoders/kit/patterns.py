"""A few literals that must make one of a list of patterns."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter, neg

from ...model.constraints import FALSE, Rule

Pattern = tuple[bool, ...]
Picker = Callable[[list[int]], Sequence[int]]


def one_pattern(rule: Rule, literals: Sequence[int], patterns: frozenset[Pattern]) -> None:
    """The truth values of the literals are one of the patterns. For up to about twelve literals."""
    choices = [*literals, *map(neg, literals), FALSE]
    absent = sum(1 << place for place, literal in enumerate(literals) if literal == FALSE)
    rule.clauses += [pick(choices) for pick in _pickers(len(literals), patterns, absent)]


@lru_cache(maxsize=4096)
def _pickers(length: int, patterns: frozenset[Pattern], absent: int) -> list[Picker]:
    """What takes each clause from the literals, their negations and FALSE."""
    clauses = [
        [place if sign > 0 else place + length for place, sign in clause]
        for clause in _exclusions(length, patterns)
        if not any(sign < 0 and absent >> place & 1 for place, sign in clause)
    ]
    # With fewer than two places, an itemgetter would give no tuple.
    return [itemgetter(*places, *[-1] * (2 - len(places))) for places in clauses]


@lru_cache(maxsize=1024)
def _exclusions(length: int, patterns: frozenset[Pattern]) -> list[list[tuple[int, int]]]:
    """Short clauses, as (place, sign) pairs, that together exclude every other pattern."""
    # A set of patterns is an integer, with a bit for each.
    every = (1 << (1 << length)) - 1
    allowed = sum(1 << sum(held << at for at, held in enumerate(each)) for each in patterns)
    left, clauses = every ^ allowed, []
    while left:
        excluded = left & -left
        wrong, clause = excluded.bit_length() - 1, []
        for place in range(length):
            held, shift = wrong >> place & 1, 1 << place
            flipped = excluded >> shift if held else excluded << shift
            if flipped & allowed:
                clause.append((place, -1 if held else 1))
            else:
                excluded |= flipped
        left &= ~excluded
        clauses.append(clause)
    return clauses
