"""The real server, the jobs in it, and the processes under it."""

import os
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from shiritori.progress import Progress
from shiritori.web.searching import solve_in_child
from shiritori.web.state import jobs
from tests.support.page_client import PATIENCE_SECONDS, Refused, chain_length, hard_list, serving, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Reads /proc.")

LONG_SEARCH = "&rules=plain&method=paper&time_limit=600"


def state_and_parent(pid):
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except (OSError, ValueError):
        return "Z", 0
    return state, int(parent)


def is_alive(pid):
    return state_and_parent(pid)[0] != "Z"


def children(pid):
    return [int(x) for x in os.listdir("/proc") if x.isdigit() and state_and_parent(x)[1] == pid and is_alive(x)]


def test_a_search_leaves_no_process_however_it_ends(tab):
    tab.paste(hard_list())
    address, before = f"/longest?list={tab.list['list'][0]}{LONG_SEARCH}", set(children(os.getpid()))
    tab.get("/words", rules="plain")

    def begin(again=False):
        job = tab.client.get(address, headers={"Shiritori-Script": "1", **({"Shiritori-Again": "1"} if again else {})})
        wait_until(lambda: 'id="best"' in (shown := tab.send(job.json["job"]).text) and "–" not in shown)
        (worker,) = set(children(os.getpid())) - before
        return job.json["job"], worker

    job, worker = begin()
    tab.send(f"{job}/stop", {})
    stopped = tab.visit(address)
    assert 'data-status="stopped"' in stopped
    assert chain_length(tab.visit(address)) == chain_length(stopped)
    assert not is_alive(worker)

    job, worker = begin(again=True)
    os.kill(worker, signal.SIGKILL)
    with pytest.raises(Refused, match="ended unexpectedly"):
        tab.visit(address)

    job, worker = begin()
    tab.send(f"{job}/abandon", {})
    wait_until(lambda: not is_alive(worker))


@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_the_searches_end_with_the_server(ending):
    with serving(stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as server:
        tab = server.tab()
        tab.paste(hard_list())
        address = f"/longest?list={tab.list['list'][0]}{LONG_SEARCH}"
        workers = wait_until(lambda: tab.send(address) and children(server.process.pid))
        server.process.send_signal(getattr(signal, ending))
        assert "Traceback" not in server.process.communicate(timeout=PATIENCE_SECONDS)[1]
    wait_until(lambda: not any(map(is_alive, workers)))


def test_it_listens_on_loopback_only(server):
    port = urlsplit(server.address).port
    with open("/proc/net/tcp") as table:
        listening = [cells[1] for cells in map(str.split, table) if cells[3] == "0A"]
    assert [address for address in listening if address.endswith(f":{port:04X}")] == [f"0100007F:{port:04X}"]


def test_a_port_that_is_taken_gets_one_message(cli, monkeypatch):
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "Cannot listen on port" in result.stderr


def greedy_for_memory(subject, progress):
    return len(bytes(5_000_000_000))


def deaf(subject, progress):
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    progress(Progress(str(os.getpid())))
    signal.pause()


def start_search(solver):
    return jobs.Jobs().start(lambda job: solve_in_child(job, solver, None, {}))


def test_a_search_cannot_take_all_memory():
    job = start_search(greedy_for_memory)
    assert job.finished.wait(PATIENCE_SECONDS)
    assert "more memory than the page allows" in job.problem


def test_a_search_that_ignores_a_stop_is_killed(monkeypatch):
    monkeypatch.setattr("shiritori.worker._GRACE_SECONDS", 0.1)
    job = start_search(deaf)
    wait_until(lambda: job.progress.stage.isdigit())
    job.stopping.set()
    assert job.finished.wait(PATIENCE_SECONDS)
    assert (job.result, job.problem, is_alive(job.progress.stage)) == (None, None, False)


def test_a_job_that_nobody_watches_gives_way(monkeypatch):
    gate, inside = jobs.Gate(1), threading.Event()

    def stay(job):
        with gate.turn_of(job):
            inside.set()
            job.stopping.wait(PATIENCE_SECONDS)

    def pass_through(job):
        with gate.turn_of(job):
            return "through"

    first = jobs.Jobs().start(stay)
    inside.wait(PATIENCE_SECONDS)
    second = jobs.Jobs().start(pass_through)
    wait_until(lambda: "Waiting" in second.progress.stage)
    assert first.running
    monkeypatch.setattr(jobs.Job, "unwatched", property(lambda job: job is first))
    assert second.finished.wait(PATIENCE_SECONDS)
    assert (first.abandoned, second.result) == (True, "through")


def test_the_child_of_a_search_does_not_import_flask():
    code = "import sys, shiritori.web.searching; sys.exit('flask' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
