"""From entries to readings, heads, tails and identities. Nothing else decides what a rule means."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import compress, count
from typing import TypeVar

from shiritori.messages import Message, Option, Plural
from shiritori.rules.language import Language, Readings
from shiritori.rules.settings import Rules
from shiritori.rules.suffixes import Suffixes
from shiritori.word import Word

T = TypeVar("T")

FINAL_N = Message("ends in ん")
"""The one fault that loses a game. A fault is the rest of a sentence that starts with the word."""
_BATCH = 2048
"""Rows at a time. Each step then finds the strings still in the processor's cache."""


def _japanese(rules: Rules) -> Language:
    from shiritori.rules.japanese import Japanese

    return Japanese(rules)


def _korean(rules: Rules) -> Language:
    from shiritori.rules.korean import Korean

    return Korean(rules)


def _chinese(rules: Rules) -> Language:
    from shiritori.rules.chinese import Chinese, Pinyin

    return Chinese(rules) if rules.match == "character" else Pinyin(rules)


def _vietnamese(rules: Rules) -> Language:
    from shiritori.rules.vietnamese import Vietnamese

    return Vietnamese(rules)


def _alphabet(rules: Rules) -> Language:
    from shiritori.rules.alphabets import Croatian, Latin, Russian, Turkish

    return {"en": Latin, "hr": Croatian, "ru": Russian, "tr": Turkish}[rules.language](rules)


_LANGUAGES: dict[str, Callable[[Rules], Language]] = {
    "plain": Language,
    "ja": _japanese,
    "ko": _korean,
    "zh": _chinese,
    "vi": _vietnamese,
    **dict.fromkeys(["en", "hr", "ru", "tr"], _alphabet),
}
"""Each imports its own tables, so that a run pays for one language only."""


@lru_cache(maxsize=32)
def language_of(rules: Rules) -> Language:
    language = _LANGUAGES[rules.language](rules)
    language.extra_links = language.read_extra_links()
    return language


@dataclass
class Interpretation:
    """Columns with one value for each row. A row in `faults` cannot be used, whatever its values."""

    rules: Rules
    texts: list[str]
    readings: list[str] = field(default_factory=list)
    heads: list[str] = field(default_factory=list)
    tails: list[str] = field(default_factory=list)
    faults: dict[int, str] = field(default_factory=dict)
    guessed: dict[int, str] = field(default_factory=dict)
    whole_readings: dict[int, str] = field(default_factory=dict)
    """For the rows that lost a suffix, the reading with it."""

    @cached_property
    def lengths(self) -> list[int]:
        return language_of(self.rules).lengths(self.readings)

    @cached_property
    def spellings(self) -> list[str]:
        """The texts without the differences that do not make two words."""
        spellings = language_of(self.rules).spellings
        return [spelling for batch in _batches(self.texts) for spelling in spellings(batch)]

    @cached_property
    def identities(self) -> list[str]:
        """What a chain may use only once."""
        if self.rules.repeats == "word":
            return self.spellings
        found = identities(self.rules, self.texts, self.readings)
        return [f"{entry}\n{row}" for row, entry in enumerate(found)] if self.rules.repeats == "row" else found

    def word(self, row: int, text: str) -> Word:
        return Word(text, self.readings[row], self.heads[row], self.tails[row], self.lengths[row])


def _batches(column: list[T]) -> Iterable[list[T]]:
    return (column[first : first + _BATCH] for first in range(0, len(column), _BATCH))


def interpret(rules: Rules, texts: list[str], readings: list[str] | None = None) -> Interpretation:
    """Apply the rules to entries. An empty reading means that none was given."""
    language = language_of(rules)
    ends, suffixes = _Ends(language), Suffixes(language) if rules.drop_suffix else None
    whole = Interpretation(rules, texts)
    spellings: list[str] = []
    for first in range(0, len(texts), _BATCH):
        batch = texts[first : first + _BATCH]
        read = language.read(batch, readings and readings[first : first + _BATCH])
        if suffixes:
            whole.whole_readings.update(_shifted(_drop_suffixes(suffixes, batch, read), first))
        if rules.repeats == "word":
            spellings += read.spellings.texts if read.spellings else language.spellings(batch)
        heads, tails = ends.heads(read.forms), ends.tails(read.forms)
        whole.readings += read.forms
        whole.heads += heads
        whole.tails += tails
        # Where a row has several faults, the last one here is the most basic.
        whole.faults.update(_rows_with(tails, ends.tail_faults, first))
        whole.faults.update(_rows_with(heads, ends.head_faults, first))
        whole.faults.update(_shifted(_length_faults(language, read.forms), first))
        whole.faults.update(_shifted(read.faults, first))
        whole.guessed.update(_shifted(read.guessed, first))
    if rules.repeats == "word":  # They are sure to be needed, and cost less batch by batch than afterwards.
        whole.spellings = spellings
    if rules.backwards:
        whole.heads, whole.tails = whole.tails, whole.heads
    return whole


