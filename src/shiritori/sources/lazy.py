"""Columns whose values are worked out only when they are asked for. Few runs ask for more than a chain's worth."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from shiritori.lexicon import Entries
from shiritori.lexicon.graph import picked

T = TypeVar("T")


class Mapped(Sequence[str], Generic[T]):
    """`[change(value) for value in values]`. A lexicon is pickled for a child process, so `change` is no lambda."""

    def __init__(self, change: Callable[[T], str], values: Sequence[T]) -> None:
        self._change, self._values = change, values

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, row: Any) -> Any:
        return Mapped(self._change, self._values[row]) if isinstance(row, slice) else self._change(self._values[row])


def with_rows(entries: Entries, rows: list[int]) -> Entries:
    """The entries of these rows, in this order. A row may be named twice."""
    return replace(
        entries,
        texts=list(picked(entries.texts, rows)),
        lines=list(picked(entries.lines, rows)),
        readings=entries.readings and list(picked(entries.readings, rows)),
        weights=entries.weights and list(picked(entries.weights, rows)),
        meanings=Mapped(entries.meanings.__getitem__, rows) if entries.meanings else None,
        other_columns={name: Mapped(column.__getitem__, rows) for name, column in entries.other_columns.items()},
    )


def taken(values: list[T], places: list[int]) -> list[T]:
    """`places` rise, so as many of them as values are all of them."""
    return list(values if len(places) == len(values) else picked(values, places))


def put(values: list[T], places: list[int], new: list[T]) -> None:
    """The reverse of `taken`."""
    if len(places) == len(values):
        values[:] = new
        return
    for place, value in zip(places, new, strict=True):
        values[place] = value


def starts(texts: Iterable[str]) -> list[str]:
    """As much of each text as it takes to see its shape. Patterns would take minutes over a line of megabytes."""
    return [text[:200] for text in texts]


def share_matching(pattern: str, texts: Sequence[str]) -> float:
    return sum(map(bool, map(re.compile(pattern).search, texts))) / len(texts) if texts else 0.0


def spread(values: Sequence[T], most: int) -> Sequence[T]:
    """A sample from the whole length of a list. A sorted list starts with its oddest entries."""
    return values[:: len(values) // most + 1]
