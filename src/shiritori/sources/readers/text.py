"""Plain text: one word a line, several words a line, or columns with spaces between them."""

import re
from itertools import pairwise

from shiritori.errors import LimitError
from shiritori.lexicon import Entries, Note
from shiritori.limits import MAX_ROWS
from shiritori.messages import Message, Option
from shiritori.sources.decoding import pieces_of
from shiritori.sources.lazy import share_matching, starts, with_rows
from shiritori.sources.options import ReadOptions
from shiritori.sources.parts.headings import HEADING
from shiritori.sources.parts.marks import ARROW, MARKER, split_outside_brackets, without_brackets, without_marker
from shiritori.sources.parts.style import Style, most_have
from shiritori.sources.plausible import IDEOGRAPH, has_ideograph, is_kana, known_readings, share, sounds_like
from shiritori.sources.raw import RawFile
from shiritori.sources.tables.names import READINGS, are_column_names
from shiritori.sources.tables.table import SourceTable, only_a_header
from shiritori.sources.tables.titles import check_first_word, without_titles

_COMMA_OR_ARROW = f"[、，]|{ARROW}"
_PUNCTUATION = f"[,、，;；\t]|{ARROW}"
_RUNNING_TEXT = r"\S(?: [a-zа-яё]+,?){2}\W?(?:$| [a-zа-яё])|.{6}。$"
"""Several words in small letters, which a title would not have, or a Japanese sentence."""
_LABEL = r"[^\s,、，:：]{1,20}(?:：|:\s)"
_NEXT_NUMBER = r"\s(?:[②-⑳]|\d+[.)．）]\s*[^\d\s])"
"""A worksheet may have several numbered words in a line."""
_BEFORE_RUBY = f"(?<={IDEOGRAPH})(?=[ぁ-ゖー]+$)"
_SPACE = r"\s(?![\s(（\[［<＜【])"
"""Not the one before a bracket, which belongs to the word before it."""


def _stripped_lines(file: RawFile, options: ReadOptions) -> list[str]:
    lines: list[str] = []
    for piece in pieces_of(file, options):
        lines += map(str.strip, piece.split("\n"))
    return lines


def _filled(source: str, lines: list[str]) -> Entries:
    if all(lines):
        return Entries(source, lines, range(1, len(lines) + 1))
    return Entries(source, list(filter(None, lines)), [number for number, line in enumerate(lines, 1) if line])


def read_text(file: RawFile, options: ReadOptions) -> Entries | SourceTable:
    found = words_of_lines(file, _stripped_lines(file, options), options)
    if isinstance(found, Entries) and options.takes_apart and options.format is None:
        check_first_word(found)
    return found


def read_words(file: RawFile, options: ReadOptions) -> Entries:
    """Any number of words a line."""
    entries = _filled(file.name, _stripped_lines(file, options))
    sample = [without_brackets(without_marker(line)) for line in starts(entries.texts[:100])]
    for separator in (_PUNCTUATION, "[/／|｜]", "[・･]"):
        if most_have(separator, sample):
            return _split(entries, separator, options)
    return _split(entries, f"{_PUNCTUATION}|{_SPACE}", options)


def read_columns(file: RawFile, options: ReadOptions) -> SourceTable:
    """A table with spaces, or a sign such as / or :, between its cells. Wide gaps let a cell hold single spaces."""
    entries = _filled(file.name, _stripped_lines(file, options))
    sample = starts(entries.texts[:100])
    separators = (r"\t|\s{2,}", "[|｜]", "[/／]", "[:：]", "[=＝]", "[,、，;]", r"\s[-–—]\s", ARROW)
    separator = next((pattern for pattern in separators if most_have(pattern, sample)), _SPACE)
    return _table(entries, separator)


def _table(entries: Entries, separator: str) -> SourceTable:
    cells = (split_outside_brackets(separator, without_marker(line)) for line in entries.texts)
    return SourceTable(entries.source, zip(entries.lines, cells, strict=True))


