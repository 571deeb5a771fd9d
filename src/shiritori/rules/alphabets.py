"""English and other Latin scripts, Turkish, Croatian and Russian."""

import re
import unicodedata

from shiritori.messages import Message
from shiritori.rules.bulk import Lines, in_bulk, replace_all, without_invisibles, without_strangers
from shiritori.rules.language import Language
from shiritori.rules.settings import Rules

# Accented letters and ligatures that Unicode does not decompose.
_PLAIN_LATIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
# A circumflex makes no new letter, and the Romanian ș is typed for ş. Lowering İ in another locale leaves its dot.
_TURKISH_VARIANTS = {"â": "a", "î": "i", "û": "u", "ș": "ş", "i\u0307": "i"}
# Unicode has one character for each Croatian digraph, so an overlap counts it once.
_DIGRAPHS = {"dž": "ǆ", "lj": "ǉ", "nj": "ǌ"}
_WRITTEN_OUT = {letter: written for written, letter in _DIGRAPHS.items()}
# Where a prefix meets its stem, the pair is two letters. Spelling alone cannot tell nad-živjeti from nadžak, or
# kon-jugacija from konjušar, so the stems are listed. Each pattern starts with the digraph, which is quick to find.
_ACROSS_A_PREFIX = (
    "ǆ(?:(?<=^oǆ)|(?<=^naǆ)|(?<=^poǆ)|(?<=^preǆ))(?=iv|up|el|anr|vak|al|et|eć|eg|ig|ǌ|buk|dr|mi)",
    "ǌ(?:(?<=iǌ)(?=ek[ct]|ici[rj]|un[kg])|(?<=koǌ)(?=ug[aio]|un[kg]|uk[ct]|ekt)|(?<=vaǌ)(?=ezi)|(?<=^taǌ)(?=ug))",
)


def _is_letter(char: str) -> bool:
    # Modifier letters, such as the ʻ of Hawaiʻi, do not count: they are typed as apostrophes just as often.
    return unicodedata.category(char) in ("Ll", "Lu", "Lo")


class Alphabet(Language):
    """Case is ignored, and so is what is not a letter."""

    script = "en"
    own_letters = "a-zß-öø-ɏ"
    foreign = Message("has no Latin letter")

    def before_folding(self, text: str) -> str:
        return unicodedata.normalize("NFKC", text)

    def fold(self, text: str) -> str:
        return unicodedata.normalize("NFC", without_invisibles(text).casefold())

    def letters_only(self, folded: str) -> str:
        return without_strangers(folded, self.own_letters, _is_letter)

    def typed_form(self, text: str) -> str:
        form = self.normalise(text)
        return form if self.are_all_own(form) and "\n" not in form else ""

    def are_all_own(self, letters: str) -> bool:
        return re.fullmatch(f"[{self.own_letters}\n]*+", letters) is not None

    def foreign_forms(self, forms: Lines) -> dict[int, str]:
        if self.are_all_own(forms.joined):
            return {}
        has_own = re.compile(f"[{self.own_letters}]").search
        return {row: self.foreign for row, form in enumerate(forms.texts) if form and not has_own(form)}


class Latin(Alphabet):
    own_letters = "a-z"

    def letters_only(self, folded: str) -> str:
        return super().letters_only(replace_all(unicodedata.normalize("NFKD", folded), _PLAIN_LATIN))

    def are_all_own(self, letters: str) -> bool:
        return letters.isascii()


class Turkish(Alphabet):
    """ç, ğ, ı, ö, ş and ü are letters of their own. I is the capital of ı, and İ that of i."""

    def fold(self, text: str) -> str:
        composed = unicodedata.normalize("NFC", text)
        return super().fold(composed.replace("I", "ı").replace("İ", "i"))

    def letters_only(self, folded: str) -> str:
        return super().letters_only(replace_all(folded, _TURKISH_VARIANTS))


class Croatian(Alphabet):
    """dž, lj and nj are one letter each, except across a prefix."""

    def letters_only(self, folded: str) -> str:
        letters = replace_all(super().letters_only(folded), _DIGRAPHS)
        for pattern in _ACROSS_A_PREFIX:
            letters = re.sub(pattern, lambda found: _WRITTEN_OUT[found[0]], letters, flags=re.MULTILINE)
        return letters

    def lengths(self, forms: list[str]) -> list[int]:
        """As written, so that ulje is long enough to play."""
        return list(map(len, in_bulk(lambda text: replace_all(text, _WRITTEN_OUT), forms)))

    def tail(self, ending: str) -> str:
        return self.merge(ending) if len(ending) == self.overlap else ""


class Russian(Alphabet):
    script = "ru"
    own_letters = "а-џґ"
    foreign = Message("has no Cyrillic letter")

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.marks = self.normalise(rules.skip_final or "")

    def fold(self, text: str) -> str:
        return super().fold(text).replace("ё", "е")

    def tail(self, ending: str) -> str:
        letters = ending.rstrip(self.marks)
        return self.merge(letters) if len(letters) == self.overlap else ""
