"""Which language a list is in, and the question where that is not the language of its rules."""

import unicodedata
from bisect import bisect_right
from collections.abc import Sequence

from shiritori.errors import RulesError, SourceError
from shiritori.lexicon import Entries
from shiritori.messages import Message, Option
from shiritori.rules import Rules
from shiritori.rules.detect import detect_preset, script_of
from shiritori.rules.interpret import language_of
from shiritori.sources.lazy import share_matching, spread, starts
from shiritori.sources.plausible import from_romaji, has_ideograph, is_kana, is_pinyin, share, sounds_like

_SAMPLE = 300
_MOST = 0.6
_CROATIAN, _NEIGHBOURS = "[čćđšžČĆĐŠŽ]", "[řěůłąęėųūāēīľôõäé]"
_SCRIPTS_FROM = {
    "\0": "en",
    "\u0370": "other",
    "\u0400": "ru",
    "\u0530": "other",
    "\u1100": "ko",
    "\u1200": "other",
    "\u1e00": "en",
    "\u1f00": "other",
    "\u3000": "ideographs",
    "\u3040": "kana",
    "\u3100": "ko",
    "\u3200": "ideographs",
    "\uac00": "ko",
    "\uf900": "ideographs",
    "\uff00": "en",
    "\uff60": "kana",
    "\U00020000": "ideographs",
}
"""The script of the letters from each code point on. A pattern for each would take milliseconds to compile."""
_STARTS = list(_SCRIPTS_FROM)


def preset_of(entries: list[Entries], ask: bool) -> str | None:
    """The preset that the words pick, or None if there is no word."""
    words: list[str] = []
    for found in entries:
        # Kana readings make a list Japanese, even if its spellings are all ideographs or Latin letters.
        readings = list(filter(None, found.readings or ()))
        words += readings if readings and is_kana(readings[len(readings) // 2][0]) else found.texts
    if not words:
        return None
    if len(shown := set(map(_preset_of_latin_readings, entries))) == 1 and (preset := shown.pop()):
        return preset
    preset = detect_preset(words)
    if ask:
        _check_neighbours(preset, words)
    return preset


def _preset_of_latin_readings(entries: Entries) -> str | None:
    """Ideographs alone could be Japanese or Chinese, but their romaji or pinyin says which."""
    rows = zip(spread(entries.texts, 40), spread(entries.readings or [], 40), strict=False)
    pairs = [(text, reading) for text, reading in rows if reading]
    if script_of([reading for _, reading in pairs]) != "en" or script_of([text for text, _ in pairs]) != "ja":
        return None
    if share(is_pinyin, pairs) >= 0.6:
        return "zh"
    return (
        "ja" if share(lambda text, romaji: sounds_like(text, from_romaji(text, romaji) or ""), pairs) >= 0.7 else None
    )


def _check_neighbours(preset: str, words: Sequence[str]) -> None:
    """Several languages share a script, and their chains link differently. `preset` is the one that it picked."""
    sample = [unicodedata.normalize("NFC", word) for word in starts(spread(words, _SAMPLE))]
    if all(map(str.isascii, sample)):
        return
    croatian = share_matching(_CROATIAN, sample)
    if preset == "en" and croatian >= 0.15 and share_matching(_NEIGHBOURS, sample) < croatian / 4:
        raise _another_language(preset, "hr", Message("Croatian"))
    if _look_chinese(sample):
        raise _another_language(preset, "zh", Message("Chinese"))


def _look_chinese(words: list[str]) -> bool:
    """By their simplified characters, which Japanese lacks."""
    if share_matching("[ぁ-ヺ]", words) >= 0.2 or script_of(words) != "ja":
        return False
    ideographs = [letter for letter in "".join(words) if has_ideograph(letter)]
    others = "".join(letter for letter in ideographs if not letter.encode("cp932", "ignore"))
    return len(others.encode("gb2312", "ignore")) / 2 > 0.1 * len(ideographs)


def _another_language(preset: str, other: str, language: str) -> RulesError:
    return RulesError(
        Message(
            "The words look {language}, and the {preset} rules would link them wrongly. "
            "Give {other}, or {picked} if you mean those.",
            language=language,
            preset=preset,
            other=Option("rules", other),
            picked=Option("rules", preset),
        )
    )


def check_script(entries: Entries, rules: Rules) -> None:
    """The Japanese rules would spell out English words letter by letter, and the Korean ones link on any letter."""
    language = language_of(rules)
    if language.script is None:
        return
    rows = spread(range(len(entries.texts)), _SAMPLE)
    words = starts(entries.texts[row] for row in rows)
    readings = starts(entries.readings[row] for row in rows) if entries.readings else [""] * len(words)
    if language.script != "ja":
        own, most = {language.script}, _MOST
    elif language.uses_kana:
        own, most = {"kana", "ideographs"}, _MOST
    else:
        own, most = {"ideographs"}, 0.3  # Half the words of a Japanese list are all in ideographs.

    is_chinese = language.uses_kana and _look_chinese(words) and not any(map(is_kana, readings))
    if own.issuperset(map(_script_of, set("".join(words)))) and not is_chinese:
        return

    def is_foreign(word: str, reading: str) -> bool:
        if language.uses_kana and word.isupper() and _may_be_in({"en"}, word):  # NHK is read letter by letter.
            return False
        return is_chinese or not (_may_be_in(own, word) or (reading != "" and _may_be_in(own, reading)))

    foreign = [word for word, reading in zip(words, readings, strict=True) if is_foreign(word, reading)]
    if len(foreign) > max(1, most * len(words)):
        raise SourceError(
            Message(
                "{source}: words such as '{word}' are not in the script of the {language} rules. "
                "Check {rules} and {column}, or give {whole} to go on.",
                source=entries.source,
                word=foreign[0][:60],
                language=rules.preset,
                rules=Option("rules"),
                column=Option("word_column"),
                whole=Option("as_written", True),
            )
        )


def _may_be_in(scripts: set[str], word: str) -> bool:
    """Any language borrows a Latin letter now and then, as in Tシャツ."""
    letters = word if word.isalpha() else "".join(filter(str.isalpha, word))
    if not letters:
        return True
    first = _script_of(min(letters))
    return (first if first != "en" else _script_of(max(letters))) in scripts


def _script_of(letter: str) -> str:
    return _SCRIPTS_FROM[_STARTS[bisect_right(_STARTS, letter) - 1]]
