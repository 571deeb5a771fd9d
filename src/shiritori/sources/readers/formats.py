"""The reader of each format."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from shiritori.lexicon import Entries
from shiritori.sources.options import ReadOptions
from shiritori.sources.raw import RawFile
from shiritori.sources.tables.table import SourceTable

Reader = Callable[[RawFile, ReadOptions], Entries | SourceTable]


class Format(NamedTuple):
    reader: str
    """A module of this package and its function. Only the one that a file needs is imported."""
    is_dictionary: bool = False
    """A program wrote it, and its reader knows each field, so there is nothing to take apart or to ask."""
    marks_proper_nouns: bool = False

    @property
    def read(self) -> Reader:
        module, function = self.reader.split(".")
        reader: Reader = getattr(import_module(f"{__package__}.{module}"), function)
        return reader


BY_NAME = {
    "text": Format("text.read_text"),
    "words": Format("text.read_words"),
    "columns": Format("text.read_columns"),
    "csv": Format("delimited.read_csv"),
    "tsv": Format("delimited.read_tsv"),
    "xlsx": Format("workbook.read_workbook"),
    "json": Format("json_list.read_json"),
    "anki": Format("anki.read_anki"),
    "hunspell": Format("hunspell.read_hunspell", is_dictionary=True),
    "ipadic": Format("mecab.read_ipadic", is_dictionary=True, marks_proper_nouns=True),
    "neologd": Format("mecab.read_ipadic", is_dictionary=True, marks_proper_nouns=True),
    "sudachi": Format("mecab.read_sudachi", is_dictionary=True, marks_proper_nouns=True),
    "unidic": Format("mecab.read_unidic", is_dictionary=True, marks_proper_nouns=True),
    "skk": Format("skk.read_skk", is_dictionary=True),
    "edict": Format("edict.read_edict", is_dictionary=True),
    "enamdict": Format("edict.read_enamdict", is_dictionary=True, marks_proper_nouns=True),
    "jmdict": Format("jmdict.read_jmdict", is_dictionary=True),
    "mozc": Format("ime.read_ime_text", is_dictionary=True, marks_proper_nouns=True),
    "msime": Format("ime.read_ime_text", is_dictionary=True, marks_proper_nouns=True),
    "gboard": Format("ime.read_gboard", is_dictionary=True, marks_proper_nouns=True),
    "plist": Format("ime.read_plist", is_dictionary=True),
}
