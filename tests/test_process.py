"""The command and the library as whole processes, in the surroundings that users have."""

import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest

import shiritori
from shiritori.cli.output import emit_json
from tests.support.game_brute_force import tangle

SHIRITORI = [sys.executable, "-m", "shiritori"]
HEAVY = {"numpy", "ortools", "highspy", "numba", "flask", "rich", "sudachipy", "python_calamine", "pypinyin"}


def run(*command, **environment):
    return subprocess.run(list(map(str, command)), capture_output=True, env=os.environ | environment, timeout=120)


@pytest.mark.parametrize("arguments", [["--help"], ["suggest", "り", "3", "-d", "{}"], ["inspect", "{}"]])
def test_light_commands_load_no_heavy_library(write, arguments):
    path = write("word,reading\n林檎,りんご\n", "words.csv")
    done = run(sys.executable, "-X", "importtime", "-m", "shiritori", *(x.format(path) for x in arguments))
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert done.returncode == 0 and "click" in imported
    assert not imported & HEAVY


_NATIVE_IMPORTS_WHILE_LINKING = """
import sys, threading
start = threading.Thread.start

def watch(thread):
    sys.addaudithook(lambda event, about: event == "import" and about[1] and print("native", about[0], file=sys.stderr))
    start(thread)

threading.Thread.start = watch
from shiritori.cli import run
run()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="OR-Tools is linked ahead only on Linux")
@pytest.mark.parametrize("arguments", [["{}"], ["{}", "--encoding", "utf-8"], ["builtin:en-easy"]])
def test_reading_a_list_does_not_wait_for_the_linker(write, arguments):
    path = write("りんご\nごりら\nらっぱ\nねこ\n")
    done = run(sys.executable, "-c", _NATIVE_IMPORTS_WHILE_LINKING, "longest", *(x.format(path) for x in arguments))
    native = {line.split()[1] for line in done.stderr.decode().splitlines() if line.startswith("native")}
    assert native - {"_heapq"} == {"ortools.graph.python.min_cost_flow"}  # Both come with the solver, after reading.


def test_every_exported_name_exists():
    assert "longest_chain" in shiritori.__all__
    assert not [name for name in shiritori.__all__ if not hasattr(shiritori, name)]


@pytest.mark.parametrize(
    "environment",
    [
        {"PYTHONIOENCODING": "cp932"},
        {"PYTHONIOENCODING": "cp1252"},
        {"LC_ALL": "C"},
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    ],
    ids=str,
)
def test_results_are_utf8_in_any_locale(write, environment):
    done = run(*SHIRITORI, "longest", write("노력\n역사\n사과\n"), "--start", "역", **environment)
    assert done.stdout.decode().split() == ["역사", "사과"]
    assert run(*SHIRITORI, "suggest", "--help", **environment).returncode == 0


def test_a_home_folder_that_cannot_be_written(write):
    words, no_folder = write("りんご\nごりら\n"), str(write("", "not a folder") / "home")
    assert run(*SHIRITORI, "suggest", "り", "-d", words, SHIRITORI_HOME=no_folder).stdout.decode().split() == ["りんご"]
    refused = run(*SHIRITORI, "words", "add", "りす", SHIRITORI_HOME=no_folder)
    assert refused.returncode == 2 and b"Traceback" not in refused.stderr


def test_a_closed_pipe_is_quiet(write):
    words = write("\n".join(f"a{number}a" for number in range(50_000)))
    command = [*SHIRITORI, "longest", words, "--rules", "plain"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        complaints = process.stderr.read()
    assert b"Error" not in complaints and b"Exception" not in complaints


def test_a_script_without_a_main_guard_may_use_threads(write):
    script = """
from concurrent.futures import ThreadPoolExecutor
import shiritori
from shiritori.cli.output import emit_json

def work(_):
    words = shiritori.from_words(["東京", "牛", "鹿", "傘"], "ja")
    exact, paper = (shiritori.longest_chain(words, method=method).length for method in ("exact", "paper"))
    return exact, paper, shiritori.analyze(words).verdict, shiritori.open_index(words).suggest("う").words[0].text

print(*set(ThreadPoolExecutor(4).map(work, range(8))))
"""
    done = run(sys.executable, write(script, "script.py"), PYTHONUTF8="1")
    assert done.stdout.decode().strip() == "(4, 4, 'win', '牛')", done.stderr.decode()


@pytest.mark.parametrize(("typed", "offered"), [("lon", "longest"), ("longest --voicing r", "remove")])
def test_shell_completion(typed, offered):
    words = f"shiritori {typed}"
    done = run(*SHIRITORI, _SHIRITORI_COMPLETE="bash_complete", COMP_WORDS=words, COMP_CWORD=str(words.count(" ")))
    assert done.stdout.decode().split() == [f"plain,{offered}"]


def test_json_in_a_windows_pipe_survives_any_code_page(capsysbinary, tmp_path, monkeypatch):
    result, file = {"words": ["りんご", "사과"]}, tmp_path / "result.json"
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        emit_json(result)
        emit_json(result, str(file))
    piped = capsysbinary.readouterr().out
    assert json.loads(piped.decode("cp932")) == json.loads(piped.decode("cp437")) == result
    assert "りんご" in file.read_text(encoding="utf-8")


def test_longest_reads_its_list_while_the_solver_is_linked(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("しりとり\nりんご\nごりら\n", encoding="utf-8")
    done = subprocess.run([sys.executable, "-m", "shiritori", "longest", path], capture_output=True, check=True)
    assert done.stdout.decode().split() == ["しりとり", "りんご", "ごりら"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_a_terminal_gets_an_estimate_once(write):
    screen, terminal = os.openpty()
    command = [*SHIRITORI, "analyze", write("\n".join(tangle(61, 600, 0))), "--rules", "plain", "--time-limit", "2"]
    shown = b""
    with subprocess.Popen(command, stdout=terminal, stderr=terminal), open(screen, "rb", buffering=0) as reader:
        os.close(terminal)
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while block := reader.read(4096):
                shown += block
    assert b"unknown: " in shown and shown.count(b"Estimate, not proved.") == 1
