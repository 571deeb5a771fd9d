"""The lines of a list that are no entries: titles, headings, comments and the sentences around it."""

import re
from collections.abc import Sequence
from itertools import compress, count, filterfalse, pairwise

from shiritori.messages import Message
from shiritori.sources.lazy import share_matching
from shiritori.sources.parts.marks import BRACKET, without_brackets
from shiritori.sources.parts.style import COMMENT, SECTION_MARKS, Style

HEADING = Message("is a comment or a heading")
KANA_ROWS = frozenset(f"{kana}行" for kana in "あかさたなはまやらわアカサタナハマヤラワ")
"""あ行 heads the words that start with あ."""

_IN_ANY_LIST = (
    "$",  # Nothing that shows.
    COMMENT,
    r"©|(?i:copyright)\s+(?:©|\([cC]\)|\d)|出典[:：]",
    r"(?i:name|date): *_",  # A pupil writes here.
)
_AMONG_WORDS = (
    r"(?P<sign>[-=~～〜＝─━☆★*＊♪◇])\W*+\w.*(?P=sign)$(?<!\w\*)",  # == Animals ==
    r"第?\d+(?:課|章|文字|글자|과)(?:の\w+)?$",  # 第1課, 3文字のことば
    r"\d{4}年\d+月\d+日[^ぁ-ヿ]*$|[\d ]*[/／] ?\d+ ?(?:点|ページ)$",  # The date, score or page of a sheet.
    r"(?i:(?:unit|lesson|week|chapter|level|page) \d+|\d+.letter words)$",
    r"(?=.*+(?<=[:：]))[^:：]*.$",  # Animals:
    r".{16,}+(?<=[。！])(?<=[でま]す.|さい.)",  # A polite sentence.
    r"(?=.*+(?<=[.!?])).*(?: [a-z']++,?){4}",  # A sentence, which has more small letters than a title.
    r".*+(?<== [\[{])",  # const words = [
    r".*+(?:(?<=\[edit\])|(?<=\[(?:編集|편집|编辑)\]))",  # A section of Wikipedia.
)
"""A whole list may be like these. They are headings only where most entries are not.

`.*+` jumps to the end of the line, so that most entries fail on their last letter without a search.
"""
_WORD_AND_BRACKET = r"\w.*+(?<=[)）])"
"""The commonest entry with parts. It is spared the patterns above."""
_ONE_OR_TWO_WORDS = r"[^\W\d_]+(?:[-'’・ ][^\W\d_]+)?"
_MARKED_AS_FIRST = r"\D{0,3}0*[1１①](?!\d)"
_RUNNING_ON = r"(?:[a-z]+,? ){2}[a-z]"
"""A meaning that goes on in a second line."""
_FEW = 0.4


def headings_by_look(texts: list[str], style: Style, sample: Sequence[str]) -> list[int]:
    """The places of lines such as `# fruit`, `【動物】` or `Animals:`. `sample` is of the whole list."""
    are_words = sum(map(str.isalpha, sample)) >= (1 - _FEW) * len(sample)
    looks = [*_IN_ANY_LIST, *(x for x in _AMONG_WORDS if are_words or share_matching(f"^(?:{x})", sample) <= _FEW)]
    if style.has_sections:
        looks.append(f"[{SECTION_MARKS}]")
    if not style.after:
        looks.append(r"(?:\w+[:：]\s*)?https?://")  # Where the list came from.
    if not style.before:
        looks.append(r"[#＃](?!\d)")
    if not style.has_bracketed_words:
        looks.append(f"{BRACKET}$")
    is_heading = re.compile(f"(?!{_WORD_AND_BRACKET})(?:{'|'.join(looks)})").match
    return list(compress(count(), map(is_heading, texts)))


def headings_by_markers(written: list[str], lines: Sequence[int], marked: list[int]) -> list[int]:
    """Where most entries have a marker: the rows without one that stand above, below or at the head of the rest.

    Any other is a word whose marker was forgotten.
    """
    is_marked, first, last = set(marked).__contains__, marked[0], marked[-1]
    unmarked = list(filterfalse(is_marked, range(len(written))))
    plain = {row for row in unmarked if re.fullmatch(_ONE_OR_TWO_WORDS, without_brackets(written[row][:200]).strip())}
    headings = []
    if first and (lines[first] > lines[first - 1] + 1 or re.match(_MARKED_AS_FIRST, written[first])):
        are_words = len(plain.intersection(range(first))) > 1
        headings += [row for row in range(first) if not (are_words and row in plain)]
    if last + 1 < len(written) and lines[last + 1] > lines[last] + 1:
        headings += filterfalse(plain.__contains__, range(last + 1, len(written)))
    heads = [row for row in unmarked if is_marked(row + 1)]
    if first and len(heads) > 1 and all(after - row > 2 for row, after in pairwise([*heads, len(written)])):
        headings += heads
    return headings + [row for row in unmarked if re.match(_RUNNING_ON, written[row])]
