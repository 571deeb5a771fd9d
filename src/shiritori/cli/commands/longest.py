"""`shiritori longest`."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from shiritori.chains.methods.solve import METHODS
from shiritori.cli.commands.chain_output import guessed_option, say_guesses, write_by_suffix
from shiritori.cli.commands.list_options import ListChoice, list_options
from shiritori.cli.commands.list_summary import summarise_list
from shiritori.cli.help import option, subcommand
from shiritori.cli.language import words_of
from shiritori.cli.options import OutputPath, json_option, output_option, seed_option, time_limit_option
from shiritori.cli.output import emit, emit_json, say, say_notes
from shiritori.cli.startup import preload_flow_solver
from shiritori.cli.terminal import progress_display
from shiritori.criteria.constraints import KINDS
from shiritori.deadline import Deadline
from shiritori.errors import ShiritoriError
from shiritori.messages import Message, sentences

if TYPE_CHECKING:
    from shiritori.chains.longest import Chain

_FITS_A_TERMINAL = 60
_SHOWN_AT_EACH_END = 10
_SETTINGS: dict[str, dict[str, Any]] = {
    "letter": {"metavar": "LETTER"},
    "word": {"metavar": "WORD"},
    "words": {"metavar": "WORD", "multiple": True},
    "flag": {"is_flag": True},
    "number": {"metavar": "N", "type": click.IntRange(min=1)},
}


def _constraint_options(function: Callable[..., None]) -> Callable[..., None]:
    for name, kind in reversed(KINDS.items()):
        function = option(f"--{name}", help=kind.help, **_SETTINGS[kind.takes])(function)
    return function


@subcommand(
    "longest",
    help=Message(
        "Find the longest chain in a list, and prove that none is longer.\n\n"
        "Ctrl-C and --time-limit leave the best chain so far, with a bound. --seed gives another chain as good. "
        "-o FILE.csv writes a table, and -o FILE.html a page to publish."
    ),
    examples=[
        "shiritori longest words.txt -o chain.txt",
        "shiritori longest --first しりとり --closed",
        "shiritori longest cities.csv --by population",
        "shiritori longest stations.csv --record record.json -o chain.html",
    ],
)
@option("--by", default="words", show_default=True, metavar="words|characters|COLUMN", help=Message("What to count."))
@option(
    "--method",
    type=click.Choice(METHODS),
    default="exact",
    show_default=True,
    help=Message("paper and tabu are the methods of Inui et al."),
)
@_constraint_options
@option("--shortest", is_flag=True, help=Message("Find the shortest such chain or game."))
@option(
    "--record",
    "record_path",
    type=OutputPath(),
    metavar="FILE.json",
    help=Message("Also write a record with its proof, which `shiritori verify` checks."),
)
@guessed_option
@time_limit_option
@seed_option
@json_option
@output_option
@list_options(positional=True)
def command(
    choice: ListChoice,
    by: str,
    record_path: str | None,
    list_guessed: bool,
    time_limit: float,
    as_json: bool,
    output: str | None,
    **asked: Any,
) -> None:
    from shiritori.chains.longest import longest_chain

    deadline = Deadline.after(time_limit)
    _check_record_path(choice, record_path, output)
    typed = [asked["first"], asked["last"], *asked["include"], asked["start"], asked["end"], *asked["exclude"]]
    choice = choice.picked_by(*typed)
    preload_flow_solver(choice.sources, choice.options.get("encoding"))
    lexicon = choice.load(weight_column=None if by in ("words", "characters") else by)
    record = None
    with progress_display() as progress:
        chain = longest_chain(lexicon, by=by, time_limit=deadline.remaining, progress=progress, **asked)
        if record_path and chain.words:
            from shiritori.chains.recording import make_record

            # After Ctrl-C, as after the time limit, the user is waiting: only the first bound is worked out.
            is_late = chain.status == "stopped" and chain.method == "exact"
            record = make_record(chain, time_limit=0 if is_late else deadline.remaining, progress=progress)
    if record and record_path:
        record.save(record_path)
    if as_json:
        emit_json(chain, output)
    elif chain.words and not write_by_suffix(chain, [chain.words], output, record, os.path.basename(record_path or "")):
        emit("\n".join(_lines(chain, shorten=output is None and sys.stdout.isatty())), output)
    say(chain.summary)
    if record:
        say(sentences(Message("Wrote the record {path}.", path=record_path), record.summary))
    elif record_path:
        say(Message("There is no chain, so no record was written."))
    say_guesses(chain.guessed, list_guessed)
    summarise_list(lexicon)
    say_notes(chain.notes)
    if chain.status == "infeasible":
        raise SystemExit(1)


def _check_record_path(choice: ListChoice, record_path: str | None, output: str | None) -> None:
    if record_path in ("", "-"):
        raise ShiritoriError(Message("--record takes the name of a file."))
    if record_path and output and os.path.realpath(record_path) == os.path.realpath(output):
        raise ShiritoriError(Message("--record and -o name the same file."))
    choice.protect_from(record_path)


def _lines(chain: "Chain", shorten: bool) -> list[str]:
    texts, shown = chain.texts, _SHOWN_AT_EACH_END
    if not shorten or len(texts) <= _FITS_A_TERMINAL:
        return texts
    gap = Message("... {n:,} more; -o FILE saves them all ...", n=len(texts) - 2 * shown)
    return [*texts[:shown], words_of(gap), *texts[-shown:]]
