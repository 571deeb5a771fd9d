"""From the rows of any table (CSV, a workbook, JSON objects, a data frame) to entries."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain, islice
from operator import itemgetter

from shiritori.errors import SourceError
from shiritori.lexicon import Entries, Note
from shiritori.messages import Message, Option, Plural
from shiritori.sources.lazy import Mapped
from shiritori.sources.options import NO_COLUMN, ReadOptions
from shiritori.sources.plausible import is_kana
from shiritori.sources.tables.columns import TableColumns
from shiritori.sources.tables.header import find_header, kind_of
from shiritori.sources.tables.names import plain_name
from shiritori.sources.tables.titles import check_first_word, without_titles

Row = tuple[int, list[str]]
"""A line number and its cells."""

SAMPLE_ROWS = 200
_BATCH = 256
"""So few rows are gone before the garbage collector looks at them."""
_GUARDED_FORMULA = ("'=", "'+", "'-", "'@")
_TOTAL_LABELS = ("total", "grand total", "sum", "合計", "総計", "計", "集計", "합계", "合计", "итого", "ukupno")
_BETWEEN_CELLS = "\0"
"""A kept row is one string, which takes a fraction of the memory of its list of cells."""
_UNWANTED = Message("does not match {option}", option=Option("where"))
_NO_WORD = Message("has no word")


@dataclass
class SourceTable:
    """What a reader of cells hands over. The rows can be gone through once."""

    source: str
    rows: Iterable[Row]
    header: list[str] | None = None
    """Given where the format has one apart from its rows. Empty where it is known to have none."""
    malformed: list[Note] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    usual_word_column: int | None = None
    furigana: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """The readings that a workbook stores with its cells, by line and column."""
    sheets: tuple[str, ...] = ()
    sheet: str | None = None


def survey(table: SourceTable, options: ReadOptions) -> tuple[list[Row], TableColumns, Iterator[Row]]:
    """The titles above the header, the columns, and the rows below it."""
    rows = iter(table.rows)
    first = _stripped(islice(rows, SAMPLE_ROWS))
    titles: list[Row] = []
    header = table.header or None
    if table.header is None and (place := find_header([cells for _, cells in first], options)) is not None:
        titles, header, first = first[:place], first[place][1], first[place + 1 :]
    if not any(any(cells) for _, cells in first):
        first = _stripped(islice((row for row in rows if any(map(str.strip, row[1]))), SAMPLE_ROWS))
    columns = TableColumns(table.source, header, [cells for _, cells in first], options, table.usual_word_column)
    return [row for row in titles if any(row[1])], columns, chain(first, rows)


def _stripped(rows: Iterable[Row]) -> list[Row]:
    return [(line, [cell.strip() for cell in cells]) for line, cells in rows]


def only_a_header(source: str) -> SourceError:
    return SourceError(
        Message(
            "{source} is not a word list: it has a header and no rows. Put one word in each row below it.",
            source=source,
        )
    )


def read_table(table: SourceTable, options: ReadOptions) -> Entries:
    titles, columns, rows = survey(table, options)
    if not columns.sample:
        if columns.header and table.header is None and not table.malformed:
            raise only_a_header(table.source)
        return Entries(table.source, [], [], malformed=table.malformed)
    word = columns.word()
    reading = columns.reading(word)
    entries = _read_body(columns, rows, word, reading)
    entries.malformed += table.malformed
    entries.left_out += [_note(table.source, row, Message("is above the header")) for row in titles]
    entries.remarks += _choices(columns, word, reading, header_was_found=table.header is None) + table.remarks
    if table.furigana and options.reading_column not in NO_COLUMN and options.may_use_kana:
        _add_furigana(entries, [table.furigana.get((line, word), "") for line in entries.lines])
    may_have_title = table.header is None and not columns.header and word == 0 and options.takes_apart
    if may_have_title and all(kind_of(cell) not in ("number", "code") for cell in columns.sample[0][1:] if cell):
        entries = without_titles(entries)
        check_first_word(entries)
    return entries


def _choices(columns: TableColumns, word: int, reading: int | None, header_was_found: bool) -> list[str]:
    if columns.width == 1:
        if not (columns.header and header_was_found):
            return []
        return [Message("took '{name}' for the header, not for a word", name=columns.name(0))]
    if reading is None:
        chosen = Message("words from column {words}", words=columns.label(word))
    else:
        chosen = Message(
            "words from column {words}, readings from column {readings}",
            words=columns.label(word),
            readings=columns.label(reading),
        )
    remarks: list[str] = [chosen if columns.header else Message("{columns}; no header", columns=chosen)]
    if (other := columns.passed_over(word, reading)) is not None:
        remarks.append(
            Message(
                "column {column} does not seem to read the words, so it was not used (see {option})",
                column=columns.label(other),
                option=Option("reading_column"),
            )
        )
    return remarks


def _add_furigana(entries: Entries, furigana: list[str]) -> None:
    given = entries.readings or [""] * len(furigana)
    if used := sum(bool(stored and not reading) for reading, stored in zip(given, furigana, strict=True)):
        entries.readings = [reading or stored for reading, stored in zip(given, furigana, strict=True)]
        entries.remarks.append(
            Plural(
                "took {n:,} reading from the furigana that Excel stored",
                "took {n:,} readings from the furigana that Excel stored",
                used,
            )
        )


def _note(source: str, row: Row, reason: str) -> Note:
    return Note(source, row[0], " ".join(" ".join(row[1]).split()), reason)


def _read_body(columns: TableColumns, rows: Iterator[Row], word: int, reading: int | None) -> Entries:
    source = columns.source
    weight = None if columns.options.weight_column is None else columns.named(columns.options.weight_column)
    others = [number for number in range(columns.width) if number not in (word, reading)]
    lines: list[int] = []
    readings: list[str] = []
    kept: list[str] = []
    entries = Entries(source, [], lines, None if reading is None else readings)
    sieve = _Sieve(columns, word, reading, entries)
    last_kept: Row = (0, [])
    while batch := list(islice(rows, _BATCH)):
        batch, texts = sieve.rows_with_words(batch)
        if not batch:
            continue
        last_kept = batch[-1]
        numbers, cells = zip(*batch, strict=True)
        lines += numbers
        entries.texts += texts
        if reading is not None:
            readings += _column(cells, reading)
        if others or weight is not None:
            kept += map(_BETWEEN_CELLS.join, cells)
    if _is_total(last_kept[1], kept[:-1], entries.left_out):
        entries.left_out.append(_note(source, last_kept, Message("is a row of totals")))
        del entries.texts[-1:], lines[-1:], readings[-1:], kept[-1:]
    if weight is not None:
        from shiritori.sources.tables.weights import read_weights

        entries.weights = read_weights(source, [_cell(weight, row) for row in kept], lines)
    meaning = columns.meaning(word, reading)
    return replace(
        entries,
        meanings=None if meaning is None else Mapped(partial(_cell, meaning), kept),
        other_columns={name: Mapped(partial(_cell, number), kept) for name, number in _titled(columns, others).items()},
    )


class _Sieve:
    """Keeps the rows that hold a wanted word, at the table's full width, and accounts for the others in `entries`."""

    def __init__(self, columns: TableColumns, word: int, reading: int | None, entries: Entries) -> None:
        self.word, self.reading, self.entries = word, reading, entries
        self.header, self.width = columns.header, columns.width
        self.named_width = len(self.header) if self.header and self.header[-1] else self.width
        self.word_name = columns.name(word)
        self.is_wanted = _where(columns)

    def rows_with_words(self, rows: list[Row]) -> tuple[list[Row], list[str]]:
        """The rows and their words. Most batches need no look at each row."""
        cells = list(map(itemgetter(1), rows))
        if not self.is_wanted and set(map(len, cells)) == {self.width} == {self.named_width}:
            texts = _column(cells, self.word)
            if all(texts) and not (self.word_name and self.word_name in texts):
                return rows, texts
        rows = list(filter(self._has_word, rows))
        return rows, _column(map(itemgetter(1), rows), self.word)

    def _has_word(self, row: Row) -> bool:
        line, cells = row
        source, header, left_out = self.entries.source, self.header, self.entries.left_out
        if len(cells) != self.width or self.named_width != self.width:
            if header and any(map(str.strip, cells[self.named_width :])):
                self.entries.malformed.append(_note(source, row, Message("has more cells than the header")))
                return False
            cells += [""] * (self.width - len(cells))
        text = cells[self.word].strip()
        if not text and self.reading is not None and is_kana(cells[self.reading]):
            # A word with no kanji is often written only in the column of kana.
            text = cells[self.word] = cells[self.reading].strip()
        if not text:
            if any(map(str.strip, cells)):
                left_out.append(_note(source, row, _NO_WORD))
        elif text == self.word_name and self.width > 1 and cells[: self.named_width] == header:
            left_out.append(_note(source, row, Message("repeats the header")))
        elif self.is_wanted and not self.is_wanted(cells):
            left_out.append(Note(source, line, text, _UNWANTED))
        else:
            return True
        return False


