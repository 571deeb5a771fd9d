"""The question about a list whose entries still hold what a word of its language would not."""

import re
import unicodedata
from collections import Counter

from shiritori.errors import SourceError
from shiritori.lexicon import Entries
from shiritori.messages import Message, Option, Plural, sentences
from shiritori.rules import Rules
from shiritori.sources.guard.known import LOOKED_UP, MOST_TYPED, is_known_word, share_of_common_nouns
from shiritori.sources.lazy import share_matching, spread, starts

_SAMPLE = 300
_MOST = 0.6
_SIGNS_IN_WORDS = frozenset("'’‘-‐.・･·&＆!?！？。〜～♀♂")
_FIRST_HANGUL = "\u1100"
"""Latin and Cyrillic come before it in Unicode, and kana and ideographs after."""
_SENTENCE_WIDTH = 48
_WORDS_BETWEEN_DOTS = "・.*[ぁ-ゖ]|(?:・.+){3}"
"""A dot also joins the parts of a foreign name, which are in katakana and are two or three."""
_SEPARATING_SIGNS = "/／、|｜→：＝…—\u3000"
_EASTERN = r"[^\x00-\u10ff\u1e00-\u1eff]"
"""Not Latin or Cyrillic. The second range holds most of the vowels of Vietnamese."""
_SEPARATOR = (
    rf".[{_SEPARATING_SIGNS}].|.[:=]\D|\s[-–>]+\s|\s\s\s"
    r"|\D,\S"  # A phrase has a space after its comma, and 20,000 a digit before it.
    rf"|{_EASTERN} | {_EASTERN}"  # Japanese and Korean words seldom hold a space.
)
_NAME_OR_RULE = r"(?:[A-Z][a-z]*+\W*+)++|[\W\d]+"  # Type: Null, AC/DC, - 1 -


def check_entries(entries: Entries, rules: Rules, may_have_spaces: bool) -> None:
    """Ask about a list whose entries still hold what a word of the language would not, or remark on the few that do.

    `may_have_spaces` is for lines that the user has said are one word each.
    """
    rows = spread(range(len(entries.texts)), _SAMPLE)
    # The chain links on a given reading, whatever its spelling holds.
    texts = starts(entries.texts[row] for row in rows if not (entries.readings and entries.readings[row]))
    if len(texts) > 1 and len(texts) * 2 >= len(rows) and not all(map(str.isalpha, texts)):
        _check_most(entries, texts, rules, may_have_spaces)
    if with_separator := _rows_with_separator(entries):
        if len(entries.texts) <= MOST_TYPED and not may_have_spaces:
            _check_few(entries, with_separator, rules)
        _remark_on_separators(entries, with_separator)


def _check_most(entries: Entries, texts: list[str], rules: Rules, may_have_spaces: bool) -> None:
    if sign := _sign_in_most(texts):
        example = next(text for text in texts if sign in text)
        raise _ask(entries, Message("most entries hold '{sign}', as '{entry}' does.", sign=sign, entry=example[:60]))
    if may_have_spaces:
        return
    if len(long := list(filter(_is_sentence, texts))) > _MOST * len(texts):
        raise SourceError(
            Message(
                "{source} seems to hold sentences, such as '{entry}…'. Bring a list with one word a line. "
                "If each line is a word, give {whole}.",
                source=entries.source,
                entry=long[0][:30],
                whole=Option("as_written", True),
            )
        )
    from shiritori.sources.guard.phrases import are_several_words

    if are_several_words(texts, rules):
        example = next((text for text in texts if len(text.split()) > 1), texts[0])
        raise _ask(entries, Message("most lines seem to hold more than a word, as '{entry}' does.", entry=example[:60]))


def _check_few(entries: Entries, with_separator: list[int], rules: Rules) -> None:
    """Names and titles hold all kinds of signs. Among everyday words, an unknown one with a separator has a note."""
    texts = entries.texts
    rows = [row for row in with_separator if not re.fullmatch(_NAME_OR_RULE, texts[row])]
    words = list(filter(str.isalpha, texts)) if rows else []
    if len(words) < max(2, len(texts) / 3) or share_of_common_nouns(words, rules.language) <= _MOST:
        return
    for row in rows[:LOOKED_UP]:
        if not is_known_word(texts[row], rules.language):
            raise SourceError(
                Message(
                    "{source}, line {line}: '{entry}' seems to hold more than a word. Put each word on its own line, "
                    "with any note in brackets, and # before a line that has none. If it is one word, give {whole}.",
                    source=entries.source,
                    line=entries.lines[row],
                    entry=texts[row][:60],
                    whole=Option("as_written", True),
                )
            )


def _rows_with_separator(entries: Entries) -> list[int]:
    texts, readings = entries.texts, entries.readings
    joined = "".join(texts)
    has_odd_space = " " in joined and (
        any(map(joined.__contains__, ("- ", "> ", "   "))) or not joined.isprintable() or re.search(_EASTERN, joined)
    )
    if not has_odd_space and not any(map(joined.__contains__, _SEPARATING_SIGNS + ":=,")):
        return []
    odd = (row for row, text in enumerate(texts) if not text.isalpha() and not (readings and readings[row]))
    return [row for row in odd if re.search(_SEPARATOR, texts[row])]


def _sign_in_most(texts: list[str]) -> str | None:
    holding = Counter(letter for text in texts for letter in dict.fromkeys(text))
    for sign, found in holding.items():
        if found > len(texts) / 2 and unicodedata.category(sign)[0] in "PS" and sign not in _SIGNS_IN_WORDS:
            return sign
    return "・" if share_matching(_WORDS_BETWEEN_DOTS, texts) > _MOST else None


def _is_sentence(text: str) -> bool:
    """By its length, with a kana or an ideograph worth three letters."""
    return sum(1 if letter < _FIRST_HANGUL else 3 for letter in text) >= _SENTENCE_WIDTH


def _ask(entries: Entries, cause: str) -> SourceError:
    advice = Message(
        "If each part is a word, give {words}. If one part is the word, give {columns} and {column}. "
        "If the whole entry is the word, give {whole}.",
        words=Option("format", "words"),
        columns=Option("format", "columns"),
        column=Option("word_column", 1),
        whole=Option("as_written", True),
    )
    return SourceError(sentences(Message("{source}: {question}", source=entries.source, question=cause), advice))


def _remark_on_separators(entries: Entries, rows: list[int]) -> None:
    """A few entries with a separator may be two words each, or titles. They stay whole, and the summary says so."""
    entries.remarks.append(
        Plural(
            "read '{entry}' as one word, though it holds a separator",
            "read {n:,} entries such as '{entry}' as one word each, though they hold a separator",
            len(rows),
            entry=entries.texts[rows[0]][:60],
        )
    )
