"""Anki's text export: lines such as `#separator:tab` and `#tags column:3`, and then a note a row."""

import re
from itertools import chain

from shiritori.lexicon import Note
from shiritori.sources.decoding import lines_of
from shiritori.sources.options import ReadOptions
from shiritori.sources.raw import RawFile
from shiritori.sources.readers.delimited import delimited_rows
from shiritori.sources.tables.table import SourceTable

_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_OWN_COLUMNS = ("guid", "notetype", "deck", "tags")


def read_anki(file: RawFile, options: ReadOptions) -> SourceTable:
    """A note's first field is its word, and the next one that is not the reading is its meaning."""
    lines = lines_of(file, options)
    settings: dict[str, str] = {}
    start: list[str] = []
    padding = ""
    for line in lines:
        if not line.startswith("#"):
            start.append(line)
            break
        key, _, value = line[1:].partition(":")
        settings[key.strip().lower()] = value[:1] + value[1:].rstrip(",;\t")
        if line[-1] in ",;\t" and len(value) > 1:  # A spreadsheet saved the file again, with its own separator.
            padding = line[-1]
        start.append("")  # So that the rows keep their line numbers.
    named = padding or settings.get("separator", "tab")
    separator = _SEPARATORS.get(named.strip().lower()) or named[:1].strip('"\r\n') or "\t"
    own = {
        int(n) - 1: name
        for name in _OWN_COLUMNS
        if re.fullmatch("[1-9][0-9]?", n := settings.get(f"{name} column", "").strip())
    }
    malformed: list[Note] = []
    is_html = settings.get("html", "true").strip().lower() != "false"
    rows = [
        (line, [_text(cell, is_html) for cell in cells])
        for line, cells in delimited_rows(file.name, chain(start, lines), separator, malformed)
    ]
    header = settings["columns"].split(separator) if "columns" in settings else []
    if own:
        header += [""] * (max([max(own) + 1, *(len(cells) for _, cells in rows)]) - len(header))
        header = [own.get(number, name) for number, name in enumerate(header)]
    first_field = next(number for number in range(len(own) + 1) if number not in own)
    has_it = any(first_field < len(cells) for _, cells in rows)
    return SourceTable(file.name, rows, header, malformed, usual_word_column=first_field if has_it else None)


def _text(field: str, is_html: bool) -> str:
    field = re.sub(r"\[sound:[^\]]*\]", "", field)
    field = re.sub(r"\{\{c\d+::(.*?)(?:::.*?)?\}\}", r"\1", field)
    if is_html:
        field = re.sub(r"<rp>.*?</rp>", "", field).replace("<rt>", "[").replace("</rt>", "]")
        import html

        field = html.unescape(re.sub("<[^<>]*>", "", re.sub(r"<(?:br|/?div|/?p|/?li)\b[^<>]*>", " ", field)))
    # Anki's furigana has a space before the kanji that it reads, as in 食[た]べ 物[もの].
    return re.sub(r" (?=[^\x00-\x7f]+\[[ぁ-ヿ]+\])", "", " ".join(field.split()))
