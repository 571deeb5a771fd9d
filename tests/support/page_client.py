"""The page's server as a process, a client that speaks to the page as its script does, and lists to try it with."""

import html
import io
import os
import random
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

from werkzeug.exceptions import NotFound
from werkzeug.middleware.http_proxy import ProxyMiddleware
from werkzeug.test import Client

from shiritori.web.list_address import LIST_FIELDS

PATIENCE_SECONDS = int(os.environ.get("PAGE_PATIENCE_SECONDS", 60))

# One path, しりとり to らっぱ, a word that fits nowhere on it, one that ends in ん and a repeat.
PATH = ["しりとり", "りんご", "ゴリラ", "らっぱ"]
SMALL = "\n".join([*PATH, "ねこ", "みかん", "リンゴ"])


def hard_list(letters=300):
    """A search for a Hamiltonian path in a sparse graph, which the paper's method takes very long to settle."""
    chance = random.Random(1)
    inner, outer = ([chr(first + n) for n in range(letters)] for first in (0x4E00, 0x6000))
    words = [a + b for a, b in zip(inner, outer, strict=True)]
    for _ in range(3 * letters // 2):
        a, b = chance.sample(range(letters), 2)
        words += [outer[a] + inner[b], outer[b] + inner[a]]
    return "\n".join(words)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "The condition never held."
        time.sleep(0.02)
    return value


@dataclass(frozen=True)
class Server:
    address: str
    """What it printed: the host's address, or under --share the guests' link."""
    process: subprocess.Popen

    def tab(self):
        """A new browser's tab, which has opened that address."""
        parts = urlsplit(self.address)
        relay = ProxyMiddleware(NotFound(), {"/": {"target": f"http://{parts.netloc}"}}, 1 << 20, 10 * PATIENCE_SECONDS)
        relay.targets = {"/": relay.targets["//"]}  # Its constructor puts a slash on both sides of a prefix.
        tab = Tab(relay)
        tab.visit(f"/?{parts.query}")
        return tab


@contextmanager
def serving(*options, **popen):
    command = [sys.executable, "-m", "shiritori", "serve", "--port", "0", "--no-browser", *options]
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "encoding": "utf-8"} | popen
    with subprocess.Popen(command, **settings) as process:
        try:
            address = process.stdout.readline().strip()
            assert address, "The server did not start."
            yield Server(address, process)
        finally:
            process.terminate()


class Refused(Exception):
    def __init__(self, status, message, fields=()):
        super().__init__(f"{status}: {message}")
        self.status, self.fields = status, list(fields)


class Tab:
    """One browser's tab on a WSGI application. Each visit waits for its jobs, and returns the page or the file.

    `get` and `post` go to a view on the tab's present list, as the page's own links do. `address` is where the tab is.
    """

    def __init__(self, app, language="en", key=None):
        self.client, self.language, self.address, self.list = Client(app), language, "/", {}
        if key:
            self.get("/", key=key)

    def get(self, path, **fields):
        return self.visit(f"{path}?{urlencode(self.list | fields, doseq=True)}")

    def post(self, path, **fields):
        return self.visit(f"{path}?{urlencode(self.list, doseq=True)}", fields)

    def paste(self, text=SMALL):
        return self.post("/words/source", text=text)

    def drop(self, content, name="words.txt"):
        data = content if isinstance(content, bytes) else content.encode()
        return self.post("/words/source", files=(io.BytesIO(data), name))

    def choose(self, source):
        return self.get("/words/open", source=source)

    def upload(self, path, then=""):
        """With `then="longest"` it is dropped on that view, which goes straight on to the chain."""
        return self.visit(
            f"/words/source?then={then}", {"files": (io.BytesIO(Path(path).read_bytes()), Path(path).name)}
        )

    def longest(self, **conditions):
        return self.get("/longest", **conditions)

    def explain(self):
        return self.longest(show="why", explain=1)

    def record(self):
        return self.get("/longest/file", name="record.json")

    def verify(self, record):
        return self.post("/verify/record", files=(io.BytesIO(record), "record.json"))

    def route(self, first, last, **conditions):
        return self.get("/route", first=first, last=last, **conditions)

    def check(self, chain):
        return self.post("/check", text=chain)

    def export(self, to="sheet", **settings):
        return self.get("/decks/file", name=to, **settings)

    def puzzles(self, kind, **settings):
        return self.get("/puzzles/sheet", kind=kind, **settings)

    def lookup(self, letter, length="", **more):
        """The first one builds the index."""
        return self.get("/lookup", letter=letter, length=length, **more)

    def analyse(self, **position):
        """The estimate comes at once, and the verdict when the search ends."""
        while watched := re.search(r'data-watch="(.*?)"', shown := self.get("/analysis", **position)):
            while self.send(html.unescape(watched[1])).status_code == 204:
                pass
        return shown

    def begin_game(self, bot):
        return self.post("/play", begin=1, bot=bot)

    def say(self, word):
        """A move, and the bot's answer."""
        self.visit(self.address, {"word": word})
        return wait_until(lambda: "is thinking" not in (shown := self.visit(self.address)) and shown)

    def visit(self, address, fields=None, script=True):
        while True:
            answer = self.send(address, fields, script)
            if "Shiritori-Open" in answer.headers:
                address, fields, script = answer.headers["Shiritori-Open"], None, False
            elif answer.location:
                address, fields = answer.location, None
            elif answer.status_code == 202:
                while answer.is_json and self.send(answer.json["job"]).status_code == 200:
                    pass
            elif answer.status_code >= 400 and script:
                raise Refused(answer.status_code, **answer.json or {"message": answer.text})
            else:
                if fields is None and answer.mimetype == "text/html":
                    self.address, query = address, parse_qs(urlsplit(address).query, keep_blank_values=True)
                    self.list = {name: values for name, values in query.items() if name in LIST_FIELDS}
                return answer.text if answer.mimetype.startswith("text/") else answer.data

    def send(self, address, fields=None, script=True):
        """One request, with nothing followed."""
        headers = {"Accept-Language": self.language} | ({"Shiritori-Script": "1"} if script else {})
        method = "GET" if fields is None else "POST"
        form = "multipart/form-data" if fields and script else None  # As the script's FormData is sent.
        return self.client.open(address, method=method, data=fields, content_type=form, headers=headers, buffered=True)


def text_of(page):
    """What a person reads of some HTML."""
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def chain_length(page):
    return int(re.search(r'data-length="(\d+)"', page)[1])
