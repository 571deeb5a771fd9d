"""Leaving only the word in each entry of a list."""

import re
from itertools import compress, count, filterfalse
from operator import ne

from shiritori.lexicon import Entries, Note
from shiritori.messages import Option, Plural
from shiritori.sources.entry.asides import use_asides
from shiritori.sources.entry.readings import readings_in, split_readings
from shiritori.sources.lazy import put, spread, starts, taken, with_rows
from shiritori.sources.parts.headings import HEADING, KANA_ROWS, headings_by_look, headings_by_markers
from shiritori.sources.parts.marks import all_visible, rows_with_parts, rows_without_word, unwrapped, visible
from shiritori.sources.parts.split import parts_of, without_markers
from shiritori.sources.parts.style import Style
from shiritori.sources.plausible import is_japanese

_SAMPLE = 200


def take_apart(entries: Entries) -> Entries:
    """Entries with only words as their texts. Alternative readings become rows of their own."""
    headings = _split_texts(entries)
    alternatives = split_readings(entries)
    if not headings and not alternatives:
        return entries
    rows = list(filterfalse(headings.__contains__, range(len(entries.texts))))
    if alternatives:
        rows = [row for row in rows for _ in alternatives.get(row, "1")]
    entries = with_rows(entries, rows)
    if alternatives:
        assert entries.readings is not None
        unused = {row: iter(readings) for row, readings in alternatives.items()}
        entries.readings = [
            next(unused[r]) if r in unused else old for r, old in zip(rows, entries.readings, strict=True)
        ]
        entries.remarks.append(
            Plural(
                "{n:,} word has several readings, which count as different words unless you give {option}",
                "{n:,} words have several readings, which count as different words unless you give {option}",
                len(alternatives),
                option=Option("repeats", "word"),
            )
        )
    return entries


def _split_texts(entries: Entries) -> set[int]:
    """Leave only the word in each text, and return the rows that hold none."""
    texts, given = entries.texts, entries.readings
    rows, kana_rows = rows_with_parts(texts), [] if given and all(given) else _kana_rows(texts)
    if not rows and not kana_rows:
        return set()
    written = texts.copy()
    style = Style.of(spread(texts, _SAMPLE))
    if not style.before:  # Phrases then have no marker either, and a Vietnamese list is all phrases.
        rows = _without_phrases(texts, rows, style)
    rows, headings = _take_markers_off(entries, written, rows, style)
    headings.update(kana_rows)
    if given:
        headings = {row for row in headings if not readings_in(written[row], given[row])}
        # The chain links on the reading, so the bracket of 大塚(東京) may go on telling two stations apart.
        put(texts, rows, [unwrapped(texts[row]) or written[row] for row in rows])
        rows = [row for row in rows if not given[row]]
    for row in sorted(headings):
        texts[row] = written[row]
        entries.left_out.append(Note(entries.source, entries.lines[row], written[row], HEADING))
    if headings:
        rows = list(filterfalse(headings.__contains__, rows))
    if rows := _without_phrases(texts, rows, style):
        parts = parts_of(taken(texts, rows), style)
        put(texts, rows, parts.words)
        use_asides(entries, rows, parts)
    _remark_on_changes(entries, written)
    return headings


def _kana_rows(texts: list[str]) -> list[int]:
    joined = "".join(texts)
    if "行" not in joined or not re.search("行(?<=[あ-ワ]行)(?![(（][ぁ-ゖ])", joined):  # Not one with its reading.
        return []
    return list(compress(count(), map(KANA_ROWS.__contains__, texts)))


def _take_markers_off(
    entries: Entries, written: list[str], rows: list[int], style: Style
) -> tuple[list[int], set[int]]:
    """Return the rows that still hold more than a word, and the headings."""
    texts = entries.texts
    sample = starts(spread(texts, _SAMPLE))
    seen = all_visible(taken(texts, rows))
    bare = without_markers(seen, style)
    put(texts, rows, bare)
    marked = list(compress(rows, map(ne, seen, bare)))
    odd = list(rows_without_word(bare))
    rows = taken(rows, odd)
    headings = set(taken(rows, headings_by_look(taken(seen, odd), style, sample)))
    if 2 < len(marked) < len(texts) <= 2 * len(marked) + len(headings):
        headings.update(headings_by_markers(written, entries.lines, marked))
    return rows, headings


def _without_phrases(texts: list[str], rows: list[int], style: Style) -> list[int]:
    """A phrase such as `ice cream` has no parts. In Japanese, a reading may follow the space."""
    joined = "".join(taken(texts, rows))
    if style.after or " " not in joined or is_japanese(joined):
        return rows
    return [row for row in rows if not (text := texts[row]).replace(" ", "").isalpha() or text.strip() != text]


def _remark_on_changes(entries: Entries, written: list[str]) -> None:
    if changed := list(compress(written, map(ne, written, entries.texts))):
        entries.remarks.append(
            Plural(
                "took the word out of {n:,} entry, '{written}' ({option} keeps it whole)",
                "took the word out of {n:,} entries such as '{written}' ({option} keeps them whole)",
                len(changed),
                written=visible(changed[0])[:60],
                option=Option("as_written", True),
            )
        )
