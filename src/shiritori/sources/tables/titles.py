"""Titles that could pass for words, such as `Animals` or the A, B and C of an index. Only where they stand shows them.

A line is left out when two things speak for it: what it says, and that it is set off or unlike the words below it.
Where only one does, the user is asked.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from shiritori.errors import SourceError
from shiritori.lexicon import Entries, Note
from shiritori.messages import Message, Option
from shiritori.rules.detect import script_of
from shiritori.sources.guard.known import MOST_TYPED, is_known_word
from shiritori.sources.lazy import share_matching, starts, with_rows
from shiritori.sources.parts.headings import HEADING
from shiritori.sources.parts.marks import without_brackets, without_marker
from shiritori.sources.parts.style import COMMENT
from shiritori.sources.plausible import has_ideograph, hiragana, is_initial
from shiritori.sources.tables.names import ends_in_a_kind, heads_a_list, names_a_kind

_TOP = 4
"""A title and what goes with it take no more lines."""
_INSIDE_A_TITLE = ("ことば", "言葉", "単語", "語彙", "しりとり", "끝말잇기", "단어", "接龙")
_END_OF_A_TITLE = ("リスト", "プリント", "名前", "なまえ", "なかま", "ページ", "大全", "목록", "모음", "이름")
_WORDS_OF_A_TITLE = frozenset(("list", "words", "vocabulary", "homework:", "title:", "topic:", "список", "слова"))
_NEVER_A_WORD = (
    *(start + end for start in ("まる", "わる", "つく", "文字の", "もじの") for end in ("言葉", "ことば")),
    *("一覧", "スポンサーリンク", "トップへ戻る", "トップに戻る", "Back to top", "から送信", "Sent from my iPhone"),
)
"""The ends of headings such as るで始まる言葉, and what a page or a mail adds. They may stand anywhere."""
_PHRASE = r"[,:：\u3000].|\s\S+\s[^A-Z]"  # Spring term, class 2; but not The Lion King.
_WITH_READING = r"\w[\s(（][ぁ-ゖー]+[)）]?$"  # 札幌 さっぽろ
_ROWS_OF_KANA = "あかさたなはまやらわ"


def without_titles(entries: Entries) -> Entries:
    """A gap in the line numbers of `entries` is a blank line."""
    texts = entries.texts
    start = next((row for row, text in enumerate(texts[:100]) if text.isalpha() or not re.match(COMMENT, text)), 0)
    below_comments = _titles(texts[start : start + MOST_TYPED], entries.lines[start : start + MOST_TYPED])
    titles = {*range(start), *(start + row for row in below_comments)}
    if len(texts) <= MOST_TYPED:
        titles.update(_never_words(texts), _index_letters(texts))
    if texts[-1:] == ["以上"]:  # How a handout ends.
        titles.add(len(texts) - 1)
    if not (titles := {row for row in titles if not (entries.readings and entries.readings[row])}):
        return entries
    entries.left_out += [Note(entries.source, entries.lines[row], texts[row], HEADING) for row in sorted(titles)]
    if word := next((texts[row] for row in sorted(titles) if texts[row].isalpha()), None):
        entries.remarks.append(Message("took '{name}' for the header, not for a word", name=word[:60]))
    return with_rows(entries, [row for row in range(len(texts)) if row not in titles])


def check_first_word(entries: Entries) -> None:
    """Ask about a first line that is as likely a title as a word."""
    texts, lines = entries.texts, entries.lines
    top = starts(texts[:10])
    if len(top) < 3 or (entries.readings and entries.readings[0]) or _has_marker(top[1]):
        return
    # By chance, one word in a short list is unlike the rest, and a sorted list starts with its oddest.
    may_stand_out = (4 if lines[1] > lines[0] + 1 else 10) < len(texts) <= MOST_TYPED and top != sorted(top)
    if not (_is_named(top[0], top[1:]) or (may_stand_out and top[0].isalpha() and _is_unlike(top[0], texts[1:]))):
        return
    if names_a_kind(top[0]) or not is_initial(top[0][-1], top[1]):  # A chain may well start with ことば.
        raise SourceError(
            Message(
                "{source}, line {line}: '{entry}' may be a heading. If it is, delete it or put # before it. "
                "If it is a word, move it down or give {whole}.",
                source=entries.source,
                line=lines[0],
                entry=top[0][:60],
                whole=Option("as_written", True),
            )
        )


def _is_named(text: str, below: list[str]) -> bool:
    """Whether it says what a list holds, as `Animals` and どうぶつのなまえ do, and ジャーナリスト does not."""
    if heads_a_list(text):
        return True
    if _has_marker(text) or text[0] in "#＃" or text[-1] in ":：[":  # These show by themselves what they are.
        return False
    title = _bare(text)
    if not title.isalpha() and sum(not _bare(line).isalpha() for line in below) * 2 > len(below):
        return False  # りんご：くだもの is an entry like the others.
    is_about_a_list = (
        any(map(title.__contains__, _INSIDE_A_TITLE))
        or title.endswith(_END_OF_A_TITLE)
        or (" " in title and not _WORDS_OF_A_TITLE.isdisjoint(title.lower().split()))
        or ends_in_a_kind(title)
    )
    return is_about_a_list and not is_known_word(title, script_of([title]) or "")


def _bare(text: str) -> str:
    return text if text.isalpha() else without_brackets(without_marker(text[:200])).strip()


def _has_marker(text: str) -> bool:
    return not text.isalpha() and without_marker(text) != text


def _is_unlike(title: str, words: list[str]) -> bool:
    """Whether it has a script, a capital or a sign that none of the words has, or lacks the signs that all have."""

    def scripts(text: str) -> set[str]:
        return {unicodedata.name(letter, "")[:3] for letter in set(text) if letter.isalpha() and letter != "ー"}

    return (
        not scripts(title) <= scripts("".join(words))
        or (title[0].isupper() and not any(word[0].isupper() for word in words))
        or title.isalpha() not in map(str.isalpha, words)
    )


def _titles(texts: list[str], lines: Sequence[int]) -> set[int]:
    """The title at the top, and those of sections."""
    if len(texts) < 3:
        return set()
    has_gaps = lines[-1] - lines[0] >= len(texts)
    # The first row of each block.
    heads = [0, *(row for row in range(1, len(texts)) if lines[row] > lines[row - 1] + 1)] if has_gaps else [0]
    is_set_off = len(heads) > 1 and heads[1] <= _TOP and heads[1] + 1 not in [*heads, len(texts)]
    # A title may have a date or a name above or below it, but no word above it.
    top = range(heads[1] if is_set_off else next((row for row in range(3) if texts[row].isalpha()), 3) or 1)
    below = texts[len(top) :][:50]
    like = [] if is_set_off else below
    named = [row for row in top if (row == 0 or not texts[0].isalpha()) and _is_named(texts[row][:200], like)]
    titles = {row for row in heads if row + 1 < len(texts) and _is_rule(texts[row + 1])}
    if named:
        titles.update(_named_titles(starts(texts), named, len(top), heads, is_set_off))
    elif is_set_off and _stand_out(texts[: len(top)], below):
        titles.update(top)
    if len(heads) > 1 and all(end - row > 2 for row, end in pairwise([*heads, len(texts)])):
        # PETS and Wild head words in small letters, and 春 and 夏 words in kana.
        words = [texts[row] for row in set(range(len(texts))).difference(heads)]
        if all(texts[row].isalpha() and _is_unlike(texts[row], words) for row in heads):
            titles.update(heads)
    return titles


def _named_titles(texts: list[str], named: list[int], top: int, heads: list[int], is_set_off: bool) -> list[int]:
    """Of the `named` rows at the top and any like them below: those that their place or look shows to be titles."""
    if _has_marker(texts[1]) and not all(map(_has_marker, texts[1:])):
        return []  # The markers show more.
    title = texts[named[0]]
    later = {row for row in range(top, len(texts) - 1) if texts[row] == title or heads_a_list(texts[row])}
    words = [text for row, text in enumerate(texts) if row >= top and row not in later]
    sections = [row for row in later.intersection(heads) if row + 1 not in heads]
    if len(words) < 2:
        return []
    if _is_unlike(title, words):
        return named + sections + [row for row in later if _is_unlike(texts[row], words[:100])]
    is_alone = is_set_off and not any(texts[row].isalpha() for row in range(top) if row not in named)
    is_longest = not heads_a_list(title) and len(title) > max(map(len, words))
    return named + sections if is_alone or sections or is_longest else []


def _stand_out(top: list[str], below: list[str]) -> bool:
    """Whatever it says, a phrase is a title above single words, and so is a single word above those with readings."""
    if all(map(str.isalpha, below)):
        return len(below) > 3 and all(re.search(_PHRASE, text) for text in top)
    return len(below) > 2 and len(top) == 1 and top[0].isalpha() and share_matching(_WITH_READING, below) == 1


def _is_rule(line: str) -> bool:
    return len(line) > 2 and not line.strip("=-＝─━")


def _never_words(texts: list[str]) -> list[int]:
    if not any(map("".join(texts).__contains__, _NEVER_A_WORD)):
        return []
    rows = [row for row, text in enumerate(map(_bare, texts)) if text.endswith(_NEVER_A_WORD) and text != "一覧"]
    return rows if len(rows) * 2 <= len(texts) else []


def _index_letters(texts: list[str]) -> list[int]:
    """Single letters in their order, if nearly every word stands under its own."""
    if not any(len(text) == 1 for text in texts[:_TOP]):
        return []
    rows = [row for row, text in enumerate(texts) if len(text) == 1 and text.isalpha() and not has_ideograph(text)]
    letters = [_initial(texts[row]) for row in rows]
    if len(rows) < 2 or rows[0] >= _TOP or letters != sorted(set(letters)) or len(texts) <= 2 * len(rows):
        return []
    by_rows = set(letters) <= set(_ROWS_OF_KANA)  # か may head き, く, け and こ too.
    fitting = []
    for row, end, letter in zip(rows, [*rows[1:], len(texts)], letters, strict=True):
        words = (text for text in texts[row + 1 : end] if not text.endswith(_NEVER_A_WORD))
        initials = [initial for initial in map(_initial, words) if initial and not has_ideograph(initial)]
        if by_rows:
            initials = [max((head for head in _ROWS_OF_KANA if head <= initial), default="") for initial in initials]
        fitting += [initial == letter for initial in initials]
    return rows if sum(fitting) >= 0.9 * len(fitting) else []


def _initial(text: str) -> str:
    """Without its accent or voicing, and for Hangul the consonant."""
    return unicodedata.normalize("NFKD", hiragana(without_marker(text[:20])).lower())[:1]
