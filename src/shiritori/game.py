"""The one judge of what is legal."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Self, SupportsIndex

from shiritori.arguments import instance_of, whole_number
from shiritori.errors import ShiritoriError
from shiritori.lexicon import Lexicon
from shiritori.lexicon.graph import picked
from shiritori.messages import Message, Plural, listing
from shiritori.results import Serialisable
from shiritori.rules.interpret import FINAL_N
from shiritori.rules.typed import TypedWord, as_pair, parse_letter
from shiritori.word import Length, Word


@dataclass(frozen=True)
class Refusal(Serialisable):
    """Why a word cannot be played. `final-n` also loses the game, where the others only ask for another word."""

    kind: Literal["unknown", "unusable", "final-n", "link", "repeat", "length", "killer"]
    message: str


class IllegalMove(ShiritoriError):
    """A word cannot be played now. `refusal` says why."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    @property
    def message(self) -> str:
        return self.refusal.message

    def __str__(self) -> str:
        return str(self.refusal.message)


@dataclass(frozen=True)
class Outcome(Serialisable):
    """Who lost, counting players from 0, and why."""

    loser: int
    reason: str


NO_WORD_LEFT = Message("no word left")


def not_a_word(lexicon: Lexicon, word: TypedWord, reading: str = "") -> Refusal:
    """The refusal of a word that `Lexicon.find` does not know, wherever it would be played."""
    text, _ = as_pair(word)
    fault = lexicon.fault(word, reading)
    return _unknown(text) if fault is None else _faulty(text, fault)


def closest(refusals: Iterable[Refusal]) -> Refusal | None:
    """Of the refusals of a spelling's readings, the one to show: the player meant a reading that links."""
    return min(refusals, key=lambda refusal: refusal.kind == "link", default=None)


def _unknown(text: str) -> Refusal:
    return Refusal("unknown", Message("{word} is not in the list.", word=text))


def _faulty(text: str, fault: str) -> Refusal:
    return Refusal("final-n" if fault == FINAL_N else "unusable", Message("{word} {fault}.", word=text, fault=fault))


