"""How one list is laid out. What is part of a word in an odd entry is layout when most entries have it."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from shiritori.rules.detect import script_of
from shiritori.sources.lazy import starts
from shiritori.sources.parts.marks import (
    BRACKET,
    BULLET,
    CLOSING,
    INSIDE,
    NOT_ASCII,
    NUMBER,
    all_visible,
    without_brackets,
    without_marker,
)
from shiritori.sources.plausible import IDEOGRAPH, is_initial, is_japanese, is_kana, share, sounds_like

COMMENT = r"[#＃]+(?:\s|$)|##|//|;[;\s]|；|※|<!--|```"
SECTION_MARKS = "■◆▼"

# What may stand before each word.
_LETTER_MARKER = r"^[(（]?(\w{1,6})[.．)）、]\s*"  # a) cat
_LETTERINGS = ("a b c", "i ii iii", "а б в", "あ い う", "ア イ ウ", "イ ロ ハ", "가 나 다", "ㄱ ㄴ ㄷ")
_COUNTED_LABEL = r"^([^\W\d]{1,8})(?: ?\d+ ?(?:[.．:：)）]|[-–]\s)\s*|\d+\s+)(?=\w)"  # Q1. cat
_INITIAL = r"^([^\W\d])\s*(?:[:：=…]|[-–—]\s|\sis for\s)\s*(?=(\w))"  # C is for cat
_ALWAYS_BEFORE = (
    r"^(?:\d[\d.,%]*\s+){2,}",  # A rank and a count.
    r"^[#＃-]|^\*(?!.*\*$)",  # A bullet with no space after it.
    r"^(?:г|пгт|пос)\.\s*",  # г. Москва
    r"^(?:an?|the|to|der|die|das|el|la|les?|une?)\s+(?=\w+(?:$|\s*[^\w\s]))",  # An article before one word.
)
_BARE_NUMBERS = (r"^\d+\s+", r"^\d+(?:[-.]\d+)+\s+", r"^\d+(?=[^\x00-\x7f\d])")  # 1 cat, 1-1 cat, 001ねこ

# What may stand between each word and its aside.
_BEFORE_GLOSS = (
    r"\s+[-–—―=~]+\s+|[-–]\s+|\t+"  # cat - a pet
    r"|\s*(?::\s|[：＝…‥—]+|[.・･]{3,}|――)\s*"  # cat: a pet, 猫・・・ねこ
    rf"|(?<={NOT_ASCII})\s*[:=]\s*|[:=](?={NOT_ASCII})"  # 猫=ねこ
    r"|\s+(?=#\w)"  # cat #pets
)
_BEFORE_COUNT = r"\s+(?=[\d.,%]+(?: \d{3})*[回件個点票円人]?$|\d+\s+[a-z]{1,2}$)|\s*(?=×\d+$)"  # 12回, 120 n, ×3
_BEFORE_FLAGS = r"(?=/[A-Z0-9]+$|\.(?i:png|jpe?g|gif|svg|webp|mp3|wav)$)"  # cat/SM, cat.png
_BEFORE_HOMONYM = r"(?<=[가-힣])(?=\d{1,2}$)"  # Korean dictionaries number their homonyms.
_PART_OF_SPEECH = "n|v|vt|vi|adj|adv|det|prep|conj|pron|noun|verb|adjective|adverb"
_BEFORE_LABEL = (
    rf"(?=,?\s+(?:{_PART_OF_SPEECH})(?:\.|$)|,?\s+(?:сущ|м|ж|ср)\."  # cat n.
    r"|,?\s+(?:[ABC][12]|N[1-5])$|_[A-Z]{2,5}$)"  # A learner's level, or a tag as in cat_NOUN.
)
_SLASH = r"\s*[/／|｜]\s*"
_LATIN = "A-Za-zÀ-ɏḀ-ỿ"
_BETWEEN_SCRIPTS = (
    rf"(?<=[{_LATIN}.'])\s+(?=[^\x00-ɏḀ-ỿ\W\d])",  # apple りんご
    rf"(?<=[^\x00-(*-\\^-ɏḀ-ỿ\s])\s+(?=[{_LATIN}])",  # 사과 apple, also after a bracket
    rf"(?<=[가-힣])\s+(?={IDEOGRAPH})",  # 사과 沙果
)
_BEFORE_KANA = (
    r"\s+(?=[ぁ-ゖー・\s、]+$)",  # 山田 太郎 やまだ たろう
    r"\s+(?=[ァ-ヺｦ-ﾟー・\s、]+$)",  # The same in katakana.
    r"\s+(?=[ぁ-ヺー]+(?:\s|$))",  # 豊田 とよた 駅
    r"\s+",  # とよた 豊田
    r"\s*(?=「[ぁ-ヺー]+」$)",  # 豊田「とよた」
    r"・(?=[ぁ-ゖー]+$)",  # 豊田・とよた
)
_MOST = 0.6


class Style(NamedTuple):
    before: str = ""
    """A pattern for what comes before the word: a bare number, `Q1.`, an article, or the г. of a Russian town."""
    after: tuple[str, ...] = ()
    """Patterns for what separates the word from an aside. Each cuts what the one before it has left."""
    has_bracketed_words: bool = False
    has_headwords: bool = False
    """Whether the first bracket holds the word even when more follows, as in 【一心一意】形容专心."""
    has_sections: bool = False
    """Whether a mark such as ■ is on too few entries to be their bullet, and so starts a heading."""
    numbers_are_in_names: bool = False
    """Whether a number is on too few entries to count them, and so belongs to the name, as in 1. FC Köln."""

    @classmethod
    def of(cls, sample: Sequence[str]) -> "Style":
        written = all_visible([text for text in starts(sample) if text.isalpha() or not re.match(COMMENT, text)])
        if len(written) < 2:  # One entry shows no layout.
            return cls()
        texts = list(map(without_marker, written))
        marked = [text for text, whole in zip(texts, written, strict=True) if text != whole]
        bullets = {text[:1] for text in written if not text[:1].isalnum() and re.match(BULLET, text)}
        in_sections = sum(text.startswith(tuple(SECTION_MARKS)) for text in written)
        if len(marked) > 2 and len(marked) * 2 >= len(texts):  # The rest may be titles.
            texts = marked
        has_bracketed_words = most_have(f"^{BRACKET}", texts)
        before = _before_words(texts)
        return cls(
            before=before,
            after=_after_words([re.sub(before, "", text) for text in texts]),
            has_bracketed_words=has_bracketed_words,
            has_headwords=has_bracketed_words and _are_headwords(texts),
            has_sections=in_sections < len(written) / 2 and len(bullets.difference(SECTION_MARKS)) < 2,
            numbers_are_in_names=len(written) >= 5
            and not most_have(f"^(?:{NUMBER})", written, 0.3)
            and script_of(texts) == "en",
        )


def most_have(pattern: str, texts: list[str], least: float = _MOST) -> bool:
    """`pattern` matches no bare word. Compiling it is most of what a list with a few odd entries would pay."""
    odd = list(filterfalse(str.isalpha, texts))
    enough = max(1, least * len(texts))
    return len(odd) >= enough and sum(map(bool, map(re.compile(pattern).search, odd))) >= enough


def _are_mostly_words(texts: list[str]) -> bool:
    return sum(map(str.isalpha, texts)) >= (1 - _MOST) * len(texts)


def _matches(pattern: str, texts: list[str]) -> list[re.Match[str]]:
    return list(filter(None, map(re.compile(pattern).match, texts)))


def _before_words(texts: list[str]) -> str:
    if _are_mostly_words(texts):
        return ""
    letters = [found[1].lower() for found in _matches(_LETTER_MARKER, texts)]
    # Only their order tells a) b) c) from the initials of A. Lincoln and J. Adams.
    is_in_order = any(letters[:3] == lettering.split()[: len(letters)] for lettering in _LETTERINGS)
    if is_in_order and most_have(_LETTER_MARKER, texts):
        return _LETTER_MARKER
    if most_have(_COUNTED_LABEL, texts) and len({found[1] for found in _matches(_COUNTED_LABEL, texts)}) == 1:
        return _COUNTED_LABEL
    if sum(is_initial(*found.groups()) for found in _matches(_INITIAL, texts)) > max(1, _MOST * len(texts)):
        return _INITIAL
    if always := next((pattern for pattern in _ALWAYS_BEFORE if most_have(pattern, texts)), ""):
        return always
    for number in _BARE_NUMBERS:
        if most_have(number, texts):
            return number if _are_numbered(_matches(number, texts)) else ""
    return ""


def _are_numbered(found: list[re.Match[str]]) -> bool:
    """Whether the numbers count the words or say how often each was seen, unlike those of 1月, 2階 or 7 Up."""
    numbers = [tuple(map(int, re.findall(r"\d+", match[0]))) for match in found]
    words = [match.string[match.end() :] for match in found]
    if not _differ(words):
        return False
    if numbers == [(place,) for place in range(1, len(numbers) + 1)]:
        return True
    if found[0][0][-1].isspace():
        may_be_names = len(words) < 10 and all(re.match("[A-Z]", word) for word in words)
        return not may_be_names or sorted(numbers) in (numbers, numbers[::-1])
    return len(set(numbers)) > _MOST * len(numbers) and sum(len(word) > 1 for word in words) > _MOST * len(words)


def _after_words(written: list[str]) -> tuple[str, ...]:
    texts = [without_brackets(text).strip() for text in written]
    after: list[str] = []
    while (separator := _first_separator(texts)) and separator not in after:
        after.append(separator)
        texts = [re.split(separator, text, maxsplit=1)[0].strip() or text for text in texts]
    if not after and most_have(rf"^{INSIDE}+{BRACKET}\s{INSIDE}+$", written):  # cat (n.) a small animal
        after.append(rf"(?<=[{CLOSING}])\s")
    return tuple(after)


def _first_separator(texts: list[str]) -> str:
    if most_have(_BEFORE_HOMONYM, texts, 0.25):
        return _BEFORE_HOMONYM
    if _are_mostly_words(texts):
        return ""
    for separator in (_BEFORE_FLAGS, _BEFORE_GLOSS):
        if _separates_words(separator, texts):
            return separator
    # A word has one count, whereas Apollo 11 and Apollo 12 share their Apollo.
    if _separates_words(_BEFORE_COUNT, texts, different=0.8):
        return _BEFORE_COUNT
    if most_have(_BEFORE_LABEL, texts):
        return _BEFORE_LABEL
    has_spaces = most_have(r"\s", texts)
    for separator in (_SLASH, *_BETWEEN_SCRIPTS * has_spaces):
        if _separates_words(separator, texts, needs_other_script=True):
            return separator
    return _sign_before_reading(texts)


def _are_headwords(texts: list[str]) -> bool:
    """A label, as in `[動物] ねこ`, comes back, and a headword has a longer explanation after it."""
    found = _matches(BRACKET, texts)
    inside, rests = [match[1] for match in found], [match.string[match.end() :] for match in found]
    if len(set(inside)) < 0.9 * len(inside) or all(map(is_initial, inside, rests)):
        return False
    if len(found) >= 8:
        return len("".join(rests)) >= len("".join(inside))
    # A few labels may all differ, so a short list has to show more.
    is_set_off = sum(rest[:1].isspace() for rest in rests) > len(rests) / 2
    times_as_long = 1 if _kind_of_script("".join(inside)) == _kind_of_script("".join(rests)) else 2
    return not is_set_off and len("".join(rests)) >= times_as_long * len("".join(inside))


def _kind_of_script(text: str) -> str | None:
    """As `script_of`, with kanji, hiragana and katakana told apart."""
    if not is_japanese(text):
        return script_of([unicodedata.normalize("NFC", text)])
    if not is_kana(text):
        return "kanji"
    return "hiragana" if re.search("[ぁ-ゖ]", text) else "katakana"


def _halves(separator: str, texts: list[str]) -> list[tuple[str, str]]:
    pairs = (re.split(separator, text, maxsplit=1) for text in texts)
    return [(pair[0], pair[1]) for pair in pairs if len(pair) == 2 and all(pair)]


def _separates_words(
    separator: str, texts: list[str], needs_other_script: bool = False, different: float = _MOST
) -> bool:
    """Whether most entries have a word of their own before the separator. A label, as in 動物：ねこ, repeats."""
    halves = _halves(separator, texts)
    if needs_other_script:
        halves = [pair for pair in halves if _kind_of_script(pair[0]) != _kind_of_script(pair[1])]
    return len(halves) >= max(2, _MOST * len(texts)) and _differ([left for left, _ in halves], different)


def _differ(texts: list[str], least: float = _MOST) -> bool:
    return len(set(texts)) > least * len(texts)


def have_glosses(lines: list[str]) -> bool:
    """Whether lines are like `apple - a fruit, often red`, where a comma separates no cells."""
    cells = [re.split("[,;\t]", without_marker(line))[0] for line in starts(lines) if line.strip()]
    return _separates_words(_BEFORE_GLOSS, cells)


def _sign_before_reading(texts: list[str]) -> str:
    """Kana after a space may as well be another word or a topic, so one of the two has to sound like the other."""
    for pattern in _BEFORE_KANA if not all(map(str.isascii, texts)) else ():
        pairs = _halves(pattern, texts)
        if len(pairs) > _MOST * len(texts) and share(_one_reads_the_other, pairs) >= 0.5:
            return pattern
    return ""


def _one_reads_the_other(left: str, right: str) -> bool:
    first = re.split(r"[\s、]", right)[0]
    return sounds_like(left, right) or sounds_like(left, first) or sounds_like(first, left)
