"""From a lexicon and the constraints to an integer problem, and from its answer back to words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, compress
from random import Random
from typing import Any, NamedTuple

from shiritori.chains.model.letters import Letters
from shiritori.chains.model.words import Words
from shiritori.chains.solver.euler import in_order
from shiritori.chains.solver.problem import Arc, ArcCounts, Problem
from shiritori.criteria.constraints import Constraints, Move, Named, identity_of, text_of, word_of
from shiritori.criteria.weights import Weights, weigh
from shiritori.errors import ShiritoriError
from shiritori.game import not_a_word, verify
from shiritori.lexicon import Lexicon
from shiritori.lexicon.graph import picked, places_by_head_and_kind
from shiritori.messages import Message, Option
from shiritori.word import Word


class _Pin(NamedTuple):
    """One reading of a word that is wanted at an end of the chain."""

    word: Word
    identity: str
    number: int | None
    """None if it is not in the list."""


class Model:
    """A problem, with the words behind each of its arcs.

    A word that must come first gets an arc from a made-up head that nothing leads to, and one that must come
    last an arc to a made-up tail. Such pinned words are numbered after those of the lexicon.
    """

    def __init__(self, lexicon: Lexicon, weights: Weights, constraints: Constraints, seed: int | None = None) -> None:
        self.lexicon, self.weights, self.constraints = lexicon, weights, constraints
        self.random = None if seed is None else Random(seed)
        self.excluded = constraints.excluded(lexicon)
        self.notes: list[str] = [
            Message("{word} was excluded, but is not in the list", word=text_of(named))
            for named in constraints.exclude
            if not lexicon.find(named)
        ]
        self.notes += weights.notes
        self.pins: list[_Pin] = []
        self.words: list[list[int]] = []
        """Of each arc. Rival arcs list the readings of the same spellings in the same order."""
        self._heads: list[int] = []
        self._tails: list[int] = []
        self._weights: list[int] = []
        self._rivals: list[tuple[int, ...]] = []
        self._guessed = constraints.guessed_words(lexicon)
        self.letters = Letters(lexicon)
        self._word_tails = lexicon.tails
        self.problem = self._build()

    @classmethod
    def of_most_words(cls, lexicon: Lexicon) -> "Model":
        """Every word counts as 1, and there is no constraint."""
        return cls(lexicon, weigh(lexicon, "words"), Constraints())

    def _build(self) -> Problem:
        lexicon, constraints = self.lexicon, self.constraints
        firsts, lasts = self._pins_for(constraints.first), self._pins_for(constraints.last)
        included = [self._included(word) for word in constraints.include]
        identities = {pin.identity for pin in firsts + lasts} | {lexicon.identities[w] for w in chain(*included)}
        named = []
        if identities:
            named = [word for word, identity in enumerate(lexicon.identities) if identity in identities]
        left_out = self.excluded.union(named)
        self._add_ordinary(left_out | self._add_rivals(left_out))
        named_arcs = self._add_named(named, firsts, lasts)
        needs = [
            tuple(arc for arc in named_arcs if self._is(self.words[arc][0], text, words))
            for text, words in zip(constraints.include, included, strict=True)
        ]
        return Problem(
            heads=self._heads,
            tails=self._tails,
            counts=list(map(len, self.words)),
            weights=self._weights,
            follows=self.letters.follows,
            answers=self.letters.answers,
            starts=self.letters.outer(
                "first", constraints.letter(lexicon, "start"), pinned=constraints.first is not None
            ),
            ends=self.letters.outer("last", constraints.letter(lexicon, "end"), pinned=constraints.last is not None),
            closed=constraints.closed,
            needs=needs,
            rivals=self._rivals,
            players=constraints.players or 0,
            remainder=(constraints.loser or 1) - 1,
        )

    def _pins_for(self, named: Named | None) -> list[_Pin]:
        lexicon = self.lexicon
        moves: list[Move] = [] if named is None else self.constraints.meant_by(lexicon, named)
        return [
            _Pin(word_of(lexicon, move), identity_of(lexicon, move), None if isinstance(move, Word) else move)
            for move in moves
        ]

    def _included(self, named: Named) -> list[int]:
        found = self.lexicon.find(named)
        if not found and named not in (self.constraints.first, self.constraints.last):
            refusal = not_a_word(self.lexicon, named)
            raise ShiritoriError(Message("{option}: {reason}", option=Option("include"), reason=refusal.message))
        return found

    def _is(self, word: int, named: Named, found: list[int]) -> bool:
        """Whether a word, which may be a pin, is the named one, which the list has as `found`."""
        if word < len(self.lexicon):
            return word in found
        pin = self.pins[word - len(self.lexicon)]
        if pin.number is None:
            return not found and pin.word == self.lexicon.read(named)
        return pin.number in found

    def _add_arc(self, arc: Arc, words: list[int]) -> int:
        self._heads.append(arc.head)
        self._tails.append(arc.tail)
        self._weights.append(arc.weight)
        self.words.append(words)
        return len(self.words) - 1

    def _add_words(self, words: list[int]) -> int:
        return self._add_arc(self._arc_of(words[0]), words)

    def _arc_of(self, word: int) -> Arc:
        return Arc(self.lexicon.heads[word], self.lexicon.tails[word], self.weights.of_word(word))

    def _add_rivals(self, left_out: set[int]) -> set[int]:
        """Add arcs for the spellings whose readings link differently. Return the words that need no other arc."""
        lexicon = self.lexicon
        settled: set[int] = set()
        alike = defaultdict(list)
        for words in lexicon.rivals:
            by_weight = sorted((word for word in words if word not in left_out), key=self.weights.of_word)
            heaviest = {(lexicon.heads[word], lexicon.tails[word]): word for word in by_weight}
            settled.update(words)
            if len(heaviest) == 1:
                settled.difference_update(heaviest.values())
            elif heaviest:
                readings = sorted(heaviest.values(), key=self._arc_of)
                alike[tuple(self._arc_of(word) for word in readings)].append(readings)
        for spellings in alike.values():
            if self.random:
                self.random.shuffle(spellings)
            self._rivals.append(tuple(self._add_words(list(words)) for words in zip(*spellings, strict=True)))
        return settled

    def _add_ordinary(self, left_out: set[int]) -> None:
        heads, tails, weights, lists = _arcs_of_all_words(self.lexicon, self.weights)
        if left_out:
            lists = [
                words if left_out.isdisjoint(words) else [w for w in words if w not in left_out] for words in lists
            ]
        if left_out or self.random:
            arcs = list(compress(range(len(lists)), lists))
            if self.random:  # The order of the arcs decides between equally good flows.
                self.random.shuffle(arcs)
            heads, tails, weights = (picked(column, arcs) for column in (heads, tails, weights))
            lists = picked(lists, arcs)
        self._heads += heads
        self._tails += tails
        self._weights += weights
        self.words += lists

    def _add_named(self, named: list[int], firsts: list[_Pin], lasts: list[_Pin]) -> range:
        """An arc for each word that shares its identity with a named word, in each place that it may take."""
        first_arc = len(self.words)
        # A pinned word with one identity is sure to be used, so it needs no arc in the middle of the chain.
        spent = {pins[0].identity for pins in (firsts, lasts) if len({pin.identity for pin in pins}) == 1}
        arcs_of: dict[str, list[int]] = defaultdict(list)
        for word in named:
            if word not in self.excluded and (identity := self.lexicon.identities[word]) not in spent:
                arcs_of[identity].append(self._add_words([word]))
        self._add_pins(firsts, lasts)
        for arc, pin in enumerate(self.pins, len(self.words) - len(self.pins)):
            arcs_of[pin.identity].append(arc)
        self._rivals += [tuple(arcs) for arcs in arcs_of.values() if len(arcs) > 1]
        return range(first_arc, len(self.words))

    def _add_pins(self, firsts: list[_Pin], lasts: list[_Pin]) -> None:
        for pin in dict.fromkeys(firsts + lasts):
            if pin in firsts:
                self._add_pin(pin, opens=True, closes=False)
            if pin in lasts:
                self._add_pin(pin, opens=False, closes=True)
            if pin in firsts and pin in lasts:
                self._add_pin(pin, opens=True, closes=True)
        if self.pins:
            self._word_tails = self.lexicon.tails + self._tails[-len(self.pins) :]

    def _add_pin(self, pin: _Pin, opens: bool, closes: bool) -> None:
        head = self.letters.number(pin.word.head, "first" if opens else "inner")
        tail = self.letters.number(pin.word.tail, "last" if closes else "inner")
        weight = self.weights.of_outsider(pin.word) if pin.number is None else self.weights.of_word(pin.number)
        self._add_arc(Arc(head, tail, weight), [len(self.lexicon) + len(self.pins)])
        self.pins.append(pin)

    def chain(self, taken: ArcCounts) -> Words:
        """The words of some arc counts, in order and checked."""
        numbers = in_order(self.problem, taken, self.chosen(taken), self._word_tails, self.random)
        if len(numbers) != taken.length:
            raise AssertionError("A solver made a chain in several pieces. Please report this with the word list.")
        return self.checked(numbers)

    def checked(self, trail: Sequence[int]) -> Words:
        """Words of the arcs, in order, once the judge of legal moves has passed them."""
        lexicon = self.lexicon
        moves: list[Move] = list(trail)
        listed = list(trail)  # Without the words from outside, whose links are checked below.
        for place in sorted({0, len(trail) - 1}, reverse=True):
            if trail[place] >= len(lexicon):
                pin = self.pins[trail[place] - len(lexicon)]
                if pin.number is None:
                    moves[place] = pin.word
                    del listed[place]
                else:
                    moves[place] = listed[place] = pin.number
        verify(lexicon, listed)
        words = Words(lexicon, moves, self._as_typed(moves), self._guessed)
        joints = {0, len(moves) - 2} if self.pins and len(moves) > 1 else set()
        for place in joints | ({-1} if self.constraints.closed else set()):
            if not self.letters.language.links(words[place].tail, words[place + 1].head):
                raise AssertionError("A solver made a chain with a bad end. Please report this with the word list.")
        return words

    def _as_typed(self, moves: list[Move]) -> dict[int, str]:
        """By place, the named words that the list keeps under another spelling: 箸 may be a repeat of 橋."""
        typed = {}
        for text, found in self._respelt:
            typed[min(moves.index(word) for word in found if word in moves)] = text
        for place, text in zip((len(moves) - 1, 0), self._end_spellings, strict=True):
            if text and text != word_of(self.lexicon, moves[place]).text:
                typed[place] = text
        return typed

    @cached_property
    def _respelt(self) -> list[tuple[str, list[int]]]:
        lexicon = self.lexicon
        spellings = {self._spelling(named): named for named in self.constraints.include}
        repeats = [text for text in spellings if text not in lexicon.texts and text in lexicon.rows.texts]
        return [(text, found) for text in repeats if (found := lexicon.find(spellings[text]))]

    @cached_property
    def _end_spellings(self) -> list[str]:
        """Of the last word and the first, where they are named and in the list."""
        ends = self.constraints.last, self.constraints.first
        return [self._spelling(named) if named and self.lexicon.find(named) else "" for named in ends]

    def _spelling(self, named: Named) -> str:
        """As it was typed, but without a reading in brackets, and with romaji in kana."""
        text = text_of(named)
        return text if text in self.lexicon.rows.texts else self.lexicon.interpret(named).texts[0]

    def chosen(self, taken: ArcCounts) -> dict[int, list[int]]:
        """The words to take from each arc."""
        words, random, rivals = self.words, self.random, self.problem.rivals_of
        chosen = {arc: words[arc] if used == len(words[arc]) else words[arc][:used] for arc, used in taken.uses.items()}
        if random:
            partial = [arc for arc in chosen if chosen[arc] is not words[arc] and arc not in rivals]
            chosen.update((arc, random.sample(words[arc], taken.uses[arc])) for arc in partial)
        for arcs in self.problem.rivals:
            drawn = 0
            for arc in [arc for arc in arcs if arc in taken.uses]:
                chosen[arc] = words[arc][drawn : drawn + taken.uses[arc]]
                drawn += taken.uses[arc]
        return chosen


def _arcs_of_all_words(
    lexicon: Lexicon, weights: Weights
) -> tuple[Sequence[int], Sequence[int], Sequence[int], Sequence[list[int]]]:
    """Columns of heads, tails, weights and words."""
    rows: Sequence[Mapping[Any, list[int]]]
    if weights.values is None:
        rows = lexicon.words_between
        tails = list(chain(*rows))
        values = [weights.sign] * len(tails)
    else:
        kinds = zip(lexicon.tails, weights.values, strict=True)
        rows = places_by_head_and_kind(lexicon.heads, len(lexicon.letters), kinds)
        tails = [tail for tail, _ in chain(*rows)]
        values = [weights.sign * value for _, value in chain(*rows)]
    heads = list(chain(*([head] * len(row) for head, row in enumerate(rows))))
    return heads, tails, values, list(chain(*(row.values() for row in rows)))
