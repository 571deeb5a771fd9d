"""CSV and TSV, with whichever separator the file uses."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, islice, repeat
from operator import add

from shiritori.errors import SourceError
from shiritori.lexicon import Entries, Note
from shiritori.messages import Message
from shiritori.sources.decoding import lines_of
from shiritori.sources.options import ReadOptions
from shiritori.sources.parts.marks import without_brackets
from shiritori.sources.parts.style import have_glosses
from shiritori.sources.raw import RawFile
from shiritori.sources.readers.text import words_of_lines
from shiritori.sources.tables.names import is_known, plain_name
from shiritori.sources.tables.table import Row, SourceTable

_SEPARATORS = "\t,;|，"
TABLE_RULE = r"(?=[^|+]*[|+])(?=.*--)[-=:|+ ]+"
"""The line under the header of a table in Markdown, or around one that a database prints."""


def read_tsv(file: RawFile, options: ReadOptions) -> Entries | SourceTable:
    return read_csv(file, options, "\t")


def read_csv(file: RawFile, options: ReadOptions, separators: str = _SEPARATORS) -> Entries | SourceTable:
    lines = lines_of(file, options)
    sample = list(islice(lines, 200))
    if sum(map(bool, sample)) == 1 and len(sample) < 200 and not options.columns and '"' not in "".join(sample):
        return words_of_lines(file, [line.strip() for line in sample], options)
    may_be_text = options.format is None and options.takes_apart and file.suffix not in (".csv", ".tsv")
    if may_be_text and ("".join(sample[:1]).startswith("[LINE]") or have_glosses(sample)):
        return words_of_lines(file, [line.strip() for line in chain(sample, lines)], options)
    if sample and len(sample[0]) == 5 and sample[0].lower().startswith("sep="):  # Excel's own hint.
        separators, sample[0] = sample[0][4], ""
    # A separator inside brackets belongs to a note, as in: Springfield (Illinois, USA).
    outside = [without_brackets(line) for line in sample]
    separator = max(separators, key=lambda separator: _evenness(outside, separator))
    if "|" in separators and any(re.fullmatch(TABLE_RULE, line) for line in sample):
        separator = "|"
    elif not _evenness(outside, separator) and len(separators) > 1:
        # One column, in which a comma may be part of a word.
        separator = "\t"
    lines = chain(_with_header_joined(sample) if separator == "\t" else sample, lines)
    if separator == "|":
        lines = ("" if re.fullmatch(TABLE_RULE, line) else line for line in lines)
    malformed: list[Note] = []
    return SourceTable(file.name, delimited_rows(file.name, lines, separator, malformed), malformed=malformed)


def _with_header_joined(lines: list[str]) -> list[str]:
    """A header that wraps on a page, as 標高 above (m), is copied as several lines that add up to a row."""
    tabs = [line.count("\t") for line in lines]
    usual = max(set(tabs), key=tabs.count, default=0)
    end = next((place for place, total in enumerate(accumulate(tabs), 1) if total >= usual), 0)
    if end < 2 or sum(tabs[:end]) != usual or not (tabs[0] and tabs[end - 1]) or '"' in "".join(lines[:end]):
        return lines
    header = " ".join(lines[:end])
    is_header = any(is_known(plain_name(name)) for name in header.split("\t"))
    return [header, *[""] * (end - 1), *lines[end:]] if is_header else lines


def _evenness(lines: list[str], separator: str) -> int:
    """How many lines this separator splits into the same number of cells, if it splits a fair share."""
    try:
        rows = [row for row in csv.reader(lines, delimiter=separator, skipinitialspace=True) if row]
    except csv.Error:
        return 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths or (widths.total() * 2 < len(rows) and len(rows[0]) == 1 and separator not in ",\t"):
        return 0
    return max(widths.values())


def delimited_rows(source: str, lines: Iterable[str], separator: str, malformed: list[Note]) -> Iterator[Row]:
    """A row that is not valid CSV is added to `malformed` when it is reached."""
    reader = csv.reader(map(add, lines, repeat("\n")), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    while True:
        try:
            for cells in reader:
                yield number, cells
                number = reader.line_num + 1
            return
        except csv.Error as error:
            if reader.line_num > number:
                raise SourceError(
                    Message("{source}, line {line}: a quotation mark is never closed.", source=source, line=number)
                ) from error
            malformed.append(Note(source, number, "", Message("is not valid CSV ({cause})", cause=str(error))))
            number = reader.line_num + 1
