"""Changes to many words at once, as the lines of one text."""

import re
from collections.abc import Callable

_INVISIBLE = dict.fromkeys(
    "\u00ad\u115f\u1160\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\u3164\ufe0e\ufe0f\ufeff\uffa0", ""
)
"""What text picks up when it is copied, and Hangul's blank fillers, which Unicode calls letters."""


class Lines:
    """Texts that go through several changes, and are split again only after those that someone asks about."""

    def __init__(self, joined: str, texts: list[str] | None = None) -> None:
        self.joined, self._texts = joined, texts

    @classmethod
    def of(cls, texts: list[str]) -> "Lines":
        joined = "\n".join(texts)
        if joined.count("\n") >= len(texts) > 0:
            return cls("\n".join(text.replace("\n", " ") for text in texts))
        return cls(joined, texts)

    def changed(self, change: Callable[[str], str]) -> "Lines":
        """After a change that keeps line breaks. If it finds nothing to do, these are the very same lines."""
        joined = change(self.joined)
        return self if joined == self.joined else Lines(joined)

    @property
    def texts(self) -> list[str]:
        if self._texts is None:
            self._texts = self.joined.split("\n")
        return self._texts


def in_bulk(change: Callable[[str], str], texts: list[str]) -> list[str]:
    """Apply to every text a change that keeps line breaks."""
    return Lines.of(texts).changed(change).texts if texts else []


def replace_all(text: str, replacements: dict[str, str]) -> str:
    for old, new in replacements.items():
        if old[-1] in text:  # Looking for one character is far quicker than a replacement that finds nothing.
            text = text.replace(old, new)
    return text


def without_invisibles(text: str) -> str:
    return replace_all(text, _INVISIBLE)


def without_strangers(text: str, usual: str, is_kept: Callable[[str], bool]) -> str:
    """Remove the characters that are neither in the class `usual` nor pass the test. Most texts have none."""
    # Matching a run of usual characters is several times as fast as searching for another.
    skip_usual, place = re.compile(f"[{usual}\n]*").match, 0
    while (run := skip_usual(text, place)) and (place := run.end()) < len(text):
        if is_kept(text[place]):
            place += 1
        else:
            text = text.replace(text[place], "")
    return text
