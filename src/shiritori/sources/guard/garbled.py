"""Text that was decoded by a wrong guess comes out as stray signs and rare or foreign letters."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable

from shiritori.errors import SourceError
from shiritori.lexicon import Entries
from shiritori.messages import Message, Option
from shiritori.sources.lazy import share_matching, spread, starts

_SAMPLE = 300
_RUSSIAN_BY_FREQUENCY = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё"
_NOT_RUSSIAN = (
    r"\b[ъьыщ][а-я]"  # No word starts so,
    r"|[бвгджзклмнпрстфхцчшщъь]й"  # or has й after a consonant,
    r"|[аеиоуыэюяй][ъьы]|ъ(?![еёюя])"  # or one of these after a vowel.
)
_MIXED_LETTERS = "[а-я][А-ЯA-Za-z]|[A-Za-z][А-я]"
"""Cyrillic from another encoding has capitals and Latin letters inside its words."""
_MAC_CYRILLIC = "[а-я][ЯЮ]"
"""Its small letters are those of cp1251, except that я and ё come out as these."""
_SHORT = 100
"""Letters. From more than these, chardet tells Korean from Japanese."""


def _is_in_rows(letter: str, encoding: str, *lead_bytes: range) -> bool:
    code = letter.encode(encoding, "ignore")
    return len(code) == 2 and any(code[0] in row for row in lead_bytes)


def _is_everyday_japanese(letter: str) -> bool:
    """Punctuation, kana and the first level of kanji."""
    return _is_in_rows(letter, "euc_jp", range(0xA1, 0xA6), range(0xB0, 0xD0))


def _is_everyday_korean(letter: str) -> bool:
    return _is_in_rows(letter, "euc_kr", range(0xB0, 0xC9))


def _is_everyday_chinese(letter: str) -> bool:
    return _is_in_rows(letter, "gb2312", range(0xB0, 0xF8)) or letter in "，、。（）：；āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜü"


# For each encoding: what a list in it is made of, and the share of other letters past which it was misread.
_EVERYDAY: dict[str, tuple[Callable[[str], bool], float]] = {
    "cp932": (_is_everyday_japanese, 0.3),
    "euc_jis_2004": (_is_everyday_japanese, 0.3),
    "iso2022_jp_2": (_is_everyday_japanese, 1.0),  # Its escapes leave no doubt.
    "cp949": (_is_everyday_korean, 0.05),
    "gb18030": (_is_everyday_chinese, 0.1),
    "cp1251": (lambda letter: "А" <= letter <= "я" or letter in "Ёё«»–—", 0.05),
}


def check_decoding(entries: Entries, is_dictionary: bool, language: str | None) -> None:
    """`language` is that of the rules, if the user named them."""
    if not entries.texts or not entries.encoding or entries.encoding.startswith("utf"):
        return
    sample = starts(spread(entries.texts, _SAMPLE))
    readings = "".join(spread(entries.readings or [], _SAMPLE))
    # A dictionary may be all rare kanji, but its readings are everyday kana. Official tables have half-width ones.
    letters = readings if is_dictionary and readings else "".join(sample) + unicodedata.normalize("NFKC", readings)
    if _is_garbled(entries.encoding, letters, sample, language):
        raise SourceError(
            Message(
                "{source} may have been decoded wrongly: as {encoding}, it has words such as '{word}'. "
                "Name its encoding with {option}, such as cp932, euc_jp, cp949 or gb18030, "
                "or its language with {rules}.",
                source=entries.source,
                encoding=entries.encoding,
                word=next((text for text in sample if not text.isascii()), sample[0])[:40],
                option=Option("encoding"),
                rules=Option("rules"),
            )
        )


def _is_garbled(encoding: str, letters: str, words: list[str], language: str | None) -> bool:
    foreign = [letter for letter in letters if not letter.isascii()]
    if encoding not in _EVERYDAY:
        signs = [letter for letter in foreign if not letter.isalpha() and letter not in "‘’“”–—…•\xa0"]
        if len(foreign) > 0.6 * len(letters) or len(signs) > max(1, 0.2 * len(foreign)):
            return True
        # The Turkish ı, ş and ğ and the Croatian đ come out as letters of Icelandic.
        return encoding == "cp1252" and sum(letter in "ýþðÝÞÐ" for letter in foreign) > 0.1 * len(foreign)
    is_everyday, most_others = _EVERYDAY[encoding]
    if sum(not is_everyday(letter) for letter in foreign) > most_others * len(foreign):
        return True
    if encoding == "cp1251":
        text = " ".join(words)
        return share_matching(_MIXED_LETTERS, words) > 0.2 or bool(re.search(_MAC_CYRILLIC, text)) or _is_koi8(text)
    return encoding == "cp949" and language != "ko" and len(foreign) < _SHORT and _has_rare_syllables(foreign)


def _is_koi8(text: str) -> bool:
    """Both encodings put Russian letters at the same bytes, so it is the one whose words look more like Russian."""

    def strangeness(words: str) -> float:
        ranks = [rank for letter in words if (rank := _RUSSIAN_BY_FREQUENCY.find(letter)) >= 0]
        return sum(ranks) / max(1, len(ranks)) + 100 * len(re.findall(_NOT_RUSSIAN, words)) / len(words)

    other = text.encode("cp1251", "replace").decode("koi8-r")
    # A list in small letters comes out in capitals. Those are rare, so they get less benefit of the doubt.
    benefit = -1 if text.isupper() else 3
    return strangeness(other.lower()) + benefit < strangeness(text.lower())


def _has_rare_syllables(syllables: list[str]) -> bool:
    """Kanji in EUC-JP come out as Hangul, but as any of its 2,350 syllables. Korean words use a third of them."""
    from shiritori.wordlists.table import table_of

    table = table_of("ko")
    assert table is not None
    uses = Counter("".join(table.columns("listed").texts))
    return sum(uses[syllable] < 3 for syllable in syllables) > 0.15 * len(syllables)
