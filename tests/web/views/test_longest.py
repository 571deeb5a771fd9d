import gzip
import io
import json
import re
from itertools import product

import pytest

import shiritori
from shiritori.web.limits import MAX_CHAIN_BYTES
from shiritori.web.views.longest import finding
from tests.support.page_client import PATH, Refused, chain_length, hard_list, text_of

WORDS = ["ant", "tiger", "rat", "toad", "dog", "goat", "tuna", "deer", "eel", "gnu"]


@pytest.mark.parametrize(
    "conditions",
    [
        {"by": "characters", "seed": 3, "start": "d", "end": "t", "exclude": "goat"},
        {"first": "bat", "last": "rook", "include": "tuna"},
        {"closed": True, "method": "paper"},
        {"players": 3, "loser": 1, "shortest": True},
    ],
)
def test_each_condition_reaches_the_solver_and_is_stated(tab, conditions):
    tab.paste("\n".join(WORDS))
    expected = shiritori.longest_chain(shiritori.from_words(WORDS), **conditions)
    assert tab.get("/longest/file", **conditions).split() == expected.texts
    shown = tab.get("/longest", show="why", **conditions)
    assert shown.count('class="condition"') == len(conditions)
    assert shown.count('class="arrow on"') == expected.length


def test_a_long_chain_is_shown_a_page_at_a_time(tab):
    tab.paste("\n".join("a" + "".join(middle) + "a" for middle in product("bcdefghijk", repeat=4)))
    shown = tab.get("/longest")
    assert chain_length(shown) == 10_000
    assert len(shown) < 50_000
    place = tab.get("/longest/file").split().index("akkkka") + 1
    link = re.search(rf'href="([^"]*place={place}&[^"]*)"', tab.get("/longest", query="KKKK"))[1]
    assert re.search(r'class="marked".*\s.*>akkkka<', tab.visit(link.replace("&amp;", "&")))
    assert "drawing" not in tab.get("/longest", show="why")


def test_a_search_that_outlasts_its_short_try_goes_on_in_a_child(tab, monkeypatch):
    monkeypatch.setattr(finding, "_SECONDS", 0)
    monkeypatch.setattr(finding, "_SECONDS_A_WORD", 0)
    words = shiritori.from_words(hard_list(20).split(), "plain")
    assert shiritori.longest_chain(words, time_limit=0).status == "stopped"
    tab.paste(hard_list(20))
    shown = tab.longest(rules="plain")
    assert 'data-status="optimal"' in shown
    assert chain_length(shown) == shiritori.longest_chain(words).length


def test_new_words_that_would_help(tab):
    tab.paste()
    assert "+2 words" in tab.get("/longest", show="why", explain=1)


def test_the_guesses_that_a_chain_relies_on_lead_to_their_rows(tab):
    tab.paste("かに\n日本橋\nしか\n富士")
    guesses = re.search(r'id="guesses".*?</details>', tab.get("/longest"), re.S)[0]
    assert re.search("relies on 1 guessed reading.*日本橋", text_of(guesses))
    link = re.search('href="([^"#]*)', guesses)[1].replace("&amp;", "&")
    assert re.findall('Reading of (.*?)"', tab.visit(link)) == ["日本橋"]


@pytest.mark.parametrize("source", ["dropped", "builtin:ja-easy"])
def test_a_record_verifies_with_the_command_and_on_the_page(tab, cli, write, source):
    table = "name,closed\n上手,0\nてがみ,0\nみそ,1\n"
    if source == "dropped":
        tab.drop(table, "words.csv")
        tab.post("/words/options", filter_column="closed", filter_value="0")
        tab.post("/words/reading", row=0, word="上手", reading="かみて")
    else:
        tab.choose(source)
    length = chain_length(tab.get("/longest", voicing="ignore"))
    record = tab.get("/longest/file", name="record.json")
    originals = [[], [write(table, "words.csv")]] if source == "dropped" else [[]]
    for original in originals:
        verdict = json.loads(cli("verify", write(record, "record.json"), *original, "--json").stdout)
        assert (verdict["optimal"], verdict["length"]) == (True, length)
    assert b"record.json" in tab.get("/longest/file", name="chain.html")

    assert 'data-optimal="true"' in tab.post("/verify/record", text=record.decode())
    forged = json.dumps(json.loads(record) | {"score": length + 1})
    assert 'data-holds="false"' in tab.post("/verify/record", text=forged)
    assert "not JSON" in tab.post("/verify/record", text="apple")


def test_a_route_is_found_and_saved(tab):
    tab.paste()
    assert "Shortest route: 4 words. It is the only one." in tab.get("/route", first="しりとり", last="らっぱ")
    assert tab.get("/route/file", first="しりとり", last="らっぱ").split() == PATH
    with pytest.raises(Refused) as refusal:
        tab.get("/route", first="しりとり")
    assert refusal.value.fields == ["last"]


def test_a_chain_past_the_limit_is_refused(tab):
    tab.paste()
    packed = gzip.compress(b"cat\n" * (MAX_CHAIN_BYTES // 4 + 1), 1)
    with pytest.raises(Refused, match="is past the limit of 20 MB"):
        tab.post("/check", files=(io.BytesIO(packed), "chain.txt.gz"))


def test_a_chain_is_checked(tab):
    tab.paste()
    assert 'data-legal="true"' in tab.post("/check", text=" → ".join(PATH))
    shown = tab.post("/check", text="しりとり\nりんご\nねこ\nこま")
    assert "Breaks a rule at word 3" in shown
    assert re.search('class="wrong".*?<b>(.*?)<', shown)[1] == "ねこ"
