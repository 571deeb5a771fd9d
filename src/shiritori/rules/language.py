"""What every language does with a list, and the `plain` rules, which do no more than that.

A form is a normalised reading. The methods that take a list work on all of it at once: one call on the joined text
costs a fraction of one call a word.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress, count, repeat
from operator import itemgetter, lt

from shiritori.errors import RulesError
from shiritori.messages import Message, Option
from shiritori.rules.bulk import Lines, in_bulk
from shiritori.rules.house import split_pair
from shiritori.rules.settings import Rules
from shiritori.word import Word


@dataclass
class Readings:
    """One form for each row, and by row what was guessed and what cannot be used."""

    forms: list[str]
    guessed: dict[int, str] = field(default_factory=dict)
    faults: dict[int, str] = field(default_factory=dict)
    spellings: Lines | None = None
    """If they were found on the way to the forms."""


def given_or_spelt(texts: list[str], readings: list[str] | None) -> list[str]:
    if readings is None:
        return texts
    return readings if all(readings) else [r or text for text, r in zip(texts, readings, strict=True)]


class Language:
    """One rule set at work. Get it from `language_of(rules)` or `Lexicon.language`."""

    uses_kana = False
    """Whether readings are in kana, as the keypad, an IME's dictionary and the phone game need."""
    has_readings = False
    """Whether a word has a reading apart from its spelling."""
    guessing_package: str | None = None
    """The package whose dictionary gives the readings that a list lacks."""
    script: str | None = None
    """What `detect.script_of` says of words in this language."""
    comma = ", "
    """What separates words in running text."""
    marks = ""
    """Final characters that do not settle the tail by themselves."""
    links_on_digits = True

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.overlap = rules.overlap
        signs = {self.fold(sign): self.fold(reading) for sign, reading in map(split_pair, rules.spell)}
        self.signs = dict(sorted(signs.items(), key=lambda item: -len(item[0])))
        if "" in signs:
            raise RulesError(
                Message(
                    "{option} was given a sign that the {preset} rules always ignore.",
                    option=Option("spell"),
                    preset=rules.preset,
                )
            )
        self.merged = self._merged_letters()
        self.extra_links: dict[str, list[str]] = {}
        """The rule `also`: for a last letter, the further first letters that it links to. `language_of` fills it."""

    # Showing words

    @property
    def html_lang(self) -> str:
        """The value of HTML's `lang` attribute for these words."""
        return "und" if self.rules.language == "plain" else self.rules.language

    def reading_to_show(self, word: Word) -> str:
        """Empty where it would tell a reader nothing new."""
        return ""

    def labelled(self, word: Word) -> str:
        """A word with its reading where that helps, as in 市場（いちば）. Every lookup takes this form back."""
        reading = self.reading_to_show(word)
        return f"{word.text}（{reading}）" if reading else word.text

    # From entries to forms

    def before_folding(self, text: str) -> str:
        """The first step to a form. Unlike `fold`, it may remove what tells two spellings apart."""
        return text

    def fold(self, text: str) -> str:
        """Remove the differences that do not make two spellings two words."""
        return unicodedata.normalize("NFC", text)

    def letters_only(self, folded: str) -> str:
        return folded

    def normalise(self, text: str) -> str:
        return self.letters_only(self.spell_out(self.fold(self.before_folding(text))))

    def spell_out(self, folded: str) -> str:
        for sign, reading in self.signs.items():
            folded = folded.replace(sign, reading)
        return folded

    def read(self, texts: list[str], readings: list[str] | None) -> Readings:
        """`normalise` for many words."""
        written = Lines.of(given_or_spelt(texts, readings))
        unfolded = written.changed(self.before_folding)
        folded = unfolded.changed(self.fold)
        forms = folded.changed(self.spell_out).changed(self.letters_only)
        spellings = folded if readings is None and unfolded is written else None
        return Readings(forms.texts, faults=self.foreign_forms(forms), spellings=spellings)

    def foreign_forms(self, forms: Lines) -> dict[int, str]:
        """The fault of each form that has no letter of the language."""
        return {}

    def spellings(self, texts: list[str]) -> list[str]:
        """What `repeats="word"` compares."""
        return in_bulk(self.fold, texts)

    def suffix_forms(self, suffix: str) -> list[str]:
        """How a suffix that was given without a reading is read. Empty if that is not known."""
        return [self.normalise(suffix)]

    def without_suffix(self, form: str, suffix_form: str) -> str:
        """Unchanged if the form does not end with those letters."""
        return form.removesuffix(suffix_form)

    # From forms to letters

    def lengths(self, forms: list[str]) -> list[int]:
        return list(map(len, forms))

    def maybe_shorter(self, forms: list[str], length: int) -> list[int]:
        """The places of at least all the forms that are shorter than this. It costs less than `lengths`."""
        if length == 1 and all(forms):
            return []
        # In C, for: the places where len(form) < length.
        return list(compress(count(), map(lt, map(len, forms), repeat(length))))

    def starts(self, forms: list[str]) -> Iterable[str]:
        """As much of each form as its head depends on."""
        return map(itemgetter(0 if self._is_by_character(forms) else slice(self.overlap)), forms)

    def endings(self, forms: list[str]) -> Iterable[str]:
        """The last letters of each form. They settle its tail, unless the very last is one of the `marks`."""
        return map(itemgetter(-1 if self._is_by_character(forms) else slice(-self.overlap, None)), forms)

    def _is_by_character(self, forms: list[str]) -> bool:
        """Whether an index can take the place of a slice, which is slower."""
        return self.overlap == 1 and all(forms)

    def head(self, start: str) -> str:
        return self.merge(start)

    def tail(self, ending: str) -> str:
        """Empty if too few letters are left to link on."""
        return self.merge(ending)

    def forbidden(self, tail: str) -> bool:
        """Whether a word that ends so is left out of the list, and loses a game."""
        return False

    def split(self, form: str) -> Sequence[str]:
        """A form's single letters."""
        return form

    def join(self, letters: Iterable[str]) -> str:
        return "".join(letters)

    def merge(self, letters: str) -> str:
        if not self.merged:
            return letters
        return self.join(self.merged.get(letter, letter) for letter in self.split(letters))

    def single(self, text: str) -> str:
        """One side of the rule `same`, normalised."""
        return self.normalise(text)

    def _merged_letters(self) -> dict[str, str]:
        merged: dict[str, str] = {}
        for pair in self.rules.same:
            sides = [self.single(side) for side in split_pair(pair)]
            if any(len(self.split(side)) != 1 for side in sides):
                raise RulesError(
                    Message(
                        "{option}: each side must be one letter of the {preset} rules.",
                        option=Option("same", pair),
                        preset=self.rules.preset,
                    )
                )
            old, new = (merged.get(side, side) for side in sides)
            merged = {letter: new if name == old else name for letter, name in merged.items()} | {old: new}
        return merged

    # What a person types

    def from_romaji(self, text: str) -> str | None:
        """The reading that a text in Latin letters stands for, in a language that is typed that way."""
        return None

    def typed_form(self, text: str) -> str:
        """The form of a text that is meant as a letter. Empty if it cannot be one."""
        return self.normalise(text)

    def letter(self, text: str) -> str:
        """A letter that the program itself has read, as the rules name it. For typed text, see `rules.typed`."""
        return self.head(self.typed_form(text) or self.normalise(text))

    def named_letter(self, text: str) -> str | None:
        """The letter that a text names, as the rules name it. None if it is no letter, or more than a link takes."""
        form = self.typed_form(text)
        if len(self.split(form)) < self.overlap or list(self.starts([form])) != [form] or self.has_digit(form):
            return None
        return self.head(form)

    def has_digit(self, letters: str) -> bool:
        """Whether these letters hold a digit that the rules do not link on."""
        if self.links_on_digits or letters.isalpha():
            return False
        return any(unicodedata.category(char) in ("Nd", "No") for char in letters)

    # Links in the usual direction, which is all that a language has to describe

    def first_letters(self, head: str) -> Sequence[str]:
        """The letters that a word starts with, given the `head` of its form."""
        return (head,)

    def last_letters(self, tail: str) -> Sequence[str]:
        """The letters that a word ends with, given the `tail` of its form."""
        return (tail,)

    def replies(self, letter: str) -> Sequence[str]:
        """The letters that may follow a last letter, without the rule `also`."""
        return (letter,)

    def variants(self, letter: str) -> Iterable[str]:
        """At least all the single letters that `replies` can change into this one."""
        return ()

    # Links in the direction of play. Under `backwards`, a word's head is its end and its tail is its start.

    def openings(self, head: str) -> Sequence[str]:
        """The letters that a word with this head can be played on."""
        return self.last_letters(head) if self.rules.backwards else self.first_letters(head)

    def closings(self, tail: str) -> Sequence[str]:
        """The letters that a word with this tail hands on."""
        return self.first_letters(tail) if self.rules.backwards else self.last_letters(tail)

    def answers(self, tail: str) -> Sequence[str]:
        """The letters that the next word may open with."""
        linked = self._letters_before if self.rules.backwards else self._letters_after
        return tuple({answer: None for letter in self.closings(tail) for answer in linked(letter)})

    def links(self, tail: str, head: str) -> bool:
        return not set(self.answers(tail)).isdisjoint(self.openings(head))

    def with_also(self, letter: str) -> list[str]:
        """A letter to be answered, and those that the rule `also` lets stand in for it."""
        if self.rules.backwards:
            return [letter, *(last for last, firsts in self.extra_links.items() if letter in firsts)]
        return [letter, *self.extra_links.get(letter, ())]

    def can_be_head(self, letter: str) -> bool:
        """Whether a new word could have this head."""
        return self._can_end(letter) if self.rules.backwards else self._can_start(letter)

    def can_be_tail(self, letter: str) -> bool:
        """Whether a new word could have this tail."""
        return self._can_start(letter) if self.rules.backwards else self._can_end(letter)

    def _can_start(self, letter: str) -> bool:
        return len(self.last_letters(letter)) == 1

    def _can_end(self, letter: str) -> bool:
        return not self.forbidden(letter) and (len(self.last_letters(letter)) > 1 or self.tail(letter) == letter)

    def _letters_after(self, last: str) -> list[str]:
        return [*self.replies(last), *self.extra_links.get(last, ())]

    def _letters_before(self, first: str) -> list[str]:
        """The reverse of `_letters_after`."""
        initial, *rest = self.split(first)
        names = [initial, *(old for old, new in self.merged.items() if new == initial)]
        changed = [self.join([variant, *rest]) for name in names for variant in self.variants(name)]
        candidates = [first, *(x for x in changed if self.head(x) == x), *self.extra_links]
        return [last for last in candidates if first in self._letters_after(last)]

    def read_extra_links(self) -> dict[str, list[str]]:
        """Apart from `__init__`, since parsing a letter needs all that a subclass sets up."""
        links = defaultdict(list)
        for pair in self.rules.also:
            last, first = map(self.named_letter, split_pair(pair))
            if last is None or first is None:
                raise RulesError(
                    Message(
                        "{option}: each side must be as many letters as two words share, which is {overlap}.",
                        option=Option("also", pair),
                        overlap=self.overlap,
                    )
                )
            links[last].append(first)
        return dict(links)


