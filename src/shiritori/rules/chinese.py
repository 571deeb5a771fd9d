"""Chinese idioms, linked by character or by pinyin."""

import re
import unicodedata

from shiritori.messages import Message
from shiritori.rules.bulk import Lines, in_bulk, without_invisibles
from shiritori.rules.kana import IDEOGRAPHS
from shiritori.rules.language import Language, Readings, SpacedSyllables, single_spaced
from shiritori.word import Word

_TONES = "\u0304\u0301\u030c\u0300"
"""The accents of the first to the fourth tone."""
_VOWEL_WITH_THE_TONE = re.compile("[ae]|o(?=u)|[iouü](?![aeiouü])|[mn](?=g?$)")


def _marked(found: re.Match[str]) -> str:
    """Turn hao3 into hǎo. Tones 0 and 5 are neutral."""
    syllable, tone = found[1], int(found[2])
    accent = _TONES[tone - 1] if 1 <= tone <= 4 else ""
    return _VOWEL_WITH_THE_TONE.sub(lambda vowel: vowel[0] + accent, syllable, count=1) + " "


class Chinese(Language):
    """Links on characters. A pinyin column is not needed, and is passed over."""

    has_readings = True
    script = "ja"
    comma = "、"
    links_on_digits = False

    def fold(self, text: str) -> str:
        return unicodedata.normalize("NFKC", without_invisibles(text))

    def typed_form(self, text: str) -> str:
        return self.normalise(text) if re.search(f"[{IDEOGRAPHS}]", self.fold(text)) else ""

    def letters_only(self, folded: str) -> str:
        return folded if folded.replace("\n", "").isalnum() else self.fold(re.sub(r"[^\w\n]|_", "", folded))

    def read(self, texts: list[str], readings: list[str] | None) -> Readings:
        return super().read(texts, None)

    def foreign_forms(self, forms: Lines) -> dict[int, str]:
        if all(forms.texts) and re.fullmatch(f"[{IDEOGRAPHS}\n]*+", forms.joined):
            return {}
        has_ideograph = re.compile(f"[{IDEOGRAPHS}]").search
        fault: str = Message("has no Chinese character")
        return {row: fault for row, form in enumerate(forms.texts) if not has_ideograph(form)}


class Pinyin(SpacedSyllables, Chinese):
    """A form is its syllables with spaces between them."""

    guessing_package = "pypinyin"

    def read(self, texts: list[str], readings: list[str] | None) -> Readings:
        result = super().read(texts, None)
        idioms = result.forms
        pinyin = list(readings or [""] * len(texts))
        missing = [row for row, given in enumerate(pinyin) if not given and row not in result.faults]
        for row in missing:
            pinyin[row] = _guess(idioms[row])
        result.forms = in_bulk(self._syllables, pinyin)
        result.guessed = {
            row: Message("was read as {reading} by {reader}", reading=pinyin[row], reader="pypinyin") for row in missing
        }
        for row, (idiom, syllables) in enumerate(zip(idioms, self.lengths(result.forms), strict=True)):
            if syllables != len(idiom):
                fault = Message(
                    "has {characters} characters but {syllables} pinyin syllables",
                    characters=len(idiom),
                    syllables=syllables,
                )
                result.faults.setdefault(row, fault)
        return result

    def _syllables(self, pinyin: str) -> str:
        text = self.fold(pinyin).lower().replace("u:", "ü").replace("v", "ü").replace("ɡ", "g").replace("ɑ", "a")
        text = unicodedata.normalize("NFD", re.sub("([a-zü]+)([0-5])", _marked, text))
        if self.rules.match == "sound":
            text = re.sub(f"[{_TONES}]", "", text)
        text = re.sub("[^a-z\u0300-\u036f\n]+", " ", text)
        return unicodedata.normalize("NFC", single_spaced(text))

    def single(self, text: str) -> str:
        return self._syllables(_guess(text) if re.search(f"[{IDEOGRAPHS}]", text) else text)

    def typed_form(self, text: str) -> str:
        return self.single(text)

    def reading_to_show(self, word: Word) -> str:
        return word.reading

    def suffix_forms(self, suffix: str) -> list[str]:
        if not re.fullmatch(f"[{IDEOGRAPHS}]", suffix):
            return [self.single(suffix)]
        from pypinyin import Style, pinyin

        return [self._syllables(reading) for reading in pinyin(suffix, style=Style.TONE, heteronym=True)[0]]


def _guess(idiom: str) -> str:
    from pypinyin import Style, lazy_pinyin

    return " ".join(lazy_pinyin(idiom, style=Style.TONE, errors="ignore"))
