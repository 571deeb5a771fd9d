"""Vietnamese nối từ: the last syllable, with its marks, starts the next word."""

import re
import unicodedata

from shiritori.rules.alphabets import Alphabet
from shiritori.rules.bulk import replace_all, without_strangers
from shiritori.rules.language import SpacedSyllables, single_spaced

_TONES = "\u0300\u0301\u0303\u0309\u0323"


def _toned(vowel: str, tone: str) -> str:
    return unicodedata.normalize("NFC", vowel + tone)


# In oa, oe and uy, writers put the tone on either vowel. Here it goes on the first at the end of a syllable (hòa), and
# otherwise on the second (hoàn). The u of qu belongs to the consonant, and never takes it (quý).
_ON_THE_FIRST = {
    first + _toned(second, tone): _toned(first, tone) + second
    for first, second in ("oa", "oe", "uy")
    for tone in _TONES
}
_MOVED = _ON_THE_FIRST | {on_first: on_second for on_second, on_first in _ON_THE_FIRST.items()}
# Separate patterns, since one that starts with a single letter is found far sooner than a choice of them.
_MISPLACED_TONES = (r"o[àáãảạèéẽẻẹ]\b", r"u(?<!qu)[ỳýỹỷỵ]\b", r"[òóõỏọ][ae]\B", r"[ùúũủụ]y(?:\B|(?<=q..))")


def _with_tones_in_place(text: str) -> str:
    for pattern in _MISPLACED_TONES:
        text = re.sub(pattern, lambda found: _MOVED[found[0]], text)
    return text


class Vietnamese(SpacedSyllables, Alphabet):
    own_letters = "a-zß-öø-ɏḀ-ỿ "
    links_on_digits = False

    def fold(self, text: str) -> str:
        # The Icelandic Ð looks like Đ, and is often typed for it.
        return _with_tones_in_place(replace_all(super().fold(text), {"ð": "đ"}))

    def letters_only(self, folded: str) -> str:
        spaced = replace_all(folded, dict.fromkeys("-‐–_\t", " "))
        return single_spaced(without_strangers(spaced, self.own_letters, str.isalnum))