class SpacedSyllables(Language):
    """A language whose letters are syllables, which a form separates by single spaces."""

    def lengths(self, forms: list[str]) -> list[int]:
        return [form.count(" ") + 1 if form else 0 for form in forms]

    def maybe_shorter(self, forms: list[str], length: int) -> list[int]:
        return super().maybe_shorter(forms, length) if length == 1 else list(range(len(forms)))

    def starts(self, forms: list[str]) -> Iterable[str]:
        if self.overlap == 1:
            return [form.partition(" ")[0] for form in forms]
        return [" ".join(form.split(" ", self.overlap)[: self.overlap]) for form in forms]

    def endings(self, forms: list[str]) -> Iterable[str]:
        if self.overlap == 1:
            return [form.rpartition(" ")[2] for form in forms]
        return [" ".join(form.rsplit(" ", self.overlap)[-self.overlap :]) for form in forms]

    def split(self, form: str) -> Sequence[str]:
        return form.split()

    def join(self, letters: Iterable[str]) -> str:
        return " ".join(letters)

    def without_suffix(self, form: str, suffix_form: str) -> str:
        return form.removesuffix(" " + suffix_form)


def single_spaced(lines: str) -> str:
    """One space between syllables, and none at either end of a line."""
    while "  " in lines:
        lines = lines.replace("  ", " ")
    return lines.replace(" \n", "\n").replace("\n ", "\n").strip(" ")
