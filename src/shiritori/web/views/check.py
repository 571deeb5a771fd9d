"""Whether a chain that a person wrote down is legal."""

from contextlib import suppress
from dataclasses import dataclass

from flask.typing import ResponseReturnValue

from shiritori.check import ChainCheck, check_chain
from shiritori.errors import ShiritoriError
from shiritori.lexicon import Lexicon
from shiritori.messages import Message
from shiritori.progress import OnProgress, Progress
from shiritori.sources.chain_file import read_chains
from shiritori.sources.raw import RawFile
from shiritori.web.held_files import held, hold_from_form, pasted_text
from shiritori.web.limits import MAX_CHAIN_BYTES
from shiritori.web.list_address import current_list, link
from shiritori.web.state import state
from shiritori.web.state.jobs import Job
from shiritori.web.state.lists import WordList
from shiritori.web.view import View, render_view, see, work_out

_WORDS_BEFORE, _WORDS_SHOWN = 10, 60

view = View("check", Message("Check a chain"))


@dataclass(frozen=True)
class CheckedChains:
    """A file may hold several routes. The verdict is on the first that is illegal, or else on the last."""

    verdict: ChainCheck
    number: int
    count: int
    excerpt: list[tuple[int, str]]
    """The places, from 1, and the spellings of the words round the fault, or of the first words."""


@view.get("/check")
def page() -> ResponseReturnValue:
    words, pasted = current_list(), ""
    with suppress(ShiritoriError):
        pasted = pasted_text(held("chain"))
    return render_view("check/page.html", lambda: _answer(words), words=words, pasted=pasted)


@view.post("/check")
def take_chain() -> ResponseReturnValue:
    return see(link(".page", chain=hold_from_form(Message("Paste the chain first."))))


def _answer(words: WordList) -> CheckedChains | None:
    files = held("chain")
    if not files:
        return None
    file, searches = files[0], state().jobs.searches

    def work(job: Job) -> CheckedChains:
        """Checking takes less time than handing the list to a child."""
        with searches.turn_of(job):
            return _check_file(words.lexicon, RawFile(file, MAX_CHAIN_BYTES), job.report)

    return work_out(words, (_check_file, file), work)


def _check_file(lexicon: Lexicon, file: RawFile, progress: OnProgress) -> CheckedChains:
    chains = read_chains(file, lexicon) or [[]]
    progress(Progress(Message("Working…")))
    verdicts = [check_chain(lexicon, chain) for chain in chains]
    number = next((number for number, verdict in enumerate(verdicts) if not verdict.legal), len(chains) - 1)
    first = max(0, (verdicts[number].position or 0) - _WORDS_BEFORE - 1)
    excerpt = [(place, text) for place, (text, _) in enumerate(chains[number][first : first + _WORDS_SHOWN], first + 1)]
    return CheckedChains(verdicts[number], number + 1, len(chains), excerpt)
