"""The question about a list whose entries still hold what a word of its language would not."""

import re
import unicodedata
from collections import Counter

from shiritori.errors import SourceError
from shiritori.lexicon import Entries
from shiritori.messages import Message, Option, Plural, sentences
from shiritori.rules import Rules
from shiritori.sources.lazy import share_matching, spread, starts

_SAMPLE = 300
_MOST = 0.6
_SIGNS_IN_WORDS = frozenset("'’‘-‐.・･·&＆!?！？。〜～♀♂")
_FIRST_HANGUL = "\u1100"
"""Latin and Cyrillic come before it in Unicode, and kana and ideographs after."""
_SENTENCE_WIDTH = 48


def check_entries(entries: Entries, rules: Rules, may_have_spaces: bool) -> None:
    """Ask about a list whose entries still hold what a word of the language would not.

    `may_have_spaces` is for lines that the user has said are one word each.
    """
    rows = spread(range(len(entries.texts)), _SAMPLE)
    # The chain links on a given reading, whatever its spelling holds.
    texts = starts(entries.texts[row] for row in rows if not (entries.readings and entries.readings[row]))
    if len(texts) < 2 or len(texts) * 2 < len(rows):
        return
    if all(map(str.isalpha, texts)):
        return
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


def _sign_in_most(texts: list[str]) -> str | None:
    holding = Counter(letter for text in texts for letter in dict.fromkeys(text))
    for sign, found in holding.items():
        if found > len(texts) / 2 and unicodedata.category(sign)[0] in "PS" and sign not in _SIGNS_IN_WORDS:
            return sign
    # A dot joins the parts of a foreign name, which are in katakana and are two or three.
    return "・" if share_matching("・.*[ぁ-ゖ]|(?:・.+){3}", texts) > _MOST else None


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


def remark_on_separators(entries: Entries) -> None:
    """A few entries with a separator may be two words each, or titles. They stay whole, and the summary says so."""
    joined = "\n".join(entries.texts)
    if not any(sign in joined for sign in "/／、|｜→,\u3000"):
        return
    unread = (text for row, text in enumerate(entries.texts) if not (entries.readings and entries.readings[row]))
    found = list(filter(re.compile(r".[/／、|｜→\u3000].|\D,\S").search, unread))
    if found:
        entries.remarks.append(
            Plural(
                "read '{entry}' as one word, though it holds a separator",
                "read {n:,} entries such as '{entry}' as one word each, though they hold a separator",
                len(found),
                entry=found[0][:60],
            )
        )
