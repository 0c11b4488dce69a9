"""Pieces of stated sizes, as lazy cuts and written out in full."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product

from ..model.constraints import FALSE, TRUE, Node, Sized
from ..model.deadline import Deadline
from .valuation import Valuation

Number = list[int]  # literals for its binary digits, the lowest first


class SizeCutter:
    """Finds cuts for one record. Each holds in every solution of the model."""

    def __init__(self, record: Sized) -> None:
        self._sizes, self._links, self._when = record
        self._around: dict[Node, list[tuple[Node, int]]] = {node: [] for node in self._sizes}
        for (one, other), link in self._links.items():
            self._around[one].append((other, link))
            self._around[other].append((one, link))

    def cuts(self, valuation: Valuation) -> list[list[int]]:
        """Clauses that the solution breaks; none exactly when it meets the record."""
        true = valuation.true
        if not true.issuperset(self._when):
            return []
        piece_of: dict[Node, list[Node]] = {}
        cuts: list[list[int]] = []
        for first in self._sizes:
            if first not in piece_of:
                piece = [first, *[node for node, _, _ in self._spread(first, true)]]
                piece_of.update(dict.fromkeys(piece, piece))
                cuts += islice(self._wrong_sizes(piece, true), 1)
        for (one, other), link in self._links.items():
            if link not in true and len(piece_of[one]) == len(piece_of[other]):
                cuts.append(self._wrong_border(one, other, piece_of, true))
        return [cut + [-literal for literal in self._when] for cut in cuts]

    def _spread(self, first: Node, true: set[int]) -> Iterator[tuple[Node, Node, int]]:
        """The rest of a piece, nearest first: each node, the node before it and their link."""
        queue, seen = [first], {first}
        for node in queue:
            for near, link in self._around[node]:
                if link in true and near not in seen:
                    seen.add(near)
                    queue.append(near)
                    yield near, node, link

    def _grows(self, piece: list[Node]) -> list[int]:
        inside = set(piece)
        return [link for node in piece for near, link in self._around[node] if near not in inside]

    def _changes(self, piece: list[Node], true: set[int]) -> list[int]:
        """False literals, one of which holds wherever this is not a piece."""
        return self._grows(piece) + [-link for _, _, link in self._spread(piece[0], true)]

    def _wrong_sizes(self, piece: list[Node], true: set[int]) -> Iterator[list[int]]:
        for node in piece:
            for size, claim in self._sizes[node].items():
                if (claim in true) == (size == len(piece)):
                    continue
                if size < len(piece):
                    too_many = islice(self._spread(node, true), size)
                    yield [-claim, *[-link for _, _, link in too_many]]
                elif size > len(piece):
                    yield [-claim, *self._grows(piece)]
                else:
                    yield [claim, *self._changes(piece, true)]

    def _wrong_border(
        self, one: Node, other: Node, piece_of: dict[Node, list[Node]], true: set[int]
    ) -> list[int]:
        """The cut for a failed link that has the same size on both sides."""
        if piece_of[one] is piece_of[other]:
            cut, came_by = [self._links[one, other]], {}
            for node, before, link in self._spread(one, true):
                came_by[node] = before, link
                if node == other:
                    break
            while other != one:
                other, link = came_by[other]
                cut.append(-link)
            return cut
        for near, far in (one, other), (other, one):
            if (claim := self._sizes[far].get(len(piece_of[far]), FALSE)) in true:
                return [-claim, *self._changes(piece_of[near], true)]
        return self._changes(piece_of[one], true) + self._changes(piece_of[other], true)


def sized_clauses(record: Sized, new: Callable[[], int], deadline: Deadline) -> Iterator[list[int]]:
    """Make each piece a tree whose nodes count, in binary, the nodes beneath them."""
    unless = [-literal for literal in record.when]
    digits = range(len(record.sizes).bit_length())
    size, beneath, root = ({node: [new() for _ in digits] for node in record.sizes} for _ in "123")
    parents: dict[Node, list[int]] = {node: [] for node in record.sizes}
    shares: dict[Node, list[Number]] = {node: [] for node in record.sizes}
    for (one, other), link in record.links.items():
        deadline.check()
        yield from _equal(size[one] + root[one], size[other] + root[other], [-link, *unless])
        differences = [new() for _ in digits]
        yield [link, *differences, *unless]
        for difference, digit, opposite in zip(differences, size[one], size[other], strict=True):
            yield from _equal([digit], [-opposite], [-difference])
        for child, parent in (one, other), (other, one):
            arc, share = new(), [new() for _ in digits]
            yield [-arc, link]
            yield from ([-arc, -rival] for rival in parents[child])
            yield from _equal(share, beneath[child], [-arc])
            yield from ([arc, -digit] for digit in share)
            parents[child].append(arc)
            shares[parent].append(share)
    for index, node in enumerate(record.sizes):
        deadline.check()
        total = _constant(1, digits)
        for share in shares[node]:  # counts only grow towards the root, so there is no cycle
            total, before = [new() for _ in digits], total
            yield from _sum(before, share, total, new)
        yield from _equal(beneath[node], total, [])
        yield from _equal(size[node] + root[node], total + _constant(index, digits), parents[node])
        for number, claim in record.sizes[node].items():
            wanted = zip(size[node], _constant(number, digits), strict=True)
            matches = [digit * sign for digit, sign in wanted]
            matches.append(TRUE if number <= len(record.sizes) else FALSE)
            yield from ([-claim, match, *unless] for match in matches)
            yield [claim, *[-match for match in matches], *unless]


def _constant(number: int, digits: range) -> Number:
    return [TRUE if number >> digit & 1 else FALSE for digit in digits]


def _equal(one: Number, other: Number, unless: Sequence[int]) -> Iterator[list[int]]:
    for left, right in zip(one, other, strict=True):
        yield [-left, right, *unless]
        yield [left, -right, *unless]


def _sum(one: Number, other: Number, total: Number, new: Callable[[], int]) -> Iterator[list[int]]:
    """A ripple-carry adder that may not overflow."""
    carry = FALSE
    for left, right, digit in zip(one, other, total, strict=True):
        onward = new()
        for a, b, c in product((1, -1), repeat=3):
            yield [-a * left, -b * right, -c * carry, a * b * c * digit]
        for first, second in (left, right), (left, carry), (right, carry):
            yield [-first, -second, onward]
            yield [first, second, -onward]
        carry = onward
    yield [-carry]
