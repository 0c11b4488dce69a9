"""Turning what the engine found into steps that a person can follow."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from ..companions.phrases import amount, area_name, cell_list, concluding, listed, sentence
from ..companions.steps import Fact, Step, Technique, cells_of, essential
from ..companions.tutor import LAST_CANDIDATE, Cut, Inference, Refutation, Tally, Tutor
from ..model.constraints import TRUE, Rule
from ..model.grid import Cell
from .graphs import Forcing
from .plain_words import PlainWords
from .probing import Chain, Deduction
from .propagation import Counted
from .subsets import Subset
from .vocabulary import Vocabulary

RULES_TOGETHER = Technique("rules together", 2, "Two or three rules settle something jointly.")
MANY_RULES = Technique("many rules", 4, "Several rules settle something only jointly.")
CLUE_CASES = Technique("ways to meet a clue", 2, "See what all the ways to meet it share.")
PLACE_CASES = Technique("ways to fill a place", 3, "See what all the ways to fill it share.")
CONTRADICTION = Technique("short contradiction", 3, "Try a mark here: it soon breaks a rule.")
CHAIN = Technique("chain", 4, "Try a mark here and follow it for several moves.")
LONG_CHAIN = Technique("long chain", 5, "Try a mark here and follow it a long way.")
CASE_ANALYSIS = Technique("case analysis", 5, "Go through the cases that a few rules leave.")
DEEP_SEARCH = Technique("deep search", 6, "No short reason was found: this takes trial and error.")

# The most moves in each kind of chain, counting the contradiction but not bookkeeping.
SHORTEST = 2
CHAINS = ((SHORTEST, CONTRADICTION), (6, CHAIN), (14, LONG_CHAIN))
MOST_RULES_TOGETHER = 3
MOST_RULES_IN_CASES = 12

Told = tuple[str, Sequence[Rule]]  # a sentence, and the rules that it leans on without saying them


def _merged(inferences: Sequence[Inference]) -> Inference:
    premises = essential(fact for one in inferences for fact in one.premises)
    facts = essential(fact for one in inferences for fact in one.facts)
    return inferences[0]._replace(premises=premises, facts=facts)


def _clued(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return tuple(rule for rule in rules if rule.clue is not None)


class Teller:
    def __init__(self, tutor: Tutor, vocabulary: Vocabulary) -> None:
        self._tutor = tutor
        self._plain = PlainWords(tutor)
        self._vocabulary = vocabulary

    def inference(self, link: Deduction) -> Inference:
        literals, reason, (rules, premises) = link
        detail: Tally | Cut | None = None
        if reason.rule and isinstance(reason.detail, Forcing):
            node = reason.detail.node
            detail = Cut(reason.detail.kind, node if self._is_cell(node) else None)
        elif reason.rule and isinstance(reason.detail, Counted) and len(rules) == 1:
            detail = self._tally(reason.detail)
        said = self._vocabulary.said
        return Inference(rules, essential(said(premises)), said(literals), detail)

    def _is_cell(self, node: object) -> bool:
        return node in self._tutor.puzzle.tokens

    def _tally(self, counted: Counted) -> Tally | None:
        """The count as one of like marks, if that is what it is."""
        (literals, low, high, when), full = counted
        facts = self._vocabulary.facts
        literals = [literal for literal in literals if literal != -TRUE]
        if when or not literals or not all(literal in facts for literal in literals):
            return None
        members = [facts[literal] for literal in literals]
        for kind in members[0]:
            alike = [
                next((f for f in options if (f.kind, f.token) == (kind.kind, kind.token)), None)
                for options in members
            ]
            if all(fact and fact.holds for fact in alike):
                return Tally(tuple(filter(None, alike)), high if full else low, full)
        return None

    def technique(self, inference: Inference) -> Technique:
        technique = self._tutor.technique(inference)
        subjects = {rule if rule.clue is None else rule.clue for rule in inference.rules}
        if len(subjects) > MOST_RULES_TOGETHER and technique.level > 0:
            return MANY_RULES._replace(
                level=MANY_RULES.level + (len(subjects) > MOST_RULES_IN_CASES)
            )
        is_pair = (
            len(_clued(inference.rules)) == len(subjects) == 2 and len(inference.premises) == 1
        )
        if is_pair and len({rule.name for rule in inference.rules}) == 1:
            return technique  # one rule about two clues, such as twins in a row
        return RULES_TOGETHER if len(subjects) > 1 and technique.level == 1 else technique

    def direct(self, links: Sequence[Deduction]) -> Step:
        """Links that apply one rule, or one rule in several places round one mark."""
        inferences = [self.inference(link) for link in links]
        inference = _merged(inferences)
        _, premises, facts, detail = inference
        text, quoted = self._told(inference, with_premises=True)
        rules = list({rule: None for one in inferences for rule in one.rules})
        focus = cells_of(facts) if isinstance(detail, Cut) else None
        if len(rules) > len(inference.rules):
            focus = cells_of(premises)
        return self._step(self.technique(inference), facts, text, rules, premises, quoted, focus)

    def _told(self, inference: Inference, with_premises: bool) -> Told:
        tutor, (rules, premises, facts, detail) = self._tutor, inference
        if reason := tutor.because(inference) if facts else tutor.breach(inference):
            rules = ()
        elif isinstance(detail, Tally):
            reason = tutor.counting(inference, detail)
        elif isinstance(detail, Cut):
            reason = tutor.connecting(inference, detail)
        elif not facts and rules:
            reason, rules = self._plain.breach(rules), _clued(rules)
        elif not facts:
            reason = f"nothing fits {area_name(cells_of(premises))}"
        elif tutor.technique(inference) is LAST_CANDIDATE:
            reason = f"everything else is ruled out at {cell_list(cells_of(facts))}"
        else:
            return sentence(self._plain.deduction(inference, with_premises)), _clued(rules)
        if facts:
            return sentence(concluding(reason, tutor.state(facts), cells_of(facts))), rules
        return sentence(f"but now {reason}"), rules

    def cases(self, rule: Rule, literals: Sequence[int], subset: Subset) -> Step:
        facts, premises = (essential(self._vocabulary.said(s)) for s in (literals, subset.premises))
        rules = sorted(subset.rules, key=lambda other: (other.clue is None, other is not rule))
        inference = Inference(tuple(rules), premises, facts)
        clued = _clued(rules)
        way, quoted = self._tutor.cases(inference), []
        if way is None:
            subjects = listed(map(self._tutor.subject, clued or rules[:1] or [rule]))
            aim = f"{' left' * bool(premises)} to {'meet' if clued else 'fill'} {subjects}"
            way, quoted = f"all the ways{aim} agree that", rules
        text = sentence(f"{way} {self._tutor.state(facts)}")
        technique = CLUE_CASES if clued else PLACE_CASES
        return self._step(technique, facts, text, rules, premises, quoted)

    def length(self, chain: Chain) -> int:
        """How many moves of a chain take thought. One that needs many rules counts for more."""
        moves = self._moves(chain)
        return sum(max(1, len(move.rules) // 2) for move in moves if not self._is_routine(move))

    def _moves(self, chain: Chain) -> list[Inference]:
        runs = groupby(chain.links[:-1], key=lambda link: link.spreading or id(link))
        moves = [_merged([self.inference(link) for link in run]) for _, run in runs]
        return [*moves, self.inference(chain.links[-1])]

    def _is_routine(self, move: Inference) -> bool:
        return bool(move.facts) and self.technique(move).level == 0

    def at_once(self, chains: Sequence[Chain]) -> Step | None:
        """Suppositions that each break one rule straight away, if the genre has words for that."""
        said, refutations = self._vocabulary.said, []
        for chain in chains:
            *moves, breach = self._moves(chain)
            effects = essential(fact for move in moves for fact in move.facts)
            refutations.append(Refutation(said([chain.supposed])[0], effects, breach))
        text = self._tutor.refuting(refutations)
        return None if text is None else self._refuted(CONTRADICTION, chains, sentence(text), ())

    def chain(self, chain: Chain) -> Step | None:
        """None if it is too long to follow."""
        tutor, said = self._tutor, self._vocabulary.said
        length = self.length(chain)
        technique = next((kind for most, kind in CHAINS if length <= most), None)
        if technique is None:
            return None
        *moves, breach = self._moves(chain)
        runs = groupby(moves, self._manner)
        told = [part for manner, run in runs for part in manner(list(run))]
        body = [self._plain.without_repeated_rules(" ".join(text for text, _ in told))] * bool(told)
        told.append(self._told(breach, with_premises=False))
        supposed, outcome = said([chain.supposed]), said([-chain.supposed])
        opening, ending = f"Suppose that {tutor.supposing(supposed)}.", tutor.state(outcome)
        text = " ".join([opening, *body, told[-1][0], f"So {ending}."])
        return self._refuted(technique, [chain], text, [rule for _, used in told for rule in used])

    def _refuted(
        self, technique: Technique, chains: Sequence[Chain], text: str, quoted: Iterable[Rule]
    ) -> Step:
        said = self._vocabulary.said
        facts = said(-chain.supposed for chain in chains)
        links = [link for chain in chains for link in chain.links[::-1]]
        rules = list({rule: None for link in links for rule in link.support.rules})
        premises = said({premise: None for chain in chains for premise in chain.premises})
        focus = cells_of(facts) if len(chains) == 1 else None
        return self._step(technique, facts, text, rules, premises, quoted, focus)

    def _manner(self, move: Inference) -> Callable[[list[Inference]], list[Told]]:
        """How a move of a chain is told, together with its like that follow it."""
        is_routine = self._is_routine(move)
        if self._tutor.passed(move) and (is_routine or move.facts[0].kind == "line"):
            return self._as_passage
        return self._as_routine if is_routine else self._in_full

    def _as_passage(self, moves: list[Inference]) -> list[Told]:
        """Only where the line runs: anyone who draws it sees which ways that closes."""
        drawn = [move for move in moves if not self._is_routine(move)]
        cells = [cell for move in drawn for cell in move.rules[0].cells]
        lines = [fact for move in drawn for fact in move.facts]
        return [(sentence(self._tutor.passage(cells, lines)), ())] if drawn else []

    def _as_routine(self, moves: list[Inference]) -> list[Told]:
        if len(moves) == 1 and self._tutor.because(moves[0]):
            return self._in_full(moves)
        return [(f"Then {self._tutor.state(f for move in moves for f in move.facts)}.", ())]

    def _in_full(self, moves: list[Inference]) -> list[Told]:
        alike = groupby(moves, self._grounds)
        return [self._told(_merged(list(run)), with_premises=False) for _, run in alike]

    def _grounds(self, move: Inference) -> object:
        """What moves share if one sentence can tell them all."""
        if not move.facts or not move.rules or move.detail or self._tutor.because(move):
            return id(move)
        return {(rule.name, rule.clue, rule.about) for rule in move.rules}

    def search(self, literal: int, subset: Subset, proved: bool) -> Step:
        """A step from a SAT search. Unless it `proved` a subset enough, it cites every clue."""
        facts, premises = map(self._vocabulary.said, ([literal], subset.premises))
        state, rules = self._tutor.state(facts), subset.rules
        if proved and len(rules) <= MOST_RULES_IN_CASES:
            marks = ", with the marks made so far" if premises else ""
            text = (
                f"Consider {self._plain.subjects(rules)}{marks}. "
                f"It takes trial and error, but in every case that is left, {state}."
            )
            return self._step(CASE_ANALYSIS, facts, text, rules, premises, rules, cells_of(facts))
        clues = list({self._tutor.subject(rule): None for rule in rules if rule.clue is not None})
        used = listed(clues) if len(clues) < 5 else amount(len(clues), "clue")
        proved &= 0 < len(clues) < len(self._tutor.clues)
        text = (
            "No short reason was found here. It takes a deep search "
            f"{f'with {used}' if proved else 'of the whole puzzle'} to show that {state}."
        )
        return self._step(DEEP_SEARCH, facts, text, rules, premises, (), cells_of(facts))

    def _step(
        self,
        technique: Technique,
        facts: tuple[Fact, ...],
        text: str,
        rules: Sequence[Rule],
        premises: tuple[Fact, ...],
        quoted: Iterable[Rule],
        focus: Sequence[Cell] | None = None,
    ) -> Step:
        tutor = self._tutor
        clues = [tutor.clues[key] for key in (rule.clue for rule in rules) if key in tutor.clues]
        if focus is None and rules and (rules[0].clue in tutor.clues or rules[0].cells):
            where = tutor.subject(rules[0])
            focus = [*(clues[0].cells if rules[0].clue in tutor.clues else ()), *rules[0].cells]
        else:
            focus = focus or cells_of(facts)
            where = cell_list(focus) if len(focus) < 4 else area_name(focus)
        return Step(
            technique,
            facts,
            text,
            where,
            tuple(dict.fromkeys(focus)),
            premises,
            tuple({clue.key: clue for clue in clues}.values()),
            tuple(dict.fromkeys(rule.name for rule in rules)),
            tuple(sorted({cell for rule in rules for cell in rule.cells})),
            tuple(dict.fromkeys(rule.name for rule in quoted)),
        )
