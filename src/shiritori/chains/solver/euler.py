"""From arc counts to the words in order."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from shiritori.chains.solver.problem import ArcCounts, Problem

_READ_THROUGH = 1000
"""Of a chain with more words, people read only the ends, so the earliest words are shared between those."""


def in_order(
    problem: Problem,
    taken: ArcCounts,
    words: Mapping[int, list[int]],
    tails: Sequence[int],
    random: Random | None = None,
) -> list[int]:
    """An Euler trail through the words chosen for each arc, where `tails` gives each word's tail.

    If the last exit from each letter leads towards the end of the chain, a walk that takes the exits in any
    order uses them all (van Aardenne-Ehrenfest and de Bruijn, 1951). That takes linear time, with no backtracking.
    """
    arriving: list[list[int]] = [[] for _ in range(problem.size)]
    for arc in taken.uses:
        arriving[problem.tails[arc]].append(arc)
    choices = _choices(taken, arriving)
    last_arcs, last_heads = _last_exits(problem, taken, arriving, choices)

    exits: list[list[int]] = [[] for _ in range(problem.size)]
    for arc, chosen in words.items():
        exits[problem.heads[arc]] += chosen
    is_long = taken.length > _READ_THROUGH
    for head, arc in last_arcs.items():
        exits[head].sort()  # Earlier words first: a built-in list has its most familiar words at the top.
        if is_long:
            exits[head] = exits[head][::2] + exits[head][1::2][::-1]
        _keep_for_last(exits[head], words[arc][0 if is_long else -1], random)
    # An array gives new numbers, which lie in memory in the order of the chain. That halves every later pass over it.
    by_head: list[Iterator[int]] = [iter(array("I", chosen)) for chosen in exits]
    by_tail = by_head.copy()
    for tail, heads in choices.items():
        _keep_for_last(heads, last_heads.get(tail, heads[0]), random)
        by_tail[tail] = map(next, map(by_head.__getitem__, heads))

    # The plain form of the next two lines:
    #     while (word := next(by_tail[tails[trail[-1]]], None)) is not None:
    #         trail.append(word)
    # `extend` appends each word before it asks for the next, so the innermost map finds that word in `trail`.
    trail = [next(by_head[taken.first])]
    trail.extend(map(next, map(by_tail.__getitem__, map(tails.__getitem__, trail))))
    return trail


def _choices(taken: ArcCounts, arriving: list[list[int]]) -> dict[int, list[int]]:
    """The heads that come next, for each tail that is not always answered by itself."""
    choices: dict[int, list[int]] = defaultdict(list)
    for (tail, head), count in taken.links.items():
        choices[tail] += [head] * count
    for tail, heads in choices.items():
        departures = sum(taken.uses[arc] for arc in arriving[tail]) - (tail == taken.last)
        heads += [tail] * (departures - len(heads))
    return choices


def _last_exits(
    problem: Problem, taken: ArcCounts, arriving: list[list[int]], choices: dict[int, list[int]]
) -> tuple[dict[int, int], dict[int, int]]:
    """A tree that grows backwards from the end: an arc for each head, and a head for each tail."""
    before = [[] if letter in choices else [letter] for letter in range(problem.size)]
    for tail, heads in choices.items():
        for head in set(heads):
            before[head].append(tail)
    last_arcs: dict[int, int] = {}
    last_heads: dict[int, int] = {}
    reached = [taken.last]
    for tail in reached:
        for arc in arriving[tail]:
            if (head := problem.heads[arc]) not in last_arcs:
                last_arcs[head] = arc
                for earlier in before[head]:
                    if earlier not in last_heads and earlier != taken.last:
                        last_heads[earlier] = head
                        reached.append(earlier)
    return last_arcs, last_heads


def _keep_for_last(exits: list[int], last: int, random: Random | None) -> None:
    exits.remove(last)
    if random:
        exits.sort(key=lambda _: random.random())  # Twice as fast as shuffle.
    exits.append(last)
