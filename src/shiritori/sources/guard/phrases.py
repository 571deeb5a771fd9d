"""Whether lines that hold a space are phrases and names, or a word with something else beside it."""

import re

from shiritori.rules import Rules
from shiritori.rules.detect import script_of
from shiritori.rules.interpret import language_of
from shiritori.sources.guard.known import LOOKED_UP, is_known_word, share_of_common_nouns
from shiritori.sources.lazy import share_matching, spread
from shiritori.sources.plausible import has_ideograph, is_name

_MOST = 0.6
_SMALL_WORDS = frozenset("a an and at by for in is of on the to with up out off down over de la le и в на с не".split())
_KINDS_OF_PLACE = frozenset(
    "street road avenue lane square park station county district province city town river lake island islands "
    "bay sea beach valley hill mountain castle bridge airport school college university united "
    "область край район округ улица проспект".split()
)
"""Many names end in one of these, so that it comes back without being a topic."""
_RUSSIAN_NAME = r"^\S+(?:[ыио]й|[ая]я|[оеыи]е)\s|(?:[оеё]ва?|[иы]на?|ск(?:ий|ая|ой)|ко|ич)\b"
"""A Russian name of two words starts with an adjective, or has a surname."""
_WRITTEN_AS_NAME = r"^[^a-zа-я].*\s(?:[^\sa-zа-я]\S*|\S+\s\S+)$"
_ENDS_IN_NO_SYLLABLE = r"(?:[aeiouy][b-df-hj-np-tv-xz]+[aeiouy]\w*|[bdfklrsvwxz])$"
"""Of Vietnamese, whose syllables have one run of vowels and few final letters."""
_COLUMNS = r"\s\s|^[A-Z]{2,} [a-z]"
"""A wide gap, or a headword in capitals."""
_DEFINITION = r"^\S+ (?:an?|the|to) \S+ "
_HYPHENATED = r"^\w+-\w+$"
_COUNTRIES = frozenset(
    "Argentina Australia Austria Belgium Brazil Canada Chile China Colombia Croatia Cuba Denmark Egypt England "
    "Ethiopia Finland France Germany Ghana Greece Hungary India Indonesia Iran Iraq Ireland Italy Japan Kenya Korea "
    "Malaysia Mexico Morocco Netherlands Nigeria Norway Pakistan Peru Philippines Poland Portugal Romania Russia "
    "Scotland Spain Sweden Switzerland Thailand Turkey UK Ukraine USA Vietnam Arizona California Colorado Florida "
    "Illinois Massachusetts Michigan Nevada Ohio Oregon Pennsylvania Tennessee Texas Utah".split()
)
"""The countries and states that most often stand beside a city. No surname is among them."""


def are_several_words(texts: list[str], rules: Rules) -> bool:
    if len(texts) > 2 and all(re.match(_HYPHENATED, text) and not text[0].isupper() for text in texts):
        return not _are_in_dictionary(texts)
    spaced = [text for text in texts if len(text.split()) > 1]
    if len(spaced) < 2 or len(spaced) <= _MOST * len(texts):
        return False
    lines = [text.split() for text in spaced]
    if language_of(rules).script in ("ja", "ko"):
        # People's names are the one kind of word that has a space in nearly every entry.
        names = [parts for parts in lines[:20] if len(parts) == 2 and has_ideograph(parts[0]) and is_name(parts[0])]
        return sum(is_name(parts[1]) for parts in names) <= _MOST * len(lines[:20])
    are_columns = share_matching(_COLUMNS, spaced) > _MOST
    links_on_syllables = len(language_of(rules).split("a b")) == 2
    if are_columns or links_on_syllables:
        return are_columns or share_matching(_ENDS_IN_NO_SYLLABLE, spaced) > 0.5
    script = script_of(texts)
    if script == "ru" and share_matching(_RUSSIAN_NAME, spaced) >= 0.4:
        return False
    # What is written as a name is one unless the list shows otherwise. Anything else has to show that it is a phrase.
    if share_matching(_WRITTEN_AS_NAME, spaced) > _MOST and not all(map(str.isupper, spaced)):
        is_doubtful = len(spaced) >= 0.9 * len(texts) and _end_in_topics(lines, script)
    else:
        is_doubtful = not _look_like_phrases(texts, lines)
    return is_doubtful and not _are_in_dictionary(spaced)


def _look_like_phrases(texts: list[str], lines: list[list[str]]) -> bool:
    """They have small words, though not as a definition does, or stand among compounds with a hyphen."""
    if share_matching(_DEFINITION, texts) > 0.4:
        return False
    with_small_words = sum(not _SMALL_WORDS.isdisjoint(map(str.lower, parts)) for parts in lines)
    return with_small_words > 0.3 * len(lines) or share_matching(_HYPHENATED, texts) > 0.15


def _end_in_topics(lines: list[list[str]], script: str | None) -> bool:
    """Whether the last word of most names says what the rest is, or where."""
    last_words = [parts[-1] for parts in lines]
    if share_matching(r"^(?:[IVX]+|\d+)$", last_words) >= 0.5:  # Henry II and Apollo 11.
        return False
    if share_matching("^[A-Z][A-Za-z]?$", last_words) >= 0.9:  # Austin TX, but not Arsenal FC.
        return len(set(last_words)) > 2
    if sum(word.lower() in _KINDS_OF_PLACE for word in last_words) * 2 >= len(lines):
        return False
    if any(part.lower() in _SMALL_WORDS for parts in lines for part in parts):
        return False
    beside_countries = sum(not _COUNTRIES.isdisjoint(parts) for parts in lines)
    if 2 <= len(set(last_words)) <= len(lines) / 2 or beside_countries > 0.3 * len(lines):
        return True
    if script == "ru":
        return len(lines) > 3
    are_pairs = all(len(parts) == 2 for parts in lines)  # Titles are of any length.
    return are_pairs and len(lines) > 2 and share_of_common_nouns(last_words, "en", 50) >= 0.8


def _are_in_dictionary(phrases: list[str]) -> bool:
    sample = spread(phrases, LOOKED_UP)
    return sum(is_known_word(phrase, "en") for phrase in sample) >= 0.3 * len(sample)
