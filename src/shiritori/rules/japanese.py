"""Japanese: readings in hiragana, and the house rules for ん, ー, small kana and voicing."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import partial

from shiritori.messages import Message, Option
from shiritori.rules import kana
from shiritori.rules.bulk import Lines, in_bulk, without_invisibles
from shiritori.rules.language import Language, Readings, given_or_spelt
from shiritori.rules.romaji import to_kana
from shiritori.rules.settings import Rules
from shiritori.word import Word

_EITHER = "/"
"""Separates the letters of a tail that can be answered in several ways, as in た/あ."""
_NOT_KANA = re.compile("[^ぁ-ゖー]")
_ORNAMENTS = "☆★♪♡♥"
"""Titles and stage names have them, and nobody reads them out: らき☆すた."""
_SUFFIX_READINGS = {
    "都": ["と"],
    "道": ["どう"],
    "府": ["ふ"],
    "県": ["けん"],
    "市": ["し"],
    "区": ["く"],
    "町": ["ちょう", "まち"],
    "村": ["むら", "そん"],
    "郡": ["ぐん"],
    "駅": ["えき"],
}


def _unless_silent(found: re.Match[str]) -> str:
    char = found[0]
    # = joins foreign names and ~ is how NFKC writes ～. Variation selectors only choose a glyph.
    silent = (
        unicodedata.category(char)[0] in "PZC"
        or char in "=~" + _ORNAMENTS
        or unicodedata.name(char, "").startswith("VARIATION SELECTOR")
    )
    return "" if silent else char


def _repeated(found: re.Match[str]) -> str:
    first, marks = found.groups()
    return first + "".join(kana.voiced(first) if m == "ゞ" else first.translate(kana.UNVOICE) for m in marks)


def _ends_in_long_u(ending: str) -> bool:
    """Whether a final う only lengthens the vowel before it, as in ひこう and ちきゅう but not in かう."""
    return len(ending) > 1 and ending[-1] == "う" and ending[-2] not in "っー" and kana.vowel(ending[-2]) in "おう"


class Japanese(Language):
    uses_kana = True
    has_readings = True
    guessing_package = "sudachidict-core"
    script = "ja"
    comma = "、"

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.marks = "ー" + kana.SMALL + ("ん" if rules.final_n == "skip" else "")
        if rules.long_vowel == "any":
            self.marks += "う"
        # A tail such as しゃ or たー needs heads that show as much.
        small = f"[{kana.SMALL}]*" if rules.small_kana in ("pair", "either") else ""
        self.head_extension = small + ("ー?" if rules.long_vowel == "repeat" else "")

    def reading_to_show(self, word: Word) -> str:
        return word.reading if word.text.translate(kana.TO_HIRAGANA) != word.reading else ""

    def from_romaji(self, text: str) -> str | None:
        return to_kana(text)

    def typed_form(self, text: str) -> str:
        # Only kana name a letter. In a word, K would be read けー and ♀ めす.
        folded = self.fold(to_kana(text.strip()) or text).strip()
        return "" if _NOT_KANA.search(folded) or folded.startswith("ー") else folded

    def suffix_forms(self, suffix: str) -> list[str]:
        form = self.normalise(suffix)
        return _SUFFIX_READINGS.get(form, []) if _NOT_KANA.search(form) else [form]

    def fold(self, text: str) -> str:
        # NFKC would turn the free-standing marks of う゛ and は゜ into a space and an accent.
        attached = text.replace("゛", "\u3099").replace("゜", "\u309a")
        return unicodedata.normalize("NFKC", attached).casefold().translate(kana.TO_HIRAGANA)

    def letters_only(self, folded: str) -> str:
        spoken = re.sub("[^ぁ-ゖー\n]", _unless_silent, folded.translate(kana.SPOKEN_SIGNS))
        return re.sub("([ぁ-ゖ])([ゝゞ]+)", _repeated, unicodedata.normalize("NFC", spoken))

    def spellings(self, texts: list[str]) -> list[str]:
        # カキ and かき are two spellings, so this folds less than a reading does.
        if kana.is_plain("".join(texts)):
            return texts
        # Word by word, nearly all pass NFKC's quick check, where one odd character would fail the joined text.
        return list(map(partial(unicodedata.normalize, "NFKC"), in_bulk(without_invisibles, texts)))

    def read(self, texts: list[str], readings: list[str] | None) -> Readings:
        written = given_or_spelt(texts, readings)
        plain = Lines.of(written).changed(self._plain_hiragana)
        result = Readings(plain.texts.copy())
        if kana.NOT_PLAIN not in plain.joined:
            return result
        odd_rows = [row for row, form in enumerate(result.forms) if kana.NOT_PLAIN in form]
        for row, form in zip(odd_rows, in_bulk(self.normalise, [written[r] for r in odd_rows]), strict=True):
            source = written[row]
            if not form:  # The reading is a placeholder, such as the * of IPADIC.
                source = texts[row]
                form = self.normalise(source)
            if _NOT_KANA.search(form) and re.search(f"[{kana.IDEOGRAPHS}]", form):
                form = self._guess(source)
                result.guessed[row] = Message("was read as {reading} by {reader}", reading=form, reader="Sudachi")
            if unread := _NOT_KANA.search(form):
                result.faults[row] = Message(
                    "has no reading for {sign} (give one in a column, or with {option})",
                    sign=unread[0],
                    option=Option("spell"),
                )
            result.forms[row] = form
        return result

    def _plain_hiragana(self, text: str) -> str:
        """All that `normalise` does to words in plain kana. Any other word gets a mark."""
        text = kana.plain_hiragana(text)
        for sign in self.signs:
            text = text.replace(sign, kana.NOT_PLAIN)
        return text

    def _guess(self, text: str) -> str:
        from shiritori.rules.sudachi import guess_reading

        # Sudachi knows words by their spelling, so the text is folded only where a sign must be found in it.
        folded = self.fold(text)
        spelt = self.spell_out(folded)
        return self.normalise(guess_reading(re.sub(f"[{_ORNAMENTS}]", "", text if spelt == folded else spelt)))

    def starts(self, forms: list[str]) -> Iterable[str]:
        if not self.head_extension:
            return super().starts(forms)
        start = re.compile(f"\n(.{{0,{self.overlap}}}+{self.head_extension})")
        return start.findall("\n" + "\n".join(forms)) if forms else []

    def head(self, start: str) -> str:
        letters = self.merge(start[: self.overlap].translate(kana.ENLARGE))
        if self.rules.voicing == "ignore":
            letters = letters.translate(kana.UNVOICE)
        return letters + start[self.overlap :]

    def single(self, text: str) -> str:
        return self.normalise(text).translate(kana.ENLARGE)

    def tail(self, ending: str) -> str:
        if self.rules.final_n == "skip":
            ending = re.sub("ん[んー]*$", "", ending)
        # A word's first kana is never small, whatever it looks like.
        tails = self._tails(ending[:1].translate(kana.ENLARGE) + ending[1:])
        return _EITHER.join(dict.fromkeys(self.head(tail) for tail in tails if len(tail) >= self.overlap))

    def _tails(self, ending: str) -> list[str]:
        """Apply the rule for long vowels, then the rule for small kana."""
        if self.rules.long_vowel == "any" and _ends_in_long_u(ending):
            return [ending[-self.overlap :], *self._short_tails(ending[:-1])]
        stem = ending.rstrip("ー")
        if stem == ending or stem[-1:] in ("", "ん") or self.rules.long_vowel == "drop":
            return self._short_tails(stem)
        if self.rules.long_vowel == "repeat":
            return [tail + "ー" for tail in self._short_tails(stem) if len(tail) >= self.overlap]
        lengthened = (stem + kana.vowel(stem[-1]))[-self.overlap :]
        return [lengthened] if self.rules.long_vowel == "vowel" else [*self._short_tails(stem), lengthened]

    def _short_tails(self, stem: str) -> list[str]:
        enlarged = stem[-self.overlap :]
        base = stem.rstrip(kana.SMALL)
        if base == stem or self.rules.small_kana == "enlarge":
            return [enlarged]
        if self.rules.small_kana == "drop":
            return [base.rstrip("ー" + kana.SMALL)[-self.overlap :]]
        if base.endswith("ー") or len(base) < self.overlap:  # There is no kana to pair with.
            return [enlarged]
        pair = base[-self.overlap :] + stem[len(base) :]
        return [pair] if self.rules.small_kana == "pair" else [enlarged, pair]

    def _ends_in_n(self, tail: str) -> bool:
        return tail.endswith("ん") and self.rules.final_n != "skip"

    def forbidden(self, tail: str) -> bool:
        return self.rules.final_n == "forbid" and self._ends_in_n(tail)

    def first_letters(self, head: str) -> Sequence[str]:
        return [head[:size] for size in range(self.overlap, len(head) + 1)]

    def last_letters(self, tail: str) -> Sequence[str]:
        return tail.split(_EITHER)

    def replies(self, letter: str) -> Sequence[str]:
        if self._ends_in_n(letter):
            return ()
        if self.rules.voicing == "remove":
            return (letter, self.merge(letter[0].translate(kana.UNVOICE)) + letter[1:])
        return (letter,)

    def variants(self, letter: str) -> Iterable[str]:
        return [voiced for voiced in kana.HIRAGANA if voiced.translate(kana.UNVOICE) == letter]
