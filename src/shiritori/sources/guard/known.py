"""What the built-in tables know of a list's entries. Opening one takes up to 0.1 s, so only a doubt leads here."""

from shiritori.sources.lazy import spread

MOST_TYPED = 5000
"""Entries. A longer list is a dictionary, in which a letter, a title or a phrase is an entry like any other."""
LOOKED_UP = 24


def is_known_word(text: str, language: str) -> bool:
    """The English table has `ice cream`, and hardly any word with its topic. The Japanese one has stray phrases."""
    from shiritori.wordlists.accepted import look_up

    return any(word.familiarity or language != "ja" for word in look_up(text, language))


def share_of_common_nouns(texts: list[str], language: str, least_familiarity: int = 1) -> float:
    from shiritori.wordlists.accepted import look_up

    found = [look_up(text, language) for text in spread(texts, LOOKED_UP)]
    return sum(any(x.familiarity >= least_familiarity and not x.is_name for x in each) for each in found) / len(found)
