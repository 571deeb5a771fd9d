"""From a file's bytes to its lines."""

import codecs
import io
from collections.abc import Iterator
from itertools import chain, dropwhile, islice

from shiritori.errors import SourceError
from shiritori.messages import Message, Option
from shiritori.sources.options import ReadOptions
from shiritori.sources.raw import BLOCK, RawFile

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
LEGACY_ENCODINGS = {
    "ja": ["cp932", "euc_jis_2004", "iso2022_jp_2"],
    "ko": ["cp949"],
    "zh": ["gb18030"],
    "ru": ["cp1251"],
    "en": ["cp1252"],
    "hr": ["cp1250"],
    "tr": ["cp1254"],
    "vi": ["cp1258"],
}
_OF_ANY_LANGUAGE = [*LEGACY_ENCODINGS["ja"], "cp949", "gb18030", "cp1251", "cp1252", "cp1250", "cp1254"]
_WITHOUT_SEPARATORS = bytes.maketrans(b'\n\t ,;"', b"\r" * 6)
"""Among these, chardet takes Shift JIS that is all kana for Cyrillic. Carriage returns sway it less.

ISO-2022-JP, which is all ASCII, needs them for its letters.
"""


def lines_of(file: RawFile, options: ReadOptions) -> Iterator[str]:
    return chain.from_iterable(piece.split("\n") for piece in pieces_of(file, options))


def pieces_of(file: RawFile, options: ReadOptions, usual_encoding: str | None = None) -> Iterator[str]:
    """The text in pieces of whole lines. Lines are separated by a line feed, and none follows a piece's last.

    `usual_encoding` is the format's own, for a file that has too few kinds of letter to tell by.
    """
    unfinished: list[str] = []
    for text in _decoded(file, options.encoding or _detect_encoding(file, options.language, usual_encoding)):
        if "\0" in text:
            raise _binary(file)
        # Joined files have a byte order mark at the start of each part.
        lines, newline, rest = text.replace("\ufeff", "").rpartition("\n")
        if newline:
            yield "".join([*unfinished, lines])
            unfinished.clear()
        unfinished.append(rest)
    if any(unfinished):
        yield "".join(unfinished)


def _decoded(file: RawFile, encoding: str) -> Iterator[str]:
    try:
        "text".encode(encoding)  # Refuses the codecs that are not for text, such as hex.
    except (LookupError, ValueError) as error:
        raise SourceError(Message("'{name}' is not an encoding. Try utf-8, cp932 or euc_jp.", name=encoding)) from error
    try:
        file.encoding = None if codecs.lookup(encoding).name.startswith("utf-8") else encoding
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
        yield from map(decoder.decode, file.blocks())
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        raise SourceError(
            Message(
                "{source} is not valid {encoding}. Name its encoding with {option}, or check {rules}.",
                source=file.name,
                encoding=encoding,
                option=Option("encoding"),
                rules=Option("rules"),
            )
        ) from error


def _detect_encoding(file: RawFile, language: str | None, usual_encoding: str | None) -> str:
    import chardet

    legacy = LEGACY_ENCODINGS.get(language or "", _OF_ANY_LANGUAGE)
    # ASCII is the same in all of these encodings, so the sample starts where the file first holds something else.
    # UTF-16 shows itself by its zeros, and ISO-2022-JP by its escapes.
    telling = dropwhile(lambda block: block.isascii() and b"\0" not in block and b"\x1b$" not in block, file.blocks())
    sample = b"".join(islice(telling, 3))
    encoding = chardet.detect(
        sample if sample.isascii() else sample.translate(_WITHOUT_SEPARATORS),
        max_bytes=2 * BLOCK,
        include_encodings=_UNICODE + legacy,
        no_match_encoding=usual_encoding or legacy[0],
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise _binary(file)
    return encoding


def _binary(file: RawFile) -> SourceError:
    return SourceError(
        Message(
            "{source} is binary, not a word list. Bring a text file with one word a line, a CSV file or an .xlsx "
            "workbook. If it is text, give {option}.",
            source=file.name,
            option=Option("encoding"),
        )
    )
