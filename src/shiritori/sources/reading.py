"""From located sources to their entries."""

from dataclasses import dataclass
from pathlib import Path

from shiritori.errors import SourceError
from shiritori.lexicon import Entries
from shiritori.messages import Message, Option
from shiritori.progress import OnProgress, Progress
from shiritori.rules import Rules
from shiritori.rules.interpret import language_of
from shiritori.sources.entry.readings import read_romaji
from shiritori.sources.entry.words import take_apart
from shiritori.sources.guard.garbled import check_decoding
from shiritori.sources.guard.language import check_script
from shiritori.sources.guard.leftovers import check_entries
from shiritori.sources.locate import Frame, Located, Upload
from shiritori.sources.options import ReadOptions
from shiritori.sources.raw import RawFile
from shiritori.sources.readers import formats
from shiritori.sources.readers.frame import read_frame
from shiritori.sources.sniff import sniff
from shiritori.sources.tables.table import SourceTable, read_table


@dataclass
class SourceRead:
    """A source's entries, and what the checks on the whole list need to know about it."""

    entries: Entries
    is_dictionary: bool = False
    is_built_in: bool = False
    is_table: bool = False
    is_workbook: bool = False
    marks_proper_nouns: bool = False


def open_file(source: Path | Upload, options: ReadOptions) -> tuple[RawFile, formats.Format]:
    file = RawFile(source)
    return file, formats.BY_NAME[options.format or sniff(file)]


def read_all(located: list[Located], options: ReadOptions, progress: OnProgress) -> list[SourceRead]:
    found = []
    for done, source in enumerate(located):
        progress(Progress(Message("Reading the list"), done, len(located)))
        found.append(read := read_source(source, options))
        if options.weight_column is not None and not read.is_table:
            raise SourceError(
                Message(
                    "{source} is not a table, so it has no column '{column}' of weights. "
                    "A chain can count words, characters or a column.",
                    source=read.entries.source,
                    column=options.weight_column,
                )
            )
    if options.columns and not any(read.is_table for read in found):
        raise SourceError(
            Message(
                "A column was named, but {source} was not read as a table. If it is one, give {csv} or {columns}.",
                source=found[0].entries.source,
                csv=Option("format", "csv"),
                columns=Option("format", "columns"),
            )
        )
    if options.sheet is not None and not any(read.is_workbook for read in found):
        raise SourceError(Message("{option} was given, but no source is a workbook.", option=Option("sheet")))
    return found


def finish(read: SourceRead, rules: Rules, options: ReadOptions) -> None:
    """The steps that need the language."""
    if not options.takes_apart or read.is_built_in:
        return
    if language_of(rules).uses_kana and not read.is_dictionary:
        read_romaji(read.entries)
    check_script(read.entries, rules)
    if not read.is_dictionary:
        check_entries(read.entries, rules, may_have_spaces=options.format == "text")


def read_source(source: Located, options: ReadOptions) -> SourceRead:
    if isinstance(source, str):
        from shiritori.sources.builtin import read_builtin

        entries = read_builtin(source, options.proper_nouns, unfiltered=options.unfiltered)
        read = SourceRead(entries, is_dictionary=True, is_built_in=True, marks_proper_nouns=True)
    elif isinstance(source, Frame):
        read = SourceRead(read_table(read_frame(source.name, source.data), options), is_table=True)
    else:
        read = _read_file(source, options)
    if options.takes_apart and not read.is_dictionary:
        read.entries = take_apart(read.entries)
    if options.encoding is None:
        check_decoding(read.entries, read.is_dictionary, options.language)
    if not options.proper_nouns and not read.marks_proper_nouns:
        read.entries.remarks.append(Message("the list does not mark proper nouns, so none were left out"))
    return read


def _read_file(source: Path | Upload, options: ReadOptions) -> SourceRead:
    file, format = open_file(source, options)
    found = format.read(file, options)
    if isinstance(found, SourceTable):
        read = SourceRead(read_table(found, options), is_table=True, is_workbook=bool(found.sheets))
    else:
        read = SourceRead(found, format.is_dictionary, marks_proper_nouns=format.marks_proper_nouns)
    read.entries.encoding = file.encoding
    return read
