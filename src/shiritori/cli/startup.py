"""How the command's process starts and ends. On a list of 100,000 words, that is half of its time."""

import atexit
import gc
import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module


@contextmanager
def lean_process() -> Iterator[None]:
    """Around a whole run of the command."""
    # A list is millions of objects and no cycles, which frequent collections would only walk again and again.
    gc.set_threshold(200_000)
    exit_code: list[int] = []
    atexit.register(_leave, exit_code)  # Registered first, so that it runs after every other clean-up.
    try:
        yield
    except SystemExit as leaving:
        exit_code += [leaving.code] if isinstance(leaving.code, int) else []
        raise


def _leave(exit_code: list[int]) -> None:
    """Skip the teardown of every object and native library, which is up to a tenth of a run."""
    if exit_code:
        with suppress(OSError, AttributeError):  # A stream that has failed, or is missing, is left to Python.
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(exit_code[0])


def preload_flow_solver(sources: Iterable[object], encoding: str | None) -> None:
    """Link OR-Tools on a second core while these sources are being read.

    It is over a hundred native libraries, and linking them is a tenth of a run on 100,000 words. An import would hold
    the interpreter lock throughout, where a call through ctypes lets go of it. The later import then finds them linked.
    """
    from importlib.machinery import PathFinder
    from importlib.util import find_spec

    package = find_spec("ortools")
    if sys.platform != "linux" or package is None or package.origin is None:
        return
    solver = PathFinder.find_spec("min_cost_flow", [os.path.join(os.path.dirname(package.origin), "graph", "python")])
    if solver and solver.origin:
        import ctypes

        # The linker does one thing at a time, so reading would wait for it at the first native module that it lacked.
        for module in _needed_to_read(sources, encoding):
            import_module(module)
        arguments = os.fsencode(solver.origin), sys.getdlopenflags()
        threading.Thread(target=ctypes.CDLL(None).dlopen, args=arguments).start()


def _needed_to_read(sources: Iterable[object], encoding: str | None) -> Iterator[str]:
    from shiritori.wordlists.catalog import is_builtin

    yield "shiritori.sources.loading"
    for source in sources:
        if isinstance(source, str) and is_builtin(source):
            yield "shiritori.sources.builtin"
        elif encoding is None:
            yield from ("chardet", "zipfile")  # chardet imports zipfile only when it looks for its models.