def identities(rules: Rules, texts: list[str], forms: list[str]) -> list[str]:
    """What makes words the same. Under `repeats="row"`, only their rows can tell equal entries apart."""
    if rules.repeats == "word":
        return language_of(rules).spellings(texts)
    return forms if rules.repeats == "reading" else list(map("\n".join, zip(texts, forms, strict=True)))


def _drop_suffixes(suffixes: Suffixes, texts: list[str], read: Readings) -> dict[int, str]:
    """Shorten the forms, and return those that changed as they were."""
    stems = suffixes.stems(texts, read.forms)
    whole_forms = {row: read.forms[row] for row in stems}
    read.forms = [stems.get(row, form) for row, form in enumerate(read.forms)] if stems else read.forms
    return whole_forms


def _shifted(by_row: dict[int, str], first: int) -> dict[int, str]:
    return {first + row: value for row, value in by_row.items()}


def _rows_with(letters: list[str], faults: dict[str, str], first: int) -> dict[int, str]:
    if not faults:
        return {}
    # In C, for: the rows whose letter is in `faults`.
    rows = compress(count(), map(faults.__contains__, letters))
    return {first + row: faults[letters[row]] for row in rows}


def _length_faults(language: Language, forms: list[str]) -> dict[int, str]:
    rules = language.rules
    rows = language.maybe_shorter(forms, rules.shortest) if rules.max_length is None else range(len(forms))
    lengths = language.lengths([forms[row] for row in rows])
    faults = {length: fault for length in set(lengths) if (fault := _length_fault(rules, length))}
    return {row: faults[length] for row, length in zip(rows, lengths, strict=True) if length in faults}


class _Memo(dict[str, str]):
    def __init__(self, compute: Callable[[str], str]) -> None:
        self.compute = compute

    def __missing__(self, key: str) -> str:
        value = self[key] = self.compute(key)
        return value


class _Ends:
    """Heads, tails and their faults, worked out once for each distinct start and ending."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.head_faults: dict[str, str] = {}
        self.tail_faults: dict[str, str] = {}
        self._heads = _Memo(self._head)
        self._tails = _Memo(self._tail)
        self._unmarked_tails = _Memo(self._unmarked_tail)

    def heads(self, forms: list[str]) -> list[str]:
        return list(map(self._heads.__getitem__, self.language.starts(forms)))

    def tails(self, forms: list[str]) -> list[str]:
        marks, overlap = self.language.marks, self.language.overlap
        if not marks:
            return list(map(self._tails.__getitem__, self.language.endings(forms)))
        tails = map(self._unmarked_tails.__getitem__, self.language.endings(forms))
        known = self._tails
        # A word that ends in marks is looked up by those marks and the letters before them.
        return [
            tail or known[form[len(form.rstrip(marks)[:-overlap]) :]] for tail, form in zip(tails, forms, strict=True)
        ]

    def _unmarked_tail(self, ending: str) -> str:
        """Empty if more of the word is needed."""
        return "" if ending[-1:] in self.language.marks else self._tails[ending]

    def _head(self, start: str) -> str:
        head = self.language.head(start)
        if self.language.has_digit(head):
            self.head_faults[head] = Message("starts with a digit (give its reading with {option})", option=_SPELL)
        return head

    def _tail(self, ending: str) -> str:
        tail = self.language.tail(ending)
        if not tail:
            self.tail_faults[tail] = Message("has no letter to end on")
        elif self.language.has_digit(tail):
            self.tail_faults[tail] = Message("ends with a digit (give its reading with {option})", option=_SPELL)
        elif self.language.forbidden(tail):
            self.tail_faults[tail] = FINAL_N
        return tail


_SPELL = Option("spell")


def _length_fault(rules: Rules, length: int) -> str | None:
    if length == 0:
        return Message("has no letters")
    if length < rules.shortest:
        return Plural("is shorter than {n} letter", "is shorter than {n} letters", rules.shortest)
    if rules.max_length is not None and length > rules.max_length:
        return Plural("is longer than {n} letter", "is longer than {n} letters", rules.max_length)
    return None
