"""`Lexicon`: the usable words of a list, numbered from 0 and stored as columns."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import Any, SupportsIndex, overload

from shiritori.arguments import several, whole_number
from shiritori.errors import ShiritoriError
from shiritori.lexicon.entries import Entries, Note, Summary
from shiritori.lexicon.finder import RowFinder, as_understood
from shiritori.lexicon.graph import LetterGraph, places_by_head, places_by_head_and_kind
from shiritori.lexicon.ledger import Ledger
from shiritori.lexicon.rows import Rows
from shiritori.messages import Message, listing
from shiritori.rules import Rules
from shiritori.rules.head_index import HeadIndex
from shiritori.rules.interpret import Interpretation, identities, interpret, language_of
from shiritori.rules.language import Language
from shiritori.rules.typed import TypedWord, as_pair, parse_letter
from shiritori.word import Word


class Lexicon(Sequence[Word]):
    """The words that the rules allow, without repeats, in the order of their sources. `load` makes one.

    A word's number, from 0, indexes `texts`, `readings`, `heads`, `tails`, `lengths`, `identities` and `weights`.
    A letter's number indexes `letters`. `rows` has every entry, kept or not. Treat all of them as read-only.

    >>> cities = shiritori.from_words([("函館", "はこだて"), ("天理", "てんり"), ("陸別", "りくべつ")])
    >>> "函館" in cities, "hakodate" in cities, "札幌" in cities
    (True, True, False)
    >>> [word.text for word in cities[1:]]
    ['天理', '陸別']
    """

    def __init__(self, rules: Rules, sources: Sequence[Entries], removed: Collection[tuple[str, str]] = ()) -> None:
        """`removed` holds the (word, reading) pairs that the user took out; the reading may be empty."""
        self.rules = rules
        self.sources = sources
        self.origin: dict[str, Any] | None = None
        """How `load` read the list, as plain data: its `sources` and `options`."""
        self.removed = removed
        self.rows = rows = Rows(rules, sources, removed)
        self._ledger = ledger = Ledger(rows)
        self.texts = ledger.kept(rows.texts)
        self.weights = None if rows.weights is None else ledger.kept(rows.weights)
        # A letter gets the next number when it is first looked up.
        numbers: dict[str, int] = defaultdict(count().__next__)
        self.heads = list(map(numbers.__getitem__, ledger.kept(rows.heads)))
        self.tails = list(map(numbers.__getitem__, ledger.kept(rows.tails)))
        self.letters = list(numbers)
        self._letter_numbers = dict(numbers)

    @property
    def language(self) -> Language:
        return language_of(self.rules)

    # Words

    @cached_property
    def readings(self) -> list[str]:
        return self._ledger.kept(self.rows.readings)

    @cached_property
    def identities(self) -> list[str]:
        return self.readings if self.rules.repeats == "reading" else self._ledger.kept(self.rows.identities)

    @cached_property
    def lengths(self) -> list[int]:
        return self._ledger.kept(self.rows.lengths)

    def __len__(self) -> int:
        return len(self.texts)

    @overload
    def __getitem__(self, word: SupportsIndex) -> Word: ...
    @overload
    def __getitem__(self, word: slice) -> list[Word]: ...
    def __getitem__(self, word: SupportsIndex | slice) -> Word | list[Word]:
        if type(word) is not int:
            if isinstance(word, slice):
                return [self[number] for number in range(len(self))[word]]
            word = whole_number("index", word)
        head, tail = self.letters[self.heads[word]], self.letters[self.tails[word]]
        return Word(self.texts[word], self.readings[word], head, tail, self.lengths[word])

    def __iter__(self) -> Iterator[Word]:
        return (self[word] for word in range(len(self)))

    def __contains__(self, word: object) -> bool:
        """Whether `find` finds it."""
        try:
            return bool(self.find(word))  # type: ignore[arg-type]
        except ShiritoriError:
            return False

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self)} words under {self.rules}>"

    def meaning(self, word: SupportsIndex | TypedWord) -> str:
        """What the source says that a word means. Empty if it does not say, or the word is not in the list."""
        row = self._row_of(word) if any(source.meanings is not None for source in self.sources) else None
        if row is None:
            return ""
        source, place = self.rows.source_of(row)
        return "" if source.meanings is None else source.meanings[place]

    def other_columns(self, word: SupportsIndex | TypedWord) -> dict[str, str]:
        """The rest of a word's row in its table, by header."""
        row = self._row_of(word) if any(source.other_columns for source in self.sources) else None
        if row is None:
            return {}
        source, place = self.rows.source_of(row)
        return {header: column[place] for header, column in source.other_columns.items()}

    def is_guessed(self, word: SupportsIndex | TypedWord) -> bool:
        """Whether a word of the list has a reading that no source gave."""
        return bool(self.rows.guessed) and self._row_of(word) in self.rows.guessed

    @cached_property
    def guessed_words(self) -> frozenset[int]:
        """The numbers of the words whose readings are guesses."""
        guessed = self.rows.guessed
        return frozenset(word for word, row in enumerate(self.kept_rows if guessed else ()) if row in guessed)

    def _row_of(self, word: SupportsIndex | TypedWord) -> int | None:
        if isinstance(word, str | tuple):
            (rows,) = self._finder.rows_meant([as_pair(word)])
            return next((row for row in rows if row not in self.rows.faults), None)
        return self.kept_rows[whole_number("word", word)]

    # Finding what a person typed

    @cached_property
    def _finder(self) -> RowFinder:
        return RowFinder(self.rows)

    def find(self, word: TypedWord, reading: str = "") -> list[int]:
        """The numbers of the words that a person may mean: those spelt so, or else those read so.

        Args:
            word: A spelling, a reading, romaji, `市場（いちば）`, a `Word`, or a pair of spelling and reading.
            reading: The only reading that counts, if `word` has none of its own.

        >>> markets = shiritori.from_words([("市場", "しじょう"), ("市場", "いちば")])
        >>> markets.find("市場"), markets.find("市場（いちば）"), markets.find(markets[0])
        ([0, 1], [1], [0])
        """
        return self.find_all([as_pair(word, reading)])[0]

    def find_all(self, words: Iterable[TypedWord], readings: Iterable[str] | None = None) -> list[list[int]]:
        """`find` for many words, in about the time of one."""
        words = several("words", words)
        given: list[str] = several("readings", readings) if readings is not None else []
        if given and len(given) != len(words):
            raise ShiritoriError(Message("Give one reading for each word, or none at all."))
        pairs = list(map(as_pair, words, given) if given else map(as_pair, words))
        return [
            [word for word in dict.fromkeys(map(self._ledger.word_of, rows)) if word is not None]
            for rows in self._finder.rows_meant(pairs)
        ]

    def find_rows(self, word: TypedWord, reading: str = "") -> list[int]:
        """As `find`, but gives the numbers of `rows`, those that the rules left out included."""
        return self._finder.rows_meant([as_pair(word, reading)])[0]

    def fault(self, word: TypedWord, reading: str = "") -> str | None:
        """Why the rules refuse a word, in the list or not, as the rest of a sentence that starts with it."""
        if rows := self.find_rows(word, reading):
            return self.rows.faults.get(rows[0])
        return self.interpret(word, reading).faults.get(0)

    def interpret(self, word: TypedWord, reading: str = "") -> Interpretation:
        """The rules applied to one word, without a look at the list. It is row 0."""
        text, reading = as_understood(self.rules, as_pair(word, reading))
        # A Word's reading has lost its suffix already.
        is_read = isinstance(word, Word) and self.rules.drop_suffix
        return interpret(Rules(self.rules, drop_suffix=()) if is_read else self.rules, [text], [reading])

    def read(self, word: TypedWord, reading: str = "") -> Word:
        """Any word as the rules see it, whether it is in the list or not. Takes what `find` takes.

        >>> shiritori.from_words(["りんご"]).read("ギター").tail
        'た'
        """
        row = self.interpret(word, reading)
        if row.faults:
            raise ShiritoriError(
                Message("'{word}' cannot be used: it {fault}.", word=row.texts[0], fault=row.faults[0])
            )
        return row.word(0, row.texts[0])

    def identity(self, word: Word) -> str:
        """What a chain uses up with a word from outside the list."""
        return identities(self.rules, [word.text], [word.reading])[0]

    # Letters and links

    @cached_property
    def words_between(self) -> list[dict[int, list[int]]]:
        """By head and then by tail, the words in order. A pair of letters without a word is absent."""
        return places_by_head_and_kind(self.heads, len(self.letters), self.tails)

    @cached_property
    def words_from(self) -> list[list[int]]:
        """By head, the words in order."""
        return places_by_head(self.heads, len(self.letters))

    def by_head(self, words: Iterable[int]) -> dict[int, list[int]]:
        """Some words by their heads, in the order given. A head with none of them is absent."""
        by_head = defaultdict(list)
        for word in words:
            by_head[self.heads[word]].append(word)
        return dict(by_head)

    @cached_property
    def follows(self) -> list[tuple[int, ...]]:
        """For each letter as a tail, the heads that may come next. See `LetterGraph.follows`."""
        return [self.heads_after(letter) for letter in self.letters]

    @cached_property
    def graph(self) -> LetterGraph:
        rows = enumerate(self.words_between)
        return LetterGraph(
            {(head, tail): len(words) for head, row in rows for tail, words in row.items()}, self.follows
        )

    @cached_property
    def rivals(self) -> list[list[int]]:
        """Sets of words that share an identity, so that a chain may use only one of each set.

        They arise from several readings: of one spelling under `repeats="word"`, and of one row under `"row"`.
        """
        shared, sharing = self._ledger.shared_identities, defaultdict(list)
        for word, identity in enumerate(self.identities if shared else ()):
            if identity in shared:
                sharing[identity].append(word)
        return [words for words in sharing.values() if len(words) > 1]

    @cached_property
    def _head_index(self) -> HeadIndex:
        return HeadIndex(self.language, self.letters)

    def _numbered(self, letters: Iterable[str]) -> tuple[int, ...]:
        return tuple(map(self._letter_numbers.__getitem__, letters))

    def heads_after(self, tail: str) -> tuple[int, ...]:
        """The heads that may follow a tail, which need not be the tail of any word here."""
        return self._numbered(self._head_index.after(tail))

    def tails_before(self, head: str) -> tuple[int, ...]:
        """The tails that a head may follow, which need not be the head of any word here."""
        links = self.language.links
        return self._numbered(tail for tail in self.letters if links(tail, head))

    def heads_on(self, letters: Iterable[str]) -> tuple[int, ...]:
        """The heads that open with any of these letters."""
        return self._numbered(self._head_index.opening_with(letters))

    def heads_named(self, text: str) -> tuple[int, ...]:
        """The heads of words that open with a letter that the user typed. Anything but a letter is refused."""
        return self.heads_on([parse_letter(self.rules, text)])

    def tails_named(self, text: str) -> tuple[int, ...]:
        """The tails of words that close with a letter that the user typed. Anything but a letter is refused."""
        letter, closings = parse_letter(self.rules, text), self.language.closings
        return self._numbered(tail for tail in self.letters if letter in closings(tail))

    # What became of the rows. The notes are made on demand, since few runs show them.

    def summary(self) -> Summary:
        encodings = dict.fromkeys(source.encoding for source in self.sources if source.encoding)
        remarks: list[str] = [Message("decoded as {encodings}", encodings=listing(encodings))] if encodings else []
        remarks += [remark for source in self.sources for remark in source.remarks]
        skipped = len(self.rows.faults) + sum(len(source.malformed) + len(source.left_out) for source in self.sources)
        return Summary(len(self), self._ledger.repeat_count, skipped, len(self.rows.guessed), tuple(remarks))

    @cached_property
    def kept_rows(self) -> list[int]:
        """The row of each word."""
        return self._ledger.kept(list(range(len(self.rows))))

    def word_of_row(self, row: int) -> int | None:
        """The word that a row became or repeats. None if it was skipped."""
        return self._ledger.word_of(row)

    def spare_rows(self) -> list[int]:
        """The rows that repeat a word, in the order in which they would take its place."""
        rows, weights = self._ledger.repeat_rows(), self.rows.weights
        return rows if weights is None else sorted(rows, key=weights.__getitem__, reverse=True)

    def repeated_rows(self) -> dict[int, str]:
        """For each row that repeats a word, a message that says which."""
        reasons: dict[int, str] = {}
        for row in self._ledger.repeat_rows():
            word = self._ledger.word_of(row)
            assert word is not None
            first = self.rows.note(self.kept_rows[word], "")
            reasons[row] = Message(
                "repeats {word} ({source}, line {line})", word=first.text, source=first.source, line=first.line
            )
        return reasons

    def repeats(self) -> list[Note]:
        return [self.rows.note(row, reason) for row, reason in self.repeated_rows().items()]

    def guessed(self) -> list[Note]:
        return [self.rows.note(row, reason) for row, reason in self.rows.guessed.items()]

    def malformed(self) -> list[Note]:
        """Rows that a reader could not make sense of."""
        return [note for source in self.sources for note in source.malformed]

    def skipped(self) -> list[Note]:
        """Rows that a reader or the rules left out, in the order of their sources."""
        notes = [note for source in self.sources for note in source.malformed + source.left_out]
        notes += [self.rows.note(row, reason) for row, reason in self.rows.faults.items()]
        order = {source.source: number for number, source in enumerate(self.sources)}
        return sorted(notes, key=lambda note: (order[note.source], note.line))
