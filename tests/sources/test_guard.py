"""A list that would be misread gets a question, and the same list read rightly gets none."""

import random

import pytest

import shiritori
from shiritori import ShiritoriError, Upload
from shiritori.wordlists.table import table_of
from tests.sources.test_entries import load


@pytest.mark.parametrize(
    "lines",
    [
        "apple fruit|tiger animal|hammer tool|violin instrument|oak tree",
        "apple fruit|tiger|hammer tool|violin instrument|rain weather",
        "apple Food|tiger Animals|hammer Tools",
        "Apple Fruit|Tiger Animal|Hammer Tool|Tulip Flower",
        "APPLE FRUIT|TIGER ANIMAL|HAMMER TOOL",
        "Hund dog|Katze cat|Maus mouse",
        "dog perro|cat gato|house casa",
        "Paris France|Lima Peru|Oslo Norway|Quito Ecuador",
        "France Paris|Peru Lima|Norway Oslo",
        "AA rough lava|AD an advertisement|AG agriculture",
        "Helium He|Boron B|Lithium Li",
        "Lyon    Rhône|Graz    Styria|Cork    Munster",
        "apple a red fruit|tiger a big cat|violin an instrument",
        "çekiç alet|kaplan hayvan|lale çiçek",
        "яблоко фрукт|тигр животное|скрипка музыка",
    ],
)
def test_a_word_with_something_beside_it_is_not_taken_for_a_phrase(lines):
    text = lines.replace("|", "\n")
    with pytest.raises(ShiritoriError, match="word_column=1"):
        load(text)
    assert load(text, format="columns", word_column=1).texts == [line.split()[0] for line in lines.split("|")]


@pytest.mark.parametrize("sign", ["-", " -> ", "→", "、", "_", "+", "~"])
def test_a_sign_between_each_word_and_its_topic_gets_a_question(sign):
    with pytest.raises(ShiritoriError, match="as_written=True"):
        load("\n".join(map(sign.join, [("apple", "fruit"), ("tiger", "animal"), ("hammer", "tool")])))


def test_vietnamese_with_its_english_gets_a_question():
    with pytest.raises(ShiritoriError, match="more than a word"):
        load("học sinh student\nviên chức official\nchức vụ position")


LISTS = {
    "ja": "りんご 食べ物 Tシャツ ゴリラ 学校",
    "ko": "사과 과자 PC방 자두 두부",
    "en": "apple egg Zürich goat tiger",
    "ru": "арбуз замок кот трава ёж",
}


@pytest.mark.parametrize("rules", ["ja", "ko", "zh", "en", "ru", "hr", "tr", "vi"])
@pytest.mark.parametrize("language", LISTS)
def test_words_in_another_script_than_the_rules_get_a_question(language, rules):
    text = LISTS[language].replace(" ", "\n")
    if language == rules or (language == "en" and rules in ("hr", "tr", "vi")):
        assert load(text, rules=rules).rows.texts == text.split()
    else:
        with pytest.raises(ShiritoriError, match=f"not in the script of the {rules} rules"):
            load(text, rules=rules)


def test_a_dictionary_in_another_script_gets_the_question_too_and_as_written_answers_it():
    text = ";; okuri-nasi entries.\nりんご /林檎/\nごま /胡麻/"
    with pytest.raises(ShiritoriError, match="not in the script"):
        load(text, rules="ko")
    assert len(load(text, rules="ko", as_written=True)) == 2


def short_lists(words, encoding, count=40):
    pick = random.Random(1)
    words = [word for word in words if word.encode(encoding, "ignore").decode(encoding) == word]
    return [pick.sample(words, pick.choice([4, 5, 8])) for _ in range(count)]


def read_as(words, encoding):
    return shiritori.load(Upload("list.txt", "\n".join(words).encode(encoding))).texts


def test_short_russian_lists_are_read_in_cp1251_and_questioned_in_koi8():
    russian = [word for word in table_of("ru").columns("rated").texts[:3000] if len(word) > 3 and word >= "а"]
    for words in short_lists(russian, "koi8-r"):
        assert read_as(words, "cp1251") == words
        with pytest.raises(ShiritoriError, match="encoding"):
            read_as(words, "koi8-r")


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("день смотрел вопросе", "koi8-r"),
        ("ТЕХНОЛОГИЯ ЯЗЫКОВ ЗАПАДНОГО", "koi8-r"),
        ("얍맹 녈칼 랑마".encode("cp949").decode("euc_jp"), "euc_jp"),
        ("haricinde köşede değişiklikler biliyoruz", "cp1254"),
    ],
)
def test_a_wrong_guess_that_gives_everyday_letters_gets_a_question(words, encoding):
    try:
        assert read_as(words.split(), encoding) == words.split()  # A later chardet may well be right.
    except ShiritoriError as error:
        assert "encoding" in str(error)


def test_short_korean_lists_are_not_questioned():
    for words in short_lists(table_of("ko").columns("listed").texts[:3000], "euc_kr", count=15):
        assert read_as(words, "cp949") == words


def test_naming_the_rules_answers_the_question_about_rare_syllables():
    words = ["얍맹", "녈칼", "랑마"]
    assert shiritori.load(Upload("list.txt", "\n".join(words).encode("cp949")), rules="ko").texts == words


@pytest.mark.parametrize(
    ("words", "odd"),
    [
        *(
            ("いぬ さる くま りす", odd)
            for odd in ("ねこ かわいい", "うし\u3000おおきい", "るす…いない", "ゴール：ねこ")
        ),
        *(("cat emu owl yak", odd) for odd in ("dog - too easy", "fox: ask Ben", "Egg たまご", "hen    old")),
    ],
)
def test_a_note_among_everyday_words_gets_a_question_that_names_its_line(words, odd):
    entries = [*words.split(), odd]
    with pytest.raises(ShiritoriError, match=r"line 5: .* seems to hold more than a word"):
        load("\n".join(entries))
    assert load("\n".join(entries), as_written=True).rows.texts == entries


def test_a_space_among_names_is_only_remarked_on():
    words = load("ピカチュウ\nミュウツー\nルパン三世 カリオストロの城\nドラゴンボール")
    assert len(words) == 4 and any("holds a separator" in remark for remark in words.summary().remarks)


def test_chinese_under_the_japanese_rules_gets_a_question():
    with pytest.raises(ShiritoriError, match="not in the script of the ja rules"):
        load("苹果\n电脑\n学校\n老师\n飞机", rules="ja")
    assert len(load("𠮷田\n森鷗外\n学校\n東京", rules="ja").rows.texts) == 4


def test_mac_cyrillic_in_small_letters_gets_a_question():
    with pytest.raises(ShiritoriError, match="decoded wrongly"):
        read_as("ёжик змея кот трава арбуз замок корова".split(), "mac_cyrillic")


def test_the_space_in_a_vietnamese_word_is_no_separator():
    words = shiritori.load(shiritori.Upload("vi.txt", "học sinh\nvẽ tranh\ncá ở\nở nhà\n".encode()), rules="vi")
    assert not [remark for remark in words.summary().remarks if "separator" in remark]
