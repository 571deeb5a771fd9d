"""The letter graph: all that a solver sees of a list."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from operator import itemgetter
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class LetterGraph:
    """Letters are the integers below `size`, and a word is an arc from its head to its tail."""

    counts: dict[tuple[int, int], int]
    """How many words there are for each (head, tail)."""
    follows: list[tuple[int, ...]]
    """For each letter as a tail, the heads that may come next.

    Usually that is the letter alone. With one-way links there are others, and it may lack the letter itself
    (ん under `final_n="last"`). The relation is not transitive: a move uses one link at most.
    """

    @property
    def size(self) -> int:
        return len(self.follows)


def preceding(follows: Sequence[tuple[int, ...]]) -> list[list[int]]:
    """The reverse of `LetterGraph.follows`: for each letter as a head, the tails that it may follow."""
    tails: list[list[int]] = [[] for _ in follows]
    for tail, heads in enumerate(follows):
        for head in heads:
            tails[head].append(tail)
    return tails


def places_by_head(heads: Sequence[int], size: int) -> list[list[int]]:
    """For each letter, the numbers of the words or arcs that have it as their head."""
    places: list[list[int]] = [[] for _ in range(size)]
    for place, head in enumerate(heads):
        places[head].append(place)
    return places


def places_by_head_and_kind(heads: Sequence[int], size: int, kinds: Iterable[T]) -> list[dict[T, list[int]]]:
    """As `places_by_head`, and then by a second column."""
    places: list[dict[T, list[int]]] = [defaultdict(list) for _ in range(size)]
    for place, head, kind in zip(count(), heads, kinds):
        places[head][kind].append(place)
    return list(map(dict, places))


def picked(column: Sequence[T], places: Sequence[int]) -> Sequence[T]:
    """The values at some places. It is three times as fast as a loop, since its reads from memory overlap."""
    return itemgetter(*places)(column) if len(places) > 1 else [column[place] for place in places]
