"""The signs that people put around a word in any list: markers, brackets, quotation marks and markup."""

import re
from collections.abc import Iterator
from itertools import chain, compress, count
from operator import not_

from shiritori.limits import MAX_WORD_LENGTH
from shiritori.rules.bulk import in_bulk

OPENING, CLOSING = r"(（\[［<＜〈《【〔{｛", r")）\]］>＞〉》】〕}｝"
INSIDE = f"[^{OPENING}{CLOSING}\n]"
BRACKET = f"[{OPENING}]({INSIDE}*+(?:[{OPENING}]{INSIDE}*+[{CLOSING}]{INSIDE}*+)*+)[{CLOSING}]"
"""It may hold one more level of brackets."""
NOT_ASCII = r"[^\x00-\x7f]"
NUMBER = (
    r"\d++\s*(?:[.．,:：](?!\d)|[)）、，]|[-–]\s)"  # 1. or 1), but not 1.5
    r"|\d++(?:(?:位|[回手番]目)[\s:：]|\ufe0f?\u20e3)"  # 1位, or an emoji of a key
    r"|[(（\[【]\d+[)）\]】]"  # (1)
    r"|(?:(?i:no)\.?\s*|[#＃№]|第(?=\d+(?:[位番問]|\W)))\d+[位番問]?[.．:：)）、]?"  # No.1, #1, 第1問
    r"|[一二三四五六七八九十百]{1,4}、(?=[^、]{2,}$)"  # 一、
)
BULLET = (
    r"[-–—*+>]\s+(?:\[[ xX]\])?"  # Markdown's, perhaps with a box to tick.
    rf"|(?:-|\*(?!.*\*$))(?={NOT_ASCII})"  # -ねこ
    r"|[•·・･‣⁃∙◦●○◯◎■□▪▫◆◇▶►▼▲△★☆✓✔☐☑①-⒛㉑-㉟❶-➓]"
    r"|[\uf020-\uf0ff]"  # A word processor's bullets are copied as private letters of its symbol font.
)
MARKER = rf"(?:{NUMBER}|{BULLET})\s*"
MARKERS = f"^(?>(?:{MARKER}){{1,2}})(?=.)"
ARROW = r"(?:[→⇒⇨➡➔➜⟶]\ufe0f?|[-=＝－]{1,4}[>＞]|\s[>＞]\s)"
REMARK = r"\s+(?:[#＃]\s|//|※|←|<-+\s|--\s)|[※←]"
"""What starts a remark at the end of an entry or a cell."""

_INVISIBLE = "[\x00-\x08\x0e-\x1f\x7f\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
_EMOJI = "[\U0001f1e6-\U0001faff☀-☿♃-⛿✀-❵⭐⭕\ufe0f]"
"""Not ♀ and ♂, which are read."""
_AROUND = (
    rf"^(?:{_EMOJI}\s*)+|(?<!{_EMOJI}){_EMOJI}++[!！?？]*$"
    r"|(?<![○◯×])[○◯◎×△]$"  # A teacher's mark.
    r"|^｜"  # Aozora Bunko marks with it where the kanji under a reading start.
    r"|\s\*$|(?<=\w\w)[¹²³⁰⁴-⁹]{1,2}$"  # They point to a footnote.
    r"|(?<![_＿])[_＿]{3,}+$"  # A pupil writes here.
)
_QUOTES = ('""', "''", "“”", "‘’", "「」", "『』", "«»", "``", "**", "__")
_TAG = "(?:a|b|i|u|em|strong|span|li|td|p|ruby|rb)"
_MARKUP = (
    # A sign that spares most texts the search, a pattern that stays within a line, and what is left of it.
    ("<", rf"<rp>[^<>\n]*</rp>|</?{_TAG}(?: [^<>\n]*)?>(?=[^\n]*</)", ""),  # A tag with a closing one after it.
    ("<", f"</{_TAG}>|^<li>", ""),
    ("<br", "<br ?/?>", " "),
    ("<rt>", r"<rt>([^<>\n]*)</rt>", r"(\1)"),  # Furigana.
    ("**", r"(?<!\*)\*\*(?![\s*])([^*\n]+)\*\*", r"\1"),  # **cat**
    ("](", r"\[([^][\n]+)\]\([!-'*-~]*[/.#][!-'*-~]*(?:\([!-'*-~]*\))?\)", r"\1"),  # [cat](a.org/cat)
    ("[[", r"\[\[(?:[^][|\n]*\|)?([^][|\n]+)\]\]", r"\1"),  # [[Felis|cat]]
    ("[", r"(?<=[^\s\[])\[(?:注釈? ?)?\d+\]", ""),  # Wikipedia's footnotes.
    ("の旗", r"^(\S{1,30}?)の旗[ \u3000]*(?=\1)", ""),  # Wikipedia's flags are copied as their captions.
)
_INSIDE_WORDS = "'’-"
_BATCH = 1024


