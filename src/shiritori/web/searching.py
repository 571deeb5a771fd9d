"""A search in a child process, where it cannot slow the page, take all memory or outlive its job.

The child imports this module, so it stays out of the packages that import Flask.
"""

import gc
import io
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any

from shiritori.deadline import DEFAULT_TIME_LIMIT, Deadline
from shiritori.lexicon import Lexicon
from shiritori.messages import Message
from shiritori.progress import Progress
from shiritori.web.limits import MAX_SEARCH_BYTES
from shiritori.worker import Send, stream

if TYPE_CHECKING:
    from shiritori.web.state.jobs import Job

_OVERRUN_SECONDS = 120
"""Solvers keep their own time limits. The deadline here is only for one that hangs."""


def solve_in_child(job: "Job", solver: Callable[..., object], subject: object, options: dict[str, Any]) -> object:
    """`solver(subject, **options)`. Stopping the job is Ctrl-C to the solver, which returns what it has."""
    deadline = Deadline.after(2 * (options.get("time_limit") or DEFAULT_TIME_LIMIT) + _OVERRUN_SECONDS)
    job.report(Progress(Message("Searching")))
    with closing(stream(_solve, solver, subject, options, deadline=deadline, interrupt=job.stopping)) as messages:
        try:
            for message in messages:
                if not isinstance(message, Progress):
                    return _Unpickler(message, subject).load()
                job.progress = message
        except TimeoutError:
            pass
        except Exception:
            if not job.stopping.is_set():  # An interrupt can surface as any error.
                raise
    return None


def _solve(send: Send, solver: Callable[..., object], subject: object, options: dict[str, Any]) -> None:
    """The child's side. It sends progress, and then the pickled result."""
    gc.freeze()  # Collections would only walk the list again and again.
    _limit_memory()
    result = solver(subject, **options, progress=send)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # It is too late to stop, and half a result would be no use.
    packed = io.BytesIO()
    _Pickler(packed).dump(result)
    send(packed.getvalue())


def _limit_memory() -> None:
    if sys.platform == "linux":  # Elsewhere this limit is missing, or does not cover mapped memory.
        import resource

        with suppress(ValueError):  # A lower limit is in force.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_SEARCH_BYTES, MAX_SEARCH_BYTES))


class _Pickler(pickle.Pickler):
    """Leaves the lexicon out of a result, since that was the subject and the server has it."""

    def reducer_override(self, value: object) -> Any:
        return (Lexicon, ()) if isinstance(value, Lexicon) else NotImplemented


class _Unpickler(pickle.Unpickler):
    def __init__(self, packed: bytes, lexicon: object) -> None:
        super().__init__(io.BytesIO(packed))
        self._lexicon = lexicon

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return (lambda: self._lexicon) if found is Lexicon else found
