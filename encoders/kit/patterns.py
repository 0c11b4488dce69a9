"""A few literals that must make one of a list of patterns."""

from collections.abc import Sequence
from functools import lru_cache

from ...model.constraints import Rule

Pattern = tuple[bool, ...]


def one_pattern(rule: Rule, literals: Sequence[int], patterns: frozenset[Pattern]) -> None:
    """The truth values of the literals are one of the patterns. For up to about twelve literals."""
    for excluded in _exclusions(len(literals), patterns):
        rule.clauses.append([sign * literals[place] for place, sign in excluded])


@lru_cache(maxsize=1024)
def _exclusions(length: int, patterns: frozenset[Pattern]) -> list[list[tuple[int, int]]]:
    """Short clauses, as (place, sign) pairs, that together exclude every other pattern."""
    allowed = [sum(held << place for place, held in enumerate(each)) for each in patterns]
    left = set(range(1 << length)).difference(allowed)
    clauses = []
    while left:
        wrong, matters = min(left), (1 << length) - 1
        differences = [wrong ^ right for right in allowed]
        for place in range(length):
            fewer = matters & ~(1 << place)
            if all(difference & fewer for difference in differences):
                matters = fewer
        left = {other for other in left if (other ^ wrong) & matters}
        places = [place for place in range(length) if matters >> place & 1]
        clauses.append([(place, -1 if wrong >> place & 1 else 1) for place in places])
    return clauses
