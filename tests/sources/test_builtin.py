"""The built-in Japanese lists, as a user loads them."""

import re
from collections import Counter

import pytest

import shiritori
from shiritori.rules import Rules
from shiritori.sources.builtin import read_builtin, with_play_links
from shiritori.wordlists.catalog import NAMES
from shiritori.wordlists.easy import easy_words

KANA = (
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわ"
    "がぎぐげござじずぜぞだでどばびぶべぼぱぴぷぺぽ"
)


@pytest.fixture(scope="module")
def nouns():
    return shiritori.load("builtin:ja", user_words=False)


@pytest.fixture(scope="module")
def with_names():
    return shiritori.load("builtin:ja-all", user_words=False)


def smallest_slot(lexicon):
    sizes = Counter((word.head, min(word.length, 11)) for word in lexicon)
    return min(sizes[kana, length] for kana in KANA for length in range(2, 12))


def test_every_slot_has_words(nouns, with_names):
    assert len(nouns) >= 90_000
    assert smallest_slot(nouns) >= 1
    assert smallest_slot(with_names) >= 3


def test_a_word_has_its_usual_spelling(nouns):
    spelt = {reading: nouns.texts[nouns.find(reading)[0]] for reading in ("がっこう", "でんたく", "とうもろこし")}
    assert spelt == {"がっこう": "学校", "でんたく": "電卓", "とうもろこし": "トウモロコシ"}


def test_there_are_no_fragments_old_spellings_or_latin_letters(nouns):
    junk = {"ンバキハ", "ハホ", "ヘテ", "づくえ", "ザメ", "りがっ", "ピアノズ", "ウヂ", "の", "する", "ジーピーエス"}
    assert junk.isdisjoint(nouns.texts)
    assert not re.search("[ -~]", "".join(nouns.texts))
    assert {"ん", "を", "ぢ", "づ", "ゐ", "ゑ"}.isdisjoint(nouns.heads)


def test_names_are_in_one_list_only_and_none_is_an_address(nouns, with_names):
    names = set(with_names.texts) - set(nouns.texts)
    assert {"横浜", "ピカチュウ", "織田信長"} <= names
    assert [name for name in names if re.search("..[都道府県].+[市区町村]|.市.+[区町]|.郡.+[町村]|丁目", name)] == []
    assert read_builtin("builtin:ja-all", proper_nouns=False).texts == read_builtin("builtin:ja").texts


def test_unfit_words_come_only_when_asked_for():
    unfit = {"レイプ", "ペニス", "ヌード", "合法ドラッグ", "貞操帯", "ニンフォマニア", "ペヨーテ"}
    assert unfit.isdisjoint(read_builtin("builtin:ja-all").texts)
    assert unfit <= set(read_builtin("builtin:ja", unfiltered=True).texts)


def test_the_easy_words_lead_and_bring_their_meanings():
    entries, easy = read_builtin("builtin:ja"), easy_words("ja")
    assert entries.readings[: len(easy)] == [word.reading for word in easy]
    assert entries.meanings[: len(easy)] == [word.meaning for word in easy]
    assert entries.meanings[entries.texts.index("鹿")] == "deer"
    assert entries.meanings[entries.texts.index("歯科")] == ""


@pytest.mark.parametrize("name", NAMES)
def test_reading_a_list_builds_nothing(name, home):
    assert len(read_builtin(name).texts) > 1000
    assert list(home.iterdir()) == []


def test_play_links_join_the_users_own():
    assert set(with_play_links(Rules("ja", also=["ゔ=ぶ", "ぢ=じ"])).also) == {"ゔ=ぶ", "ぢ=じ", "づ=ず", "を=お"}


@pytest.mark.parametrize("rules", [Rules("ko"), Rules("ja", overlap=2), Rules("ja", backwards=True)])
def test_play_links_leave_other_rules_alone(rules):
    assert with_play_links(rules) == rules


def test_a_random_suggestion_is_a_familiar_word_and_more_reaches_them_all(nouns):
    index = shiritori.open_index()
    slot = [word.text for word in nouns if word.head == "か" and word.length == 3]
    drawn = {word.text for seed in range(20) for word in index.suggest("か", 3, seed=seed).words}
    assert len(drawn) > 20
    assert drawn <= set(slot[: len(slot) // 10])
    assert sorted(word.text for word in index.suggest("か", 3, count=len(slot)).words) == sorted(slot)