def words_of_lines(file: RawFile, lines: list[str], options: ReadOptions) -> Entries | SourceTable:
    if options.takes_apart and (entries := _messages(file.name, lines)):
        return entries
    entries = _filled(file.name, lines)
    if options.takes_apart:
        entries = without_titles(_without_labelled_notes(entries))
    sample = [
        line if line.isalpha() else without_brackets(without_marker(line)) for line in starts(entries.texts[:100])
    ]
    if len(sample) == 1:
        if options.takes_apart and (array := re.fullmatch(r"\[(['\"].*['\"]),?\]", entries.texts[0])):  # Python's.
            entries.texts[0] = array[1]
        line = without_brackets(without_marker(entries.texts[0]))
        separators = (_PUNCTUATION, r"\s[-–—/|]\s", r"\s\d+[.)]\s", _SPACE, "[/／|｜]")
        # A dot also joins the two or three parts of a foreign name.
        dot = "[・･]" if re.search("[ぁ-ゖ]|(?:[・･][^・･]+){3}", line) else _SPACE
        _split(entries, next((pattern for pattern in separators if re.search(pattern, line)), dot), options)
        if are_column_names(entries.texts[:100]) and (len(entries.texts) > 1 or file.suffix in (".csv", ".tsv")):
            raise only_a_header(file.name)
    elif most_have(f"(?:{_COMMA_OR_ARROW}).", sample) and _are_readings(
        [re.split(_COMMA_OR_ARROW, line) for line in sample]
    ):
        return _table(entries, _COMMA_OR_ARROW)
    elif options.takes_apart and (word := _alternate_with_readings(entries.texts)) is not None:
        entries.readings, entries.lines = entries.texts[1 - word :: 2], entries.lines[word::2]
        entries.texts = entries.texts[word::2]
        entries.remarks.append(Message("took every second line for the reading of the word next to it"))
    elif options.takes_apart and _alternate_with_meanings(entries.texts):
        entries.texts, entries.meanings, entries.lines = entries.texts[::2], entries.texts[1::2], entries.lines[::2]
        entries.remarks.append(Message("took every second line for the meaning of the word above it"))
    elif most_have(f"(?:、|{ARROW}).", sample) and not _have_asides(sample) and not _are_pairs(sample):
        _split(entries, f"、|{ARROW}", options)
    elif options.takes_apart and most_have(_NEXT_NUMBER, sample):
        _split(entries, "\t", options)
    elif options.takes_apart and _run_into_readings(sample):
        entries.texts = [re.sub(_BEFORE_RUBY, "\t", line) for line in entries.texts]
    elif "\t" in "".join(entries.texts):
        _take_readings(entries, options)
    return entries


def _messages(source: str, lines: list[str]) -> Entries | None:
    """What was said, if the lines are the log of a chat."""
    if ":" not in "".join(lines[:10]):
        return None
    from shiritori.sources.readers.chat import said_on_each

    if (said := said_on_each(lines)) is None:
        return None
    entries = _filled(source, said)
    entries.remarks.append(Message("took each message of the chat for a word"))
    return entries


def _without_labelled_notes(entries: Entries) -> Entries:
    """Lines such as `Example: ...` or `読み方：...`, where the same label follows each word, belong to that word."""
    texts = entries.texts
    if len(texts) < 4 or texts[1].isalpha():
        return entries
    labels = [label[0] if (label := re.match(_LABEL, line)) else "" for line in texts[:100]]
    after_words = [after for before, after in pairwise(labels) if not before]
    if labels[0] or not labels[1] or len(after_words) < 2 or set(after_words) != {labels[1]}:
        return entries
    known = tuple(filter(None, set(labels)))
    words: list[int] = []
    for row, line in enumerate(texts):
        if not line.startswith(known):
            words.append(row)
        elif (note := re.split("[:：]", line, maxsplit=1))[0].lower() in READINGS:
            texts[words[-1]] += f"（{note[1].strip()}）"
        else:
            entries.left_out.append(Note(entries.source, entries.lines[row], line, HEADING))
    return with_rows(entries, words)


def _alternate_with_readings(lines: list[str]) -> int | None:
    """Which line of each two holds the word. A page has each cell on a line, and a PDF the furigana above its word."""
    for word in (0, 1) if len(lines) >= 6 and len(lines) % 2 == 0 else ():
        words, readings = starts(lines[word:80:2]), starts(lines[1 - word : 80 : 2])
        if all(map(is_kana, readings)) and not is_kana("".join(words)):
            spelt = [pair for pair in zip(words, readings, strict=True) if has_ideograph(pair[0])]
            if len(spelt) * 2 > len(words) and share(sounds_like, spelt) >= 0.7:
                return word
    return None