def _column(rows: Iterable[list[str]], number: int) -> list[str]:
    cells = list(map(str.strip, map(itemgetter(number), rows)))
    return list(map(as_meant, cells)) if any(map("".join(cells).__contains__, "\n\t'")) else cells


def _titled(columns: TableColumns, numbers: list[int]) -> dict[str, int]:
    """A distinct name for each column that has a name or a value."""
    titled: dict[str, int] = {}
    for number in numbers:
        name = columns.name(number)
        if name or any(number < len(cells) and cells[number] for cells in columns.sample):
            titled[name if name and name not in titled else f"{name or 'column'} {number + 1}"] = number
    return titled


def _cell(number: int, row: str) -> str:
    return as_meant(row.split(_BETWEEN_CELLS)[number].strip())


def as_meant(cell: str) -> str:
    """A cell may wrap onto a second line, and an apostrophe keeps a spreadsheet from seeing a formula."""
    text = " ".join(cell.split()) if "\n" in cell or "\t" in cell else cell
    return text[1:] if text.startswith(_GUARDED_FORMULA) else text


def _where(columns: TableColumns) -> Callable[[list[str]], bool] | None:
    """A row must match in every column that is named, and may match any of the values given for it."""
    allowed: dict[int, set[str | float]] = {}
    for column, value in columns.options.where:
        allowed.setdefault(columns.named(column), set()).add(_comparable(value))
    comparable = cache(_comparable)
    return (lambda cells: all(comparable(cells[n]) in values for n, values in allowed.items())) if allowed else None


def _comparable(value: str) -> str | float:
    """A spreadsheet may save 0 as 0.0, and 01 as 1."""
    plain = unicodedata.normalize("NFKC", value).strip()
    return float(plain) if re.fullmatch(r"[-+]?[0-9]{1,15}(\.[0-9]+)?", plain) else plain_name(value)


def _is_total(cells: list[str], above: list[str], left_out: list[Note]) -> bool:
    """A label such as Total, and then only numbers, one of them the sum of its column. Otherwise it is a word."""

    def value_of(cell: str) -> str | float:
        return _comparable(cell.replace(",", ""))

    filled = {number: value_of(cell) for number, cell in enumerate(cells) if cell.strip()}
    label, *numbers = filled or [0]
    if str(filled.get(label)).rstrip(":") not in _TOTAL_LABELS:
        return False
    totals = {number: total for number in numbers if isinstance(total := filled[number], float)}
    if len(totals) < len(numbers):
        return False
    for number, total in totals.items():
        values = (value_of(_cell(number, row)) for row in above)
        added = sum(value for value in values if isinstance(value, float))
        # The total also counts the rows that were left out.
        if math.isclose(total, added, rel_tol=0.01) or (left_out and total > added):
            return True
    return False
