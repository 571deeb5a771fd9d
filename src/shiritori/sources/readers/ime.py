"""User dictionaries of Mozc, Microsoft IME, Gboard and macOS."""

import io
import re
from dataclasses import replace

from shiritori.errors import SourceError
from shiritori.lexicon import Entries
from shiritori.messages import Message
from shiritori.sources.decoding import lines_of
from shiritori.sources.locate import Upload
from shiritori.sources.options import ReadOptions
from shiritori.sources.plausible import is_shortcut
from shiritori.sources.raw import ZIP_ERRORS, RawFile
from shiritori.sources.readers.collect import NOT_A_NOUN, PROPER_NOUN, Collector

NOT_NOUNS = (
    *("動詞", "形容詞", "副詞", "連体詞", "接続詞", "助詞", "五段", "四段", "一段", "二段", "変格", "慣用句", "独立語"),
    *("接頭", "接尾", "助数詞", "冠数詞", "顔文字", "記号", "句読点", "抑制単語"),
)
"""Pieces of the names that Mozc, Microsoft IME and ATOK give to the other parts of speech."""
_NOT_A_NOUN = f"(?!.*名詞).*({'|'.join(NOT_NOUNS)})"
_PROPER = "固有名詞|人名|地名|組織|社名|^姓$|^名$"
_KANA = "[ぁ-ヿ]+"


def _reading(word: str, typed: str, speech: str = "") -> str:
    """What is typed may be a shortcut, such as あま for a word of seven kana. A word in kana reads itself."""
    if re.fullmatch(_KANA, word) or speech == "短縮よみ" or not re.fullmatch(_KANA, typed):
        return ""
    return "" if is_shortcut(word, typed) else typed


def read_ime_text(file: RawFile, options: ReadOptions) -> Entries:
    """Rows of reading, word, and then a part of speech or a locale."""
    found = Collector(file.name)
    for number, line in enumerate(lines_of(file, replace(options, language="ja")), 1):
        if line.startswith(("#", "!")) or not line.strip():
            continue
        if line.startswith('"'):  # A spreadsheet may quote every cell.
            line = re.sub(r'(?<![^\t])"([^\t]*)"(?![^\t])', r"\1", line)
        typed, word, *rest = map(str.strip, f"{line}\t\t".split("\t"))
        speech = rest[1] if re.fullmatch("[a-z]{2}([-_][A-Z]{2})?|", rest[0]) and len(rest) > 1 else rest[0]
        if not word:
            found.report(number, line, Message("is not of the form: reading, tab, word"))
        elif re.match(_NOT_A_NOUN, speech):
            found.leave_out(number, word, NOT_A_NOUN)
        elif not options.proper_nouns and re.search(_PROPER, speech):
            found.leave_out(number, word, PROPER_NOUN)
        else:
            found.keep(number, word, _reading(word, typed, speech))
    return found.entries


def read_gboard(file: RawFile, options: ReadOptions) -> Entries:
    import zipfile

    if not file.start.startswith(b"PK"):
        return read_ime_text(file, options)
    try:
        with zipfile.ZipFile(io.BytesIO(file.document())) as archive:
            file.check_document_size(archive.getinfo("dictionary.txt").file_size)
            data = archive.read("dictionary.txt")
    except (zipfile.BadZipFile, *ZIP_ERRORS) as error:
        raise SourceError(
            Message(
                "{source} is not a Gboard dictionary that can be read: {cause}.", source=file.name, cause=str(error)
            )
        ) from error
    return read_ime_text(RawFile(Upload(file.name, data)), options)


def read_plist(file: RawFile, options: ReadOptions) -> Entries:
    """An entry's line is its place in the array."""
    import plistlib

    data = file.document()
    try:
        items = plistlib.loads(data)
    except Exception as error:  # plistlib lets a dozen kinds of error through from damaged files.
        raise SourceError(
            Message("{source} is not a property list that can be read: {cause}.", source=file.name, cause=str(error))
        ) from error
    if not isinstance(items, list):
        raise SourceError(Message("{source} is not an array of text replacements.", source=file.name))
    found = Collector(file.name)
    for place, item in enumerate(items, 1):
        phrase = item.get("phrase") if isinstance(item, dict) else None
        if isinstance(phrase, str) and (word := " ".join(phrase.split())):
            found.keep(place, word, _reading(word, str(item.get("shortcut", ""))))
        else:
            found.report(place, "", Message("has no phrase"))
    return found.entries
