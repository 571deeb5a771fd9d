"""The log of a chat in which a game was played, as LINE, WhatsApp, KakaoTalk, Discord or IRC saves or copies it."""

import re

_TIME = r"(?:(?:午[前後]|오[전후]|[上下]午) ?)?\d{1,2}:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?"
_DATE = r"\d{1,4}(?:[-/.]|[年년] ?|\. )\d{1,2}(?:[-/.]|[月월] ?|\. )\d{1,4}[.日일]?"
_WHEN = rf"(?:{_DATE},? )?{_TIME}"
_AMONG_SPACES = rf"{_WHEN} (?P<speaker>\S+) "
_BEFORE_MESSAGE = (
    rf"{_WHEN}\t(?P<speaker>[^\t]+)\t",  # LINE on a phone.
    rf"\[?{_WHEN}\]?(?: -|,)? (?P<speaker><[^<>]+>|[^:：]{{1,40}}[:：]) ",  # WhatsApp and IRC.
    rf"\[(?P<speaker>[^][]+)\] \[{_WHEN}\] ",  # KakaoTalk.
    _AMONG_SPACES,  # LINE on a computer.
    rf"(?P<speaker>\S.{{0,40}}?)(?: — (?:\w+ (?:at )?)?|\s+\[?){_WHEN}\]?$",  # Discord, with the message below.
)
_DAY = rf"[- ]*(?:\w+, )?{_DATE}(?: ?[(（]?\w{{1,9}}[)）]?)?[- ]*$"
_NOTICE = rf"{_DAY}|\[?{_WHEN}"
"""A time with no speaker is the service's own notice."""
_ATTACHMENT = r"\[\w+\]|<[\w ]+>|スタンプ|画像|이모티콘|(?:sticker|image) omitted"


def messages_in(lines: list[str]) -> list[str] | None:
    """What was said, without when and by whom. None if the lines are no log of a chat."""
    said = said_on_each(lines, may_be_a_list=False)
    return said and list(filter(None, said))


def said_on_each(lines: list[str], may_be_a_list: bool = True) -> list[str] | None:
    """As `messages_in`, with "" for each line that holds no message."""
    for layout in map(re.compile, _BEFORE_MESSAGE):
        found = [layout.match(line[:200]) for line in lines[:200] if line]
        speakers = [match["speaker"] for match in found if match]
        # A name could be a word, as in a list of songs and their lengths, unless it comes back.
        is_doubtful = may_be_a_list or layout.pattern == _AMONG_SPACES
        most_names = 0.6 * len(speakers) if may_be_a_list else len(speakers) - 1
        if len(speakers) >= max(2, 0.4 * len(found)) and not (is_doubtful and len(set(speakers)) > most_names):
            break
    else:
        return None
    said, has_begun = [], False
    for line in lines:
        if before := layout.match(line[:200]):
            line, has_begun = line[before.end() :].strip(), True
        elif not has_begun or re.match(_NOTICE, line):
            line = ""
        said.append("" if re.fullmatch(_ATTACHMENT, line) else line.strip('"'))  # LINE quotes several lines.
    return said
