"""Choosing a table's columns of words, readings and meanings."""

import re
import unicodedata

from shiritori.errors import SourceError
from shiritori.messages import Joined, Message, Option, sentences
from shiritori.rules.detect import script_of
from shiritori.sources import plausible
from shiritori.sources.entry.readings import readings_in
from shiritori.sources.lazy import starts
from shiritori.sources.options import NO_COLUMN, Column, ReadOptions
from shiritori.sources.parts.marks import without_brackets, without_marker
from shiritori.sources.plausible import Pair, fits, is_kana, share, sounds_like
from shiritori.sources.tables import names
from shiritori.sources.tables.header import column_of, is_number, kind_of
from shiritori.sources.tables.names import bare_name, plain_name

_MAX_COMPARED = 40
"""Columns whose cells are compared with each other."""


class TableColumns:
    """A table's header, if it has one, and a sample of the rows below it. Columns count from 0 here."""

    def __init__(
        self, source: str, header: list[str] | None, sample: list[list[str]], options: ReadOptions, usual: int | None
    ) -> None:
        self.source, self.header, self.sample, self.options = source, header, sample, options
        self.usual_word_column = usual
        """Where the format puts the words, if nothing else says."""
        self.names = [plain_name(name) for name in self.header or []]
        self.width = max(map(len, [self.names, *self.sample]))

    def name(self, number: int) -> str:
        return self.header[number] if self.header and number < len(self.header) else ""

    def label(self, number: int) -> str:
        if name := self.name(number):
            return Message("{number} '{name}'", number=number + 1, name=name)
        return str(number + 1)

    def _ask(self, question: str) -> SourceError:
        shown = []
        for number in range(min(self.width, _MAX_COMPARED)):
            cells = column_of(self.sample, number)
            label = self.label(number)
            shown.append(Message("{column} ({cell})", column=label, cell=cells[0][:20]) if cells else label)
        template = Message("{source}: {question}", source=self.source, question=question)
        return SourceError(
            sentences(template, Message("The columns are {columns}.", columns=Joined(Message("; "), shown)))
        )

    def named(self, column: Column) -> int:
        name = plain_name(str(column))
        if self.names.count(name) > 1:
            raise self._ask(Message("several columns are named '{name}'. Choose with a number.", name=column))
        if isinstance(column, str) and name in self.names:
            return self.names.index(name)
        if is_number(column) and 1 <= int(column) <= self.width:
            return int(column) - 1
        raise self._ask(Message("there is no column '{name}'. Choose with a name or a number.", name=column))

    def _with_name_in(self, usual: frozenset[str]) -> list[int]:
        return [number for number, name in enumerate(self.names) if bare_name(name) in usual]

    def word(self) -> int:
        if self.options.word_column is not None:
            return self.named(self.options.word_column)
        return self._word(self._given_reading())

    def reading(self, word: int) -> int | None:
        return self._reading(word) if self.options.reading_column is None else self._given_reading()

    def _given_reading(self) -> int | None:
        given = self.options.reading_column
        return None if given is None or given in NO_COLUMN else self.named(given)

    def meaning(self, word: int, reading: int | None) -> int | None:
        found = self._with_name_in(names.MEANINGS)
        if not found and self.usual_word_column is not None:  # The back of a card.
            found = list(range(self.usual_word_column + 1, self.width))
        return next((number for number in found if number not in (word, reading)), None)

    def passed_over(self, word: int, reading: int | None) -> int | None:
        """A column with the name of one of readings, which was not taken for it."""
        if reading is not None or self.options.reading_column is not None:
            return None
        hinted = (n for n, name in enumerate(self.names) if names.hints_at_readings(name) and n != word)
        return next((number for number in hinted if self._pairs(word, number)), None)

    def _word(self, reading: int | None) -> int:
        found = self._with_name_in(names.WORDS) or self._with_lesser_names()
        found = [number for number in found if number != reading]
        if not found and self.usual_word_column is not None:
            return self.usual_word_column
        if len(found) != 1:
            found = self._by_content(found or [n for n in range(self.width) if n != reading]) or found
            found = [number for number in found if not self._only_locates(number, first=found[0])] or found
        if not found and reading is not None:
            return reading
        if len(found) == 1:
            return found[0]
        question = Message(
            "it is not clear which column holds the words. Choose with {option}.", option=Option("word_column")
        )
        if not self.header:
            advice = Message("If every cell is a word, give {option}.", option=Option("format", "words"))
            raise self._ask(sentences(question, advice))
        raise self._ask(question)

    def _with_lesser_names(self) -> list[int]:
        """In a table of rivers with a column `city`, a column of words before it is as likely, whatever its name."""
        found = self._with_name_in(names.LESSER_WORDS)
        if not found or self.usual_word_column is not None:
            return found
        before = [number for number in range(found[0]) if not names.is_known(self.names[number])]
        columns = {number: column_of(self.sample, number) for number in before}
        return [n for n, cells in columns.items() if _are_words(cells) and _differ(cells, self.sample)] + found

    def _only_locates(self, number: int, first: int) -> bool:
        """Whether a column such as `country` says where the places of another column are."""
        cells = column_of(self.sample, number)
        return number in self._with_name_in(names.REGIONS) and (number != first or len(set(cells)) < 0.8 * len(cells))

    def _by_content(self, candidates: list[int]) -> list[int]:
        """The columns that hold words, and that are not the readings or meanings of another."""
        cells = {number: column for number in candidates if (column := column_of(self.sample, number))}
        if len(cells) == 1:
            return list(cells)
        wordy = [number for number, column in cells.items() if _are_words(column)]
        if script := self.options.script:
            wordy = [number for number in wordy if script_of(cells[number]) == script] or wordy
        # A first column `English` may well hold the words.
        others = {*self._with_name_in(names.MEANINGS)} - {*wordy[:1]} | {*self._with_name_in(names.READINGS)}
        wordy = [number for number in wordy if number not in others] or wordy
        if len(self.sample) > 3 and any(_differ(cells[number], self.sample) for number in wordy):
            wordy = [number for number in wordy if not _are_labels(cells[number])]
        if len(wordy) > _MAX_COMPARED:
            return wordy
        spelt = [number for number in wordy if any(map(plausible.has_ideograph, cells[number]))] or wordy[:1]
        readings = {*wordy, *self._with_name_in(names.READINGS)}
        read = [(word, other) for word in spelt for other in readings if word != other and self._reads(word, other)]
        # Only the column of words would be given a column of readings.
        for pairs in (read, (pair for pair in read if share(sounds_like, self._pairs(*pair)) >= 0.5)):
            if len(with_readings := {word for word, _ in pairs}) == 1:
                return list(with_readings)
        return [number for number in wordy if all(number != other for _, other in read)] or wordy

    def _reading(self, word: int) -> int | None:
        others = [number for number in range(self.width) if number != word]
        hinted = [
            number for number in others if number < len(self.names) and names.hints_at_readings(self.names[number])
        ]
        found = [number for number in hinted if self._reads(word, number)]
        if not found and any(map(plausible.has_ideograph, column_of(self.sample, word))):
            found = [number for number in others[:_MAX_COMPARED] if self._reads(word, number)]
        # Kana is better than romaji, and the same reading may be there in hiragana and in katakana.
        found = [number for number in found if script_of(column_of(self.sample, number)) != "en"] or found
        if len(found) > 1 and any(share(_are_alike, self._pairs(found[0], other)) < 0.9 for other in found[1:]):
            option = Option("reading_column")
            raise self._ask(Message("several columns could hold the readings. Choose with {option}.", option=option))
        return found[0] if found else None

    def _pairs(self, word: int, other: int) -> list[Pair]:
        rows = [row for row in self.sample if max(word, other) < len(row) and row[word] and row[other]]
        rows = [starts(row) for row in rows if row != self.header]
        pairs = [(without_brackets(without_marker(row[word])).strip() or row[word], row[other]) for row in rows]
        return [(text, readings[0]) for text, cell in pairs if (readings := readings_in(text, cell))]

    def _reads(self, word: int, other: int) -> bool:
        """Whether one column plausibly reads another. The plainer its name, the less its cells have to show."""
        name, word_name = plain_name(self.name(other)), plain_name(self.name(word))
        is_named = not names.READINGS.isdisjoint([bare_name(name), name.removeprefix(word_name).strip(" .()")])
        is_hinted = names.hints_at_readings(name)
        cells = column_of(self.sample, other)
        if not is_hinted and sum(kind_of(cell) in ("number", "code") for cell in cells[:10]) * 2 > len(cells[:10]):
            return False
        pairs = self._pairs(word, other)
        if not pairs or (self.options.language and not self.options.script):  # The plain rules know no language.
            return is_named
        words_script = script_of([text for text, _ in pairs])
        script = script_of([unicodedata.normalize("NFKC", reading) for _, reading in pairs])
        is_cjk = share(lambda text, _: plausible.is_japanese(text), pairs) >= 0.5
        if is_cjk and script == "en":
            is_pinyin = re.search("pinyin|拼音", name) or share(plausible.is_pinyin, pairs) >= 0.5
            if is_pinyin or not self.options.may_use_kana:
                return is_named or bool(is_pinyin)
            pairs = [(text, plausible.from_romaji(text, reading) or "") for text, reading in pairs]
            return share(fits, pairs) >= 0.5 if is_named else share(sounds_like, pairs) >= 0.7
        if is_cjk and script == "ja" and self.options.may_use_kana:
            if is_named and share(lambda _, reading: is_kana(reading), pairs) >= 0.5:
                return not plausible.are_topics(pairs) or share(sounds_like, pairs) >= 0.3
            spelt = [pair for pair in pairs if not is_kana(pair[0])] or pairs
            return share(fits, pairs) >= 0.6 and share(sounds_like, spelt) >= (0.3 if is_hinted else 0.5)
        if script != words_script:  # Such as English words with their kana, or hanja with its Hangul.
            return is_named and script in ([self.options.script] if self.options.script else ["ja", "ko"])
        # In the words' own script, readings are for the odd word such as 7up, or are the words again.
        return is_named and (len(pairs) * 2 <= len(self.sample) or share(_are_alike, pairs) >= 0.5)


def _are_words(cells: list[str]) -> bool:
    return sum(kind_of(cell) in ("number", "code") for cell in cells) * 2 < len(cells)


def _differ(cells: list[str], rows: list[list[str]]) -> bool:
    """Whether nearly every row has a value of its own."""
    return len(set(cells)) >= 0.9 * sum(map(any, rows))


def _are_labels(cells: list[str]) -> bool:
    """Whether a few values keep coming back, as the players of a game or the kinds of its words do."""
    return len(set(cells)) * 2 <= len(cells)


def _are_alike(first: str, second: str) -> bool:
    def letters(text: str) -> str:
        return plausible.hiragana(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold())))

    return letters(first) == letters(second)
