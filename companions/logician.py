"""Solving as a person does, by a genre's own moves: directly if possible, else by supposing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ..model.answer import Marks
from ..model.deadline import Deadline
from .pencil import Entry, Grounds, Move, Pencil, Supposition, Trail, bits, union
from .phrases import cell_list, concluding, sentence
from .steps import EMPTY, Fact, Step, Technique, cells_of, facts_of
from .tutor import BOOKKEEPING, Tutor

SUPPOSED = Technique("supposed", 0, "")
CONTRADICTION = Technique("short contradiction", 3, "Try a mark here: it soon breaks a rule.")
CHAIN = Technique("chain", 4, "Try a mark here and follow it for several moves.")
LONG_CHAIN = Technique("long chain", 5, "Try a mark here and follow it a long way.")
DEEP_SEARCH = Technique("deep search", 6, "No short reason was found: this takes trial and error.")
CHAINS = ((2, CONTRADICTION), (6, CHAIN), (14, LONG_CHAIN))  # the most moves, with the breach
MOST_ROUNDS = 12
MOST_COMPARED = 6


@dataclass(frozen=True)
class Divisible(Step):
    """A step that can be told again for just those of its marks that turn out to matter."""

    narrowed: Callable[[Iterable[Fact]], Step] | None = field(default=None, compare=False)


class Logician:
    """A genre supplies `sight`, `moves` and `harder_moves`, and words for their outcomes."""

    rounds_a_move = 1  # a chain is as long as its rounds of `consequences` over this, at least

    def __init__(self, tutor: Tutor, pencil: Pencil) -> None:
        self.tutor = tutor
        self.pencil = pencil

    def sight(self, position: int, fresh: int) -> Iterator[Move]:
        """What anyone sees on the board once the `fresh` bits are struck. It is never told."""
        raise NotImplementedError

    def moves(self, position: int) -> Iterator[Move]:
        """The simplest deductions, and any broken rules."""
        raise NotImplementedError

    def consequences(self, position: int) -> Iterator[Move]:
        """What is looked for after a supposition."""
        return self.moves(position)

    def harder_moves(self, position: int) -> Iterator[Move]:
        raise NotImplementedError

    def chores(self, position: int, is_last: bool) -> Iterator[Move]:
        """Bookkeeping to write down: before any thought, or when nothing else is left."""
        raise NotImplementedError

    def outcome(self, facts: Sequence[Fact], position: int) -> tuple[str, int]:
        """Words for the marks that led to a position, and all the struck bits that they state."""
        return self.tutor.state(facts), 0

    def leftover(self, trail: Trail, gone: int) -> str:
        """Why a cell that a move settles had lost these other options, if that needs saying."""
        return ""

    def nothing_fits(self, trail: Trail, options: int) -> str:
        """How a cell has lost all its options."""
        raise NotImplementedError

    def step(
        self, marks: Marks, forced: Sequence[Fact], deadline: Deadline, level: int
    ) -> Step | None:
        """`forced` only saves trying suppositions that are true, and names a last resort.

        Chains that would be above `level` are not looked for.
        """
        trail, position = self._read(marks)
        for moves in partial(self.chores, is_last=False), self.moves, self.harder_moves:
            if move := next((one for one in moves(position) if one.struck & position), None):
                return self._direct(trail, position, move, position | self.pencil.all_edges)
        false = union(map(self.pencil.struck_by, forced)) & position & ~self.pencil.all_unwritten
        if false:
            longest = max((most for most, kind in CHAINS if kind.level <= level), default=0)
            chain = self._suppose(trail, position, false, longest, deadline)
            return chain or self._search(marks, position, forced)
        move = next(self.chores(position, is_last=True), None)
        return move and self._direct(trail, position, move, move.struck)

    def _read(self, marks: Marks) -> tuple[Trail, int]:
        """What is written in comes first, so that a step cites a pencil mark only if it must."""
        trail: Trail = []
        position, facts = self.pencil.blank, list(facts_of(marks))
        written = [fact for fact in facts if fact.holds and fact.token not in ("", EMPTY)]
        for some in written, facts:
            before = position
            for fact in some:
                if (struck := self.pencil.struck_by(fact)) & position:
                    move = Move(BOOKKEEPING, struck, partial(_marked, fact))
                    trail.append(Entry(move, position, position := position & ~struck))
            position = self._look(trail, position, before ^ position)
        return trail, position

    def _look(self, trail: Trail, position: int, fresh: int) -> int:
        while fresh:
            before = position
            for move in self.sight(position, fresh):
                if move.struck & position:
                    trail.append(Entry(move, position, position := position & ~move.struck))
            fresh = before ^ position
        return position

    def _after(self, position: int, struck: int) -> int:
        """A move writes in each cell that it leaves with one option."""
        pencil, left = self.pencil, position & ~struck
        return left & ~(pencil.touched(position & struck) & ~pencil.several(left))

    def _told(self, trail: Trail, entry: Entry, wanted: int) -> tuple[list[Fact], Grounds]:
        """The marks of an entry that give the wanted bits, and a sentence for them."""
        pencil, (move, before, after) = self.pencil, entry
        settled = (before ^ after | move.struck) & (pencil.touched(wanted) | wanted)
        settled &= pencil.all_unwritten
        whole = pencil.spread(settled)
        facts = [pencil.denial(bit).negated() for bit in bits(after & whole)]
        facts += map(pencil.denial, bits(wanted & ~whole & ~pencil.all_unwritten))
        grounds = move.grounds(trail, move.struck & (wanted | whole & before | settled))
        gone = whole & ~before & ~move.struck
        unsaid = [fact for fact in facts if pencil.struck_by(fact) & ~grounds.said]
        outcome, restated = self.outcome(unsaid, after) if unsaid else (grounds.outcome, 0)
        restated &= ~before
        text = concluding(grounds.reason, outcome, cells_of(facts)) if outcome else grounds.reason
        if remark := self.leftover(trail, gone):
            text += f" ({remark})"
        return facts, grounds._replace(reason=sentence(text), needs=grounds.needs | gone | restated)

    def _direct(self, trail: Trail, position: int, move: Move, wanted: int) -> Step:
        """A move may draw an edge again, and so make an earlier step needless."""
        is_routine = move.technique is BOOKKEEPING
        after = position & ~move.struck if is_routine else self._after(position, move.struck)
        wanted &= move.struck | position ^ after
        facts, grounds = self._told(trail, Entry(move, position, after), wanted)
        step = self._cited(move.technique, facts, grounds.reason, trail, [grounds], grounds.needs)

        def narrowed(kept: Iterable[Fact]) -> Step:
            return self._direct(
                trail, position, move, wanted & union(map(self.pencil.struck_by, kept))
            )

        return replace(step, narrowed=narrowed)

    def _cited(
        self,
        technique: Technique,
        facts: Sequence[Fact],
        text: str,
        trail: Trail,
        used: list[Grounds],
        needs: int,
    ) -> Divisible:
        """A step that cites the marks behind what it needs. The first grounds say where to look."""
        for move, before, after in reversed(trail):
            if share := needs & (before ^ after):
                used.append(move.grounds(trail, share))
                needs |= used[-1].needs
        focus = tuple(used[0].focus or cells_of(facts))
        scope = {*self.pencil.cells(needs), *cells_of(facts), *(c for g in used for c in g.focus)}
        return Divisible(
            technique,
            tuple(facts),
            text,
            used[0].where or cell_list(focus),
            focus,
            tuple(one.mark for one in reversed(used) if one.mark),
            tuple({key: self.tutor.clues[key] for one in used for key in one.clues}.values()),
            tuple({rule: None for one in used for rule in one.rules}),
            tuple(sorted(scope)),
        )

    def suppositions(self, position: int) -> Iterator[Iterable[Supposition]]:
        """What to try, in batches: first the options whose failure would settle a cell."""
        pencil = self.pencil
        pairs = pencil.area(
            cell
            for cell, options in pencil.options.items()
            if (position & options).bit_count() == 2
        )
        for options in pairs, pencil.all_options ^ pairs:
            yield (Supposition(pencil.writing(bit), bit) for bit in bits(position & options))

    def _suppose(
        self, trail: Trail, position: int, false: int, longest: int, deadline: Deadline
    ) -> Step | None:
        """Follow all suppositions a round at a time, so that the shortest fails first."""
        batches = [
            {
                one: self._follow(position, one.struck)
                for one in batch
                if one.denial & position and not one.denial & position & ~false
            }
            for batch in self.suppositions(position)
        ]
        for turn in range(min(MOST_ROUNDS, longest * self.rounds_a_move)):
            least = 1 + turn // self.rounds_a_move
            for batch in batches:
                found: dict[Supposition, Step] = {}
                for supposed, attempt in batch.items():
                    deadline.check()
                    chain = next(attempt, None)
                    if step := chain and self._refutation(trail, position, supposed, chain, least):
                        found[supposed] = step
                        if len(found) == MOST_COMPARED:
                            break
                if found:
                    ranks = {
                        one: (step.technique.level, self._left(position, one), len(step.text))
                        for one, step in found.items()
                    }
                    return found[min(ranks, key=ranks.__getitem__)]
        return None

    def _left(self, position: int, failed: Supposition) -> int:
        """How many options are left just after a supposition has failed."""
        after = self._after(position, failed.denial)
        after = self._look([], after, position ^ after)
        return (after & ~union(move.struck for move in self.moves(after))).bit_count()

    def _follow(self, position: int, supposed: int) -> Iterator[Trail | None]:
        """None after each round, until a trail ends in a broken rule or nothing more follows."""
        pencil = self.pencil
        moves = [Move(SUPPOSED, supposed, partial(_marked, None))]
        trail: Trail = []
        while moves:
            start = position
            for move in moves:
                after = self._after(position, move.struck)
                # A move that now empties a cell is better told next round, as a broken rule.
                is_stale = position != start and pencil.touched(after) != pencil.all_unwritten
                if after != position and not is_stale:
                    trail.append(Entry(move, position, after))
                    position = self._look(trail, after, position ^ after)
            moves = []
            for move in self._checked(position):
                if not move.struck:
                    yield [*trail, Entry(move, position, position)]
                    return
                if move.struck & position:
                    moves.append(move)
            yield None

    def _checked(self, position: int) -> Iterator[Move]:
        pencil = self.pencil
        for bit in bits(pencil.touched(position) ^ pencil.all_unwritten):
            options = pencil.spread(bit)
            yield Move(CONTRADICTION, 0, partial(self._emptied, options))
        yield from self.consequences(position)

    def _emptied(self, options: int, trail: Trail, struck: int) -> Grounds:
        return Grounds(self.nothing_fits(trail, options), options)

    def _refutation(
        self, trail: Trail, position: int, supposed: Supposition, chain: Trail, least: int
    ) -> Step | None:
        """Only the moves that the breach needs. None if they are too many to follow."""
        pencil, whole = self.pencil, trail + chain
        breach = chain[-1].move.grounds(whole, 0)
        needs, used, told = breach.needs, [breach], [sentence(f"but now {breach.reason}")]
        effort = max(1, chain[-1].move.technique.level - 1)
        for entry in chain[-2:0:-1]:
            if share := needs & (entry.before ^ entry.after):
                if entry.move.technique is BOOKKEEPING:
                    grounds = entry.move.grounds(whole, share)
                else:
                    _, grounds = self._told(whole, entry, share)
                    told.append(grounds.reason)
                    effort += max(1, entry.move.technique.level - 1)
                used.append(grounds)
                needs |= grounds.needs
        technique = next((kind for most, kind in CHAINS if max(effort, least) <= most), None)
        if technique is None:
            return None
        words = supposed.words or self.tutor.supposing([pencil.denial(supposed.denial).negated()])
        written = needs & (position ^ chain[0].after) & pencil.all_unwritten & ~supposed.struck
        if filled := list(bits(chain[0].after & pencil.spread(written))):
            words += f": then {self.tutor.state(pencil.denial(bit).negated() for bit in filled)}"
        denial = Move(technique, supposed.denial, lambda *_: Grounds("", 0))
        entry = Entry(denial, position, self._after(position, supposed.denial))
        facts, ending = self._told(trail, entry, position & supposed.denial)
        told = [
            f"Suppose that {words}.",
            *reversed(told),
            f"So{ending.reason.removeprefix(', so')}",
        ]
        needs |= pencil.spread(position & ~chain[0].after & pencil.all_unwritten)
        used.append(Grounds("", 0, focus=pencil.cells(needs)))
        needs = needs & ~position & ~supposed.struck | ending.needs | supposed.denial & ~position
        ending = ending._replace(rules=supposed.rules, clues=supposed.clues)
        return self._cited(technique, facts, " ".join(told), trail, [ending, *used], needs)

    def _search(self, marks: Marks, position: int, forced: Sequence[Fact]) -> Step:
        """Give away the mark that has the fewest rivals, and best one that fills a cell."""
        pencil = self.pencil

        def rivals(fact: Fact) -> tuple[bool, bool, int]:
            struck = pencil.struck_by(fact) & position
            return not (fact.holds and fact.token), fact.is_blank, struck.bit_count()

        live = position & ~pencil.all_unwritten
        fact = min((fact for fact in forced if pencil.struck_by(fact) & live), key=rivals)
        text = (
            "No short reason was found here. It takes a deep search of the whole puzzle "
            f"to show that {self.tutor.state([fact])}."
        )
        puzzle, clues = self.tutor.puzzle, tuple(self.tutor.clues.values())
        where, premises = cell_list(fact.cells), tuple(facts_of(marks))
        step = Step(DEEP_SEARCH, (fact,), text, where, fact.cells, (), clues, tuple(puzzle.rules))
        written = tuple(one for one in premises if not one.is_elimination and not one.is_blank)
        return replace(step, premises=written, scope=tuple(puzzle.grid.cells))


def _marked(fact: Fact | None, trail: Trail, struck: int) -> Grounds:
    return Grounds("", 0, mark=fact)


class LogicianTutor(Tutor):
    """A tutor that may have a logician, which then takes the general reasoner's place."""

    def logician(self) -> Logician | None:
        raise NotImplementedError