def _alternate_with_meanings(lines: list[str]) -> bool:
    """A set of cards or a glossary has a word or two, and then a line of running text."""
    if len(lines) < 6 or len(lines) % 2 or lines[1].isalpha():
        return False
    words, meanings = starts(lines[:80:2]), starts(lines[1:80:2])
    return not share_matching(r"\s\S+\s", words) and share_matching(_RUNNING_TEXT, meanings) >= 0.8


def _run_into_readings(lines: list[str]) -> bool:
    """A page's furigana is copied with nothing before it, as in 学校がっこう."""
    if sum(line >= "一" and "ぁ" <= line[-1] <= "ゖ" for line in lines) * 2 <= len(lines):
        return False
    pairs = [(halves[0], halves[1]) for line in lines if len(halves := re.split(_BEFORE_RUBY, line)) == 2]
    return len(pairs) * 2 > len(lines) and share(lambda word, kana: kana in known_readings(word), pairs) >= 0.6


def _are_pairs(lines: list[str]) -> bool:
    """Just two on every line may be a word and its topic, as in `apple -> fruit`. The guard asks about those."""
    return len(lines) > 2 and all(len(re.findall(f"(?:、|{ARROW}).", line)) == 1 for line in lines)


def _are_readings(rows: list[list[str]]) -> bool:
    return share(sounds_like, [(row[0], row[1] if len(row) == 2 else "") for row in rows]) >= 0.5


def _have_asides(lines: list[str]) -> bool:
    """In `家 うち、いえ` and in `家 - 住む所、建物`, the comma stands between readings or meanings."""
    firsts = [line.split("、")[0] for line in lines]
    has_labels = most_have("[:：]", firsts)  # As in 動物：いぬ、ねこ.
    return _are_readings([first.split() or [""] for first in firsts]) or (
        bool(Style.of(firsts).after) and not has_labels
    )


def _split(entries: Entries, separator: str, options: ReadOptions) -> Entries:
    texts: list[str] = []
    numbers: list[int] = []
    for number, line in zip(entries.lines, entries.texts, strict=True):
        if len(texts) + sum(map(line.count, ",、，;\t ")) > MAX_ROWS:
            raise LimitError(
                Message("{source} is past the limit of {limit:,} entries.", source=entries.source, limit=MAX_ROWS)
            )
        if not options.takes_apart:
            words = list(filter(None, map(str.strip, re.split(separator, line))))
        elif line.startswith(("# ", "//", "※")):
            words = [line]
        else:
            rest = without_marker(line)
            if rest != line:  # As in 1. cat 2. red panda.
                rest = re.sub(rf"(?<=[\s、，]){MARKER}", "\t", rest)
            # A row may start with a label, as in 動物：いぬ、ねこ. With its colon it is later left out as a heading.
            label = re.match(_LABEL, rest)
            words = [label[0].strip()] if label else []
            words += split_outside_brackets(f"\t|{separator}", rest[label.end() if label else 0 :])
        texts += words
        numbers += [number] * len(words)
    entries.texts, entries.lines = texts, numbers
    return entries


def _take_readings(entries: Entries, options: ReadOptions) -> None:
    """A tab is never part of a word. In a list of words, it comes before the odd word's reading or note."""
    rows = [(number, line.split("\t")) for number, line in zip(entries.lines, entries.texts, strict=True)]
    reason = Message("has several tabs; if the file is a table, give {option}", option=Option("format", "tsv"))
    entries.malformed = [Note(entries.source, n, " ".join(cells), reason) for n, cells in rows if len(cells) > 2]
    rows = [(number, cells) for number, cells in rows if len(cells) <= 2]
    entries.lines = [number for number, _ in rows]
    if options.takes_apart:
        entries.texts = ["\t".join(cells) for _, cells in rows]
        return
    entries.texts = [cells[0].strip() for _, cells in rows]
    entries.readings = ["".join(cells[1:]).strip() for _, cells in rows]
    entries.remarks.append(Message("took what follows a tab as the word's reading"))
