"""Whether what stands beside a word is its reading, and not a topic, a translation or a shortcut.

A reading in kana is judged by its shape, and by whether it sounds like a reading that Sudachi knows. Names defeat
Sudachi one by one, so a column or a list is judged as a whole, from a sample.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from shiritori.rules import kana
from shiritori.rules.romaji import to_kana
from shiritori.sources.lazy import spread

Pair = tuple[str, str]
"""A word, and what may be its reading."""

IDEOGRAPH = f"[{kana.IDEOGRAPHS}]"
_HIRAGANA = re.compile("[ぁ-ゖゝゞー]+")
_SAMPLE = 40
_CIRCUMFLEXES = str.maketrans("âîûêô", "āīūēō")
_SAME_SOUND = str.maketrans("ゐゑをぢづ", "いえおじず")


def share(test: Callable[[str, str], object], pairs: Sequence[Pair]) -> float:
    sample = spread(pairs, _SAMPLE)
    return sum(bool(test(*pair)) for pair in sample) / len(sample) if sample else 0.0


@lru_cache(maxsize=256)
def hiragana(text: str) -> str:
    """The letters and digits of a text, with kana of any kind as hiragana."""
    folded = unicodedata.normalize("NFKC", text).translate(kana.TO_HIRAGANA)
    return folded if folded.isalnum() else re.sub(r"[\W_]", "", folded)


@lru_cache(maxsize=256)
def is_kana(text: str) -> bool:
    return bool(_HIRAGANA.fullmatch(text) or _HIRAGANA.fullmatch(hiragana(text)))


@cache
def _ideograph() -> re.Pattern[str]:
    """Compiling it takes 3 ms, which most lists need not pay."""
    return re.compile(IDEOGRAPH)


def has_ideograph(text: str) -> bool:
    return not text.isascii() and bool(_ideograph().search(text))


def is_japanese(text: str) -> bool:
    return has_ideograph(text) or bool(re.search("[ぁ-ヺｦ-ﾝ]", text))


def _roughly(text: str) -> str:
    """Without what two writings of one reading may differ in: voicing, small kana and long vowels."""
    plain = hiragana(text).translate(_SAME_SOUND).translate(kana.UNVOICE).translate(kana.ENLARGE)
    return plain[:1] + re.sub("[ーあいうえお]", "", plain[1:])


def fits(word: str, reading: str) -> bool:
    """Whether a reading in kana has the word's own kana at both ends, and a length that its other letters allow."""
    if not is_kana(reading):
        return False
    spelt, read = hiragana(re.sub("[ヶヵケ]", "箇", word) if has_ideograph(word) else word), hiragana(reading)
    if is_kana(spelt):
        return "ゝ" in spelt or "ゞ" in spelt or _roughly(spelt) == _roughly(read)
    own = re.fullmatch("([ぁ-ゖ]?).*?([ぁ-ゖ]?)ー*", spelt)
    assert own is not None
    plain = read.rstrip("ー").translate(_SAME_SOUND).translate(kana.ENLARGE)
    first, last = (letter.translate(_SAME_SOUND).translate(kana.ENLARGE) for letter in own.groups())
    has_its_length = len(spelt) <= 2 * len(read) <= 12 * len(spelt) and len(read) >= len(re.findall("[ぁ-ゖ]", spelt))
    return plain.startswith(first) and plain.endswith(last) and has_its_length


@lru_cache(maxsize=4096)
def known_readings(word: str) -> tuple[str, ...]:
    """Sudachi's guess, and then every reading that its dictionary has for the whole word."""
    from shiritori.rules.sudachi import dictionary, guess_reading

    if not has_ideograph(word):
        return (hiragana(word),)
    word = word[:100].encode(errors="replace").decode()
    return tuple(map(hiragana, [guess_reading(word), *(found.reading_form() for found in dictionary().lookup(word))]))


def sounds_like(word: str, reading: str) -> bool:
    """Whether a reading fits, and starts or ends as the word is known to. By chance about one in ten does."""
    if not is_japanese(word) or not fits(word, reading):
        return False
    read = hiragana(reading).translate(kana.UNVOICE)
    if any(read[:2] == known.translate(kana.UNVOICE)[:2] for known in known_readings(word)):
        return True
    starts, ends = ([known.translate(kana.UNVOICE) for known in known_readings(word[end])] for end in (0, -1))
    return read.startswith(tuple(filter(None, starts))) or read.endswith(tuple(end for end in ends if len(end) > 1))


def is_shortcut(word: str, typed: str) -> bool:
    """Whether the kana that call up a word in an IME are an abbreviation of it, such as あま for 亜米利加."""
    if not fits(word, typed):
        return True
    if len(typed) > 2 or not has_ideograph(word):
        return False
    known = known_readings(word)
    return hiragana(typed) not in known and len(known[0]) > len(typed)


def is_initial(letter: str, word: str) -> bool:
    """Whether a letter is the one under which an index would list the word."""
    return letter.isalpha() and not has_ideograph(letter) and _roughly(word[:1]).lower() == _roughly(letter).lower()


def is_name(text: str) -> bool:
    """Whether Sudachi knows a text as a family name or a given name."""
    from shiritori.rules.sudachi import dictionary

    return any(
        "人名" in found.part_of_speech() for found in dictionary().lookup(text.encode(errors="replace").decode())
    )


def from_romaji(word: str, romaji: str) -> str | None:
    """The reading in kana, or None if it is not romaji. A known reading supplies the long vowels of Tokyo."""
    syllables = unicodedata.normalize("NFKC", romaji).lower().translate(_CIRCUMFLEXES).replace("’", "'")
    parts = [to_kana(part) for part in re.split(r"\s+|(?<=[a-z])-(?=[a-z])", syllables.strip())]
    if None in parts:
        return None
    read = "".join(filter(None, parts))

    def shortened(reading: str) -> str:
        without_length = re.sub(
            "(?<=[おこごそぞとどのほぼぽもよょろ])[うお]|(?<=[うくぐすずつぬふぶぷむゆゅる])う|ー", "", reading
        )
        return without_length.translate(_SAME_SOUND)

    known = known_readings(word)
    if read in known:
        return read
    if is_kana(word) and _roughly(word) == _roughly(read):
        return known[0]
    return next((reading for reading in known if shortened(reading) == shortened(read)), read)


def is_pinyin(word: str, text: str) -> bool:
    """Whether a text has one syllable for each character of a word, and marks their tones."""
    # Syllables may be written together, as in àihào. Each has one run of vowels.
    syllables = re.findall(
        r"[aeiouv][aeiouv:\u0300-\u036f]*(?:(?:ng?|r)?[0-5])?", unicodedata.normalize("NFD", text.lower())
    )
    has_tones = any(re.search("[\u0300\u0301\u030c1-4]", syllable) for syllable in syllables)
    return has_tones and len(syllables) == len(re.findall(IDEOGRAPH, word))


def are_topics(pairs: Sequence[Pair]) -> bool:
    """Whether the same few texts stand beside many different words."""
    sample = set(pairs[:200])
    return len(sample) > 2 and len({text for _, text in sample}) * 2 <= len({word for word, _ in sample})
