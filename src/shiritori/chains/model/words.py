"""A chain's words, made on demand: building 100,000 of them takes longer than the proof."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import cast, overload

from shiritori.criteria.constraints import Move, word_of
from shiritori.lexicon import Lexicon
from shiritori.lexicon.graph import picked
from shiritori.word import Word


class Words(Sequence[Word]):
    """The words of a chain: a read-only sequence that compares like a tuple."""

    def __init__(
        self,
        lexicon: Lexicon,
        moves: Sequence[Move],
        spellings: Mapping[int, str] | None = None,
        guessed: Collection[Move] = (),
    ) -> None:
        self.lexicon = lexicon
        self.moves = moves
        """Each word's number in the lexicon, or the word itself if it is from outside, which only an end can be."""
        self.spellings = spellings or {}
        """By place, the words that the user spelt otherwise than the list does."""
        self._guessed = guessed

    def __len__(self) -> int:
        return len(self.moves)

    @overload
    def __getitem__(self, place: int) -> Word: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[Word, ...]: ...
    def __getitem__(self, place: int | slice) -> Word | tuple[Word, ...]:
        found = range(len(self))[place]
        return tuple(map(self._word, found)) if isinstance(found, range) else self._word(found)

    def __iter__(self) -> Iterator[Word]:
        return map(self._word, range(len(self)))

    def _word(self, place: int) -> Word:
        word = word_of(self.lexicon, self.moves[place])
        return word._replace(text=self.spellings[place]) if place in self.spellings else word

    def texts(self) -> list[str]:
        """The spellings alone, which is much faster than going through the words."""
        texts = self._column(self.lexicon.texts, attrgetter("text"))
        for place, text in self.spellings.items():
            texts[place] = text
        return texts

    def readings(self) -> list[str]:
        """The readings alone."""
        return self._column(self.lexicon.readings, attrgetter("reading"))

    def _column(self, known: list[str], of_outsider: Callable[[Word], str]) -> list[str]:
        first, last = (
            [known[move] if isinstance(move, int) else of_outsider(move) for move in end]
            for end in (self.moves[:1], self.moves[1:][-1:])
        )
        return [*first, *picked(known, cast(Sequence[int], self.moves[1:-1])), *last]

    def guessed_places(self) -> list[int]:
        """The places, from 0, of the words whose reading was guessed."""
        return [place for place, move in enumerate(self.moves) if move in self._guessed] if self._guessed else []

    def guessed(self) -> tuple[Word, ...]:
        """The words whose reading was guessed. If a guess is wrong, the chain may be too."""
        return tuple(self[place] for place in self.guessed_places())

    def guesses(self) -> list[dict[str, object]]:
        """The same for JSON, each with its place from 0."""
        words = {place: self[place] for place in self.guessed_places()}
        return [{"place": place, "word": word.text, "reading": word.reading} for place, word in words.items()]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        shown = [word.text for word in self[:4]] + ["..."] * (len(self) > 4)
        return f"<{len(self)} words: {' '.join(shown)}>"