def rows_with_parts(texts: list[str]) -> list[int]:
    """The places of the texts that hold more than a word. Only they pay for being taken apart."""
    rows: list[int] = []
    for first in range(0, len(texts), _BATCH):
        batch = texts[first : first + _BATCH]
        if (letters := "".join(batch)).isalpha():
            continue
        if any(map(letters.__contains__, _INSIDE_WORDS)):
            if _as_letters("\n".join(batch)).replace("\n", "").isalpha():
                continue
            batch = in_bulk(_as_letters, batch)
        odd = rows_without_word(batch, first)
        # An entry past the limit is left as it is, for the lexicon to refuse.
        if not all(batch) or max(map(len, batch)) > MAX_WORD_LENGTH:
            odd = (row for row in odd if 0 < len(texts[row]) <= MAX_WORD_LENGTH)
        rows += odd
    return rows


def rows_without_word(texts: list[str], first: int = 0) -> Iterator[int]:
    # (row for row, text in enumerate(texts, first) if not text.isalpha())
    return compress(count(first), map(not_, map(str.isalpha, texts)))


def _as_letters(lines: str) -> str:
    """With a letter in place of each apostrophe and hyphen, unless one starts a line."""
    for sign in _INSIDE_WORDS:
        if sign in lines and "\n" + sign not in "\n" + lines:
            lines = lines.replace(sign, "a")
    return lines


def without_brackets(text: str) -> str:
    return re.sub(BRACKET, "", text)


def find_outside_brackets(separator: str, text: str) -> Iterator[re.Match[str]]:
    found = re.finditer(f"(?P<separator>{separator})|{BRACKET}", text)
    return (match for match in found if match["separator"] is not None)


def split_outside_brackets(separator: str, text: str) -> list[str]:
    pieces, start = [], 0
    for found in find_outside_brackets(separator, text):
        pieces.append(text[start : found.start()])
        start = found.end()
    return [piece for piece in map(str.strip, [*pieces, text[start:]]) if piece]


def visible(text: str) -> str:
    """What a reader would see: without invisible characters, a terminal's colours and the markup of a page."""
    return _visible_lines(text).strip()


def all_visible(texts: list[str]) -> list[str]:
    # In batches, one entry with markup does not make all the others pay for it.
    batches = (in_bulk(_visible_lines, texts[first : first + _BATCH]) for first in range(0, len(texts), _BATCH))
    return list(map(str.strip, chain.from_iterable(batches)))


def _visible_lines(lines: str) -> str:
    for sign, markup, kept in _MARKUP:
        if sign[-1] in lines and sign in lines:  # Looking for one character is far quicker.
            lines = re.sub(markup, kept, lines, flags=re.MULTILINE)
    if "&" in lines:
        import html

        lines = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]).replace("\n", " "), lines)
    if "\x1b" in lines:
        lines = re.sub(r"\x1b\[[\d;]*m", "", lines)
    return lines if lines.replace("\n", "").isprintable() else re.sub(_INVISIBLE, "", lines)


def without_marker(text: str) -> str:
    marker = re.match(MARKERS, text)
    return text[marker.end() :] if marker else text


def unwrapped(text: str) -> str:
    """Without the pictures, quotation marks and closing punctuation around it."""
    if text[:1].isalpha() and (text[-1] in ")）0123456789" or text[-1].isalpha()):
        return text
    text = re.sub(_AROUND, "", text).strip().rstrip("。、，,；;：:†‡") or text
    while len(text) > 2 and text[0] + text[-1] in _QUOTES:
        text = text[1:-1].strip()
    return text
