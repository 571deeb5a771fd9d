"""What every view is made of, and the answers that `static/page.js` understands."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar, cast
from urllib.parse import quote

from flask import Blueprint, Response, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from shiritori.errors import ShiritoriError
from shiritori.web import forms
from shiritori.web.labels import Label
from shiritori.web.language import words_of
from shiritori.web.searching import solve_in_child
from shiritori.web.state import state
from shiritori.web.state.jobs import Job, Pending
from shiritori.web.state.lists import WordList
from shiritori.web.visitors import visitor

T = TypeVar("T")

_MEDIA_TYPES = {"csv": "text/csv", "txt": "text/plain", "json": "application/json"}


class View(Blueprint):
    """`title` is its name in the menu, which leads to its endpoint `page`. `labels` are those of its own fields."""

    def __init__(
        self, name: str, title: str, labels: Mapping[str, Label] | None = None, *, for_guests: bool = True
    ) -> None:
        super().__init__(name, __name__)
        self.title, self.labels, self.for_guests = title, labels or {}, for_guests


def render_view(template: str, answer: Callable[[], object], **context: Any) -> ResponseReturnValue:
    """Render a view with what `answer` returns, which the template knows as `answer`.

    If that is refused or not ready, a page that is already open stays as it is and is told so. An address that is
    opened afresh gets the view's form, with None for `answer`, and then the message or the job's progress.
    """
    try:
        found = answer()
    except (Pending, ShiritoriError) as obstacle:
        return report(obstacle, template, answer=None, **context)
    return render_template(template, answer=found, **context)


def report(
    obstacle: Pending | ShiritoriError, template: str = "obstacle.html", status: int = 422, **context: Any
) -> ResponseReturnValue:
    news: dict[str, Any]
    if isinstance(obstacle, Pending):
        news, status = {"job": url_for("frame.follow_job", job_id=obstacle.job.id)}, 202
    else:
        fields = []  # After any other status, the form may be too large or too broken to read.
        if status == 422:
            fields = [obstacle.field] if isinstance(obstacle, forms.FieldError) else forms.causes(obstacle.message)
        news = {"message": words_of(obstacle.message), "fields": fields}
    if is_from_script():
        return jsonify(news), status
    return render_template(template, news=news, **context), status


def is_from_script() -> bool:
    return "Shiritori-Script" in request.headers


def see(address: str) -> ResponseReturnValue:
    """The answer to a post. The page moves to the address, unless that is refused."""
    return redirect(address, 303)


def open_afresh(address: str) -> ResponseReturnValue:
    """The page moves to the address even if that is refused, and shows the refusal or the result there."""
    return ("", 204, {"Shiritori-Open": address}) if is_from_script() else see(address)


def download(name: str, data: bytes) -> Response:
    media_type = _MEDIA_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, mimetype=media_type, headers={"Content-Disposition": disposition})


def paper(document: str | bytes) -> Response:
    """A sheet to print, which has its own styles and no script, for the frame of the macro `paper`."""
    policy = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'self'"
    return Response(document, mimetype="text/html", headers={"Content-Security-Policy": policy})


def work_out(words: WordList, question: Hashable, work: Callable[[Job], T | None], may_restart: bool = True) -> T:
    """The result of `work`, which runs once for each question about a list, in a thread. May raise `Pending`.

    Work that was cut short by Cancel starts again if a form or link with `data-again` asks, and `may_restart`.
    """
    again = may_restart and "Shiritori-Again" in request.headers
    return words.results.result(state().jobs, (visitor().owner, question), work, again)


def in_child(solver: Callable[..., T], subject: object, /, **options: Any) -> Callable[[Job], T | None]:
    """Work for a job: `solver(subject, **options, progress=...)` in a child process, once there is room for one."""
    searches = state().jobs.searches

    def work(job: Job) -> T | None:
        with searches.turn_of(job):
            return cast(T | None, solve_in_child(job, solver, subject, options))

    return work


def search(words: WordList, solver: Callable[..., T], conditions: Mapping[str, Any]) -> T:
    """`solver(lexicon, **conditions, progress=...)`, as `work_out` does, with the solver in a child process."""
    return work_out(words, (solver, frozenset(conditions.items())), in_child(solver, words.lexicon, **conditions))