class Game:
    """The words played so far, and what may come next.

    Args:
        lexicon: The words that can be played.
        players: How many take turns.
        start: The letter that the first word must answer, if any.

    >>> game = shiritori.Game(shiritori.from_words(["りんご", "ごりら", "らっぱ"]), start="ri")
    >>> game.play("ringo").text
    'りんご'
    >>> game.play_outside("ごくらく").tail
    'く'
    >>> game.outcome()
    Outcome(loser=0, reason='no word left')
    """

    def __init__(self, lexicon: Lexicon, players: SupportsIndex = 2, start: str | None = None) -> None:
        self.lexicon = instance_of("lexicon", lexicon, Lexicon)
        self.players = whole_number("players", players, 1)
        self.start = None if start is None else parse_letter(lexicon.rules, start)
        self.history: list[int | Word] = []
        """Every move: a number for a word of the list, and a `Word` for one from outside it."""
        self.played: list[int] = []
        """The numbers of the list's words among the moves."""
        self._used: set[str] = set()
        self._first_letters = [] if self.start is None else lexicon.language.with_also(self.start)
        self._first_heads = range(len(lexicon.letters)) if start is None else lexicon.heads_on(self._first_letters)

    def copy(self) -> Self:
        """The same position, to play on separately."""
        other = copy.copy(self)
        other.history, other.played, other._used = list(self.history), list(self.played), set(self._used)
        return other

    @property
    def turn(self) -> int:
        """The player to move, from 0."""
        return len(self.history) % self.players

    @property
    def words(self) -> list[Word]:
        """Every word played, in order."""
        return [self._word(move) for move in self.history]

    @property
    def last(self) -> Word | None:
        """The word to be answered."""
        return self._word(self.history[-1]) if self.history else None

    @property
    def heads(self) -> Sequence[int]:
        """The heads that the next word may have."""
        if not self.history:
            return self._first_heads
        move, lexicon = self.history[-1], self.lexicon
        return lexicon.heads_after(move.tail) if isinstance(move, Word) else lexicon.follows[lexicon.tails[move]]

    @property
    def wanted(self) -> list[str]:
        """The letters that the next word may open with, for people. Empty if any will do, or none."""
        last = self.last
        return list(self._first_letters if last is None else self.lexicon.language.answers(last.tail))

    def is_used(self, word: int) -> bool:
        return self.lexicon.identities[word] in self._used

    def legal_moves(self, card: Length | None = None) -> Iterator[int]:
        """The numbers of the words that can be played now. `card` is the length that they must have."""
        for head in self.heads:
            for word in self.lexicon.words_from[head]:
                if not self.is_used(word) and (card is None or card.fits(self.lexicon.lengths[word])):
                    yield word

    def outcome(self, card: Length | None = None) -> Outcome | None:
        """None while the list has a word for the player to move."""
        if next(self.legal_moves(card), None) is None:
            return Outcome(self.turn, NO_WORD_LEFT)
        return None

    # Moving

    def play(self, word: TypedWord, card: Length | None = None) -> Word:
        """Play a word of the list, given in any way that `Lexicon.find` takes. Raises `IllegalMove` if it cannot be."""
        number = self.resolve(word, card)
        self.push(number, card)
        return self.lexicon[number]

    def play_outside(self, word: TypedWord, card: Length | None = None) -> Word:
        """Play a word that the list lacks, on the caller's word that it is one. Every other rule still holds.

        It counts as used and sets the next letter. If the list has it after all, that word is played.
        """
        if refusal := self.outside_refusal(word, card):
            raise IllegalMove(refusal)
        if self._listed(word):
            return self.play(self._with_reading(word), card)
        move = self.lexicon.read(word)
        self.history.append(move)
        self._used.add(self.lexicon.identity(move))
        return move

    def push(self, word: SupportsIndex, card: Length | None = None) -> None:
        """Play a word by its number."""
        if type(word) is not int or not 0 <= word < len(self.lexicon.texts):
            word = whole_number("word", word, 0, len(self.lexicon) - 1)
        if refusal := self.refusal(word, card):
            raise IllegalMove(refusal)
        self.history.append(word)
        self.played.append(word)
        self._used.add(self.lexicon.identities[word])

    def pop(self) -> int | None:
        """Take back the last move, and return its number. None if it was from outside the list."""
        if not self.history:
            raise ShiritoriError(Message("There is no move to take back."))
        move = self.history.pop()
        if isinstance(move, Word):
            self._used.remove(self.lexicon.identity(move))
            return None
        self._used.remove(self.lexicon.identities[move])
        return self.played.pop()

    # Judging

    def resolve(self, word: TypedWord, card: Length | None = None, reading: str = "") -> int:
        """The number of the legal word that a person means. Raises `IllegalMove` with the reason if there is none.

        A word that comes with a reading is only ever taken in that reading.
        """
        refusals = []
        for number in self.lexicon.find(word, reading):
            if (refusal := self.refusal(number, card)) is None:
                return number
            refusals.append(refusal)
        raise IllegalMove(closest(refusals) or self._refusal_of_unlisted(word, reading, card))

    def refusal(self, word: int, card: Length | None = None) -> Refusal | None:
        """Why a word of the list cannot be played now, or None if it can."""
        lexicon = self.lexicon
        if lexicon.heads[word] not in self.heads:
            return self._wrong_letter(lexicon[word])
        return self._repeat_or_misfit(lexicon.texts[word], lexicon.identities[word], lexicon.lengths[word], card)

    def outside_refusal(self, word: TypedWord, card: Length | None = None) -> Refusal | None:
        """Why `play_outside` would refuse a word, or None."""
        if listed := self._listed(word):
            refusals = [self.refusal(number, card) for number in listed]
            return closest(filter(None, refusals)) if all(refusals) else None
        row = self.lexicon.interpret(word)
        return self._judge(row.word(0, row.texts[0]), row.faults.get(0), card)

    def _with_reading(self, word: TypedWord) -> TypedWord:
        """A word that the list does not have, with the reading that the rules give it."""
        if self.lexicon.find(word):
            return word
        row = self.lexicon.interpret(word)
        return row.word(0, row.texts[0])

    def _listed(self, word: TypedWord) -> list[int]:
        """The list's words that a word from outside turns out to be. Where readings decide, a guessed one does too."""
        return self.lexicon.find(self._with_reading(word) if self.lexicon.rules.repeats == "reading" else word)

    def _refusal_of_unlisted(self, word: TypedWord, reading: str, card: Length | None) -> Refusal:
        """Only a row of the list is known to be a word, so nothing else that ends in ん loses the game."""
        rows, (text, _) = self.lexicon.rows, as_pair(word)
        refusals = []
        for row in self.lexicon.find_rows(word, reading):
            entry = Word(text, rows.readings[row], rows.heads[row], rows.tails[row], rows.lengths[row])
            refusals.append(self._judge(entry, rows.faults[row], card))
        if refusal := closest(filter(None, refusals)):
            return refusal
        fault = self.lexicon.interpret(word, reading).faults.get(0)
        return _unknown(text) if fault is None or fault == FINAL_N else _faulty(text, fault)

    def _judge(self, word: Word, fault: str | None, card: Length | None) -> Refusal | None:
        """Judge a word that has no number. It loses by its ん only if nothing else is wrong with it."""
        if fault == FINAL_N and word.length == 1:
            return Refusal("unusable", Message("{word} alone is not a word.", word=word.text))
        if fault is not None and fault != FINAL_N:
            return _faulty(word.text, fault)
        if not self._links(word):
            return self._wrong_letter(word)
        refusal = self._repeat_or_misfit(word.text, self.lexicon.identity(word), word.length, card)
        return refusal or (None if fault is None else _faulty(word.text, fault))

    def _links(self, word: Word) -> bool:
        if not self.history and self.start is None:
            return True
        return not set(self.wanted).isdisjoint(self.lexicon.language.openings(word.head))

    def _repeat_or_misfit(self, text: str, identity: str, length: int, card: Length | None) -> Refusal | None:
        if identity in self._used:
            return Refusal("repeat", Message("{word} has been used already.", word=text))
        if card and not card.fits(length):
            message = Plural(
                "{word} has {n} letter, and the card asks for {card}.",
                "{word} has {n} letters, and the card asks for {card}.",
                length,
                word=text,
                card=str(card),
            )
            return Refusal("length", message)
        return None

    def _wrong_letter(self, word: Word) -> Refusal:
        last, backwards = self.last, self.lexicon.rules.backwards
        values = {"word": word.text, "head": word.head, "wanted": listing(self.wanted, "or")}
        if last is None and backwards:
            message = Message("{word} ends with {head}, not {wanted}.", **values)
        elif last is None:
            message = Message("{word} starts with {head}, not {wanted}.", **values)
        elif not self.wanted:
            message = Message("Nothing may follow {last}, so {word} cannot.", word=word.text, last=last.text)
        elif backwards:
            message = Message("{word} ends with {head}, not {wanted} after {last}.", last=last.text, **values)
        else:
            message = Message("{word} starts with {head}, not {wanted} after {last}.", last=last.text, **values)
        return Refusal("link", message)

    def _word(self, move: int | Word) -> Word:
        return move if isinstance(move, Word) else self.lexicon[move]


def verify(lexicon: Lexicon, words: Sequence[int]) -> None:
    """Check a solver's chain in bulk. A failure is a fault in the solver, never in the user's input."""
    links = set(zip(picked(lexicon.tails, words), picked(lexicon.heads, words[1:]), strict=False))
    used = picked(lexicon.identities, words) if lexicon.rivals else words
    if len(set(used)) < len(words) or not all(head in lexicon.follows[tail] for tail, head in links):
        raise AssertionError("A solver made an illegal chain. Please report this with the word list.")
