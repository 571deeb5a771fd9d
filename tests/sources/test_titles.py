"""A title that could pass for a word is left out where its place shows it, and gets a question where it does not."""

import random
import string

import pytest

import shiritori
from shiritori import ShiritoriError
from tests.sources.test_entries import load


def lines(text):
    return text.replace("|", "\n")


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Animal|lion|newt|tiger", "lion newt tiger"),
        ("果物|りんご|もも|なし", "りんご もも なし"),
        ("動物の名前|ゾウ|リス|パンダ", "ゾウ リス パンダ"),
        ("# from the office|# 2026|果物|りんご|もも|なし", "りんご もも なし"),
        ("列1|りす|かめ|さる", "りす かめ さる"),
        ("Zoo animals||Lion|Tiger|Zebra", "Lion Tiger Zebra"),
        ("Spelling Words|Name: ____ Date: ____|friend|school", "friend school"),
        ("しりとりメモ|2026年8月3日 20:14||すいか|かめ|めだか|以上", "すいか かめ めだか"),
        ("Animals|lion|tiger|Fruits|apple|pear", "lion tiger apple pear"),
        ("どうぶつ|いぬ|ねこ||くだもの|もも|なし", "いぬ ねこ もも なし"),
        ("春|さくら|つくし||夏|すいか|せみ", "さくら つくし すいか せみ"),
        ("語彙リスト|あお|あか|- 1 -|語彙リスト|あき|あさ", "あお あか あき あさ"),
        ("「る」で始まる言葉|るす|ルビー|スポンサーリンク|ルーペ|るつぼ", "るす ルビー ルーペ るつぼ"),
        ("A|Ant|Ape|Back to top|B|Bat|Bee|C|Cat", "Ant Ape Bat Bee Cat"),
        ("あ|あり|いぬ|か|かめ|ゴリラ|さ|さる", "あり いぬ かめ ゴリラ さる"),
        ("ア|アシカ|アザラシ|イ|イタチ|ウ|ウシ", "アシカ アザラシ イタチ ウシ"),
        ("ㄱ|가게|고기|ㄴ|나무|누나", "가게 고기 나무 누나"),
    ],
)
def test_a_title_is_left_out_and_accounted_for(name, text, words):
    found = load(lines(text), name)
    assert found.texts == words.split()
    assert len(found.skipped()) == len(list(filter(None, text.split("|")))) - len(found)


def test_the_summary_names_a_title_that_could_be_a_word():
    assert "took '果物' for the header, not for a word" in load(lines("果物|りんご|もも|なし")).summary().remarks


def test_a_kind_heads_the_first_column_of_a_table():
    assert load("野菜\t旬\nトマト\t夏\nなす\t夏\nかぶ\t夏", word_column=1).texts == ["トマト", "なす", "かぶ"]


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@pytest.mark.parametrize(
    "text",
    [
        "Animal|Lion|Newt|Tiger",
        "どうぶつ|いぬ|ねこ|さる",
        "特急||はやぶさ|こまち|のぞみ|ひかり",
        "魚|マグロ|ブリ|タイ|カレイ|ヒラメ|アジ|サバ|サケ|フグ|タラ",
    ],
)
def test_a_doubtful_first_line_gets_a_question_whose_answers_work(name, text):
    title, *words = filter(None, text.split("|"))
    with pytest.raises(ShiritoriError, match=f"line 1: '{title}' may be a heading"):
        load(lines(text), name)
    assert load("# " + lines(text), name).texts == words
    assert load(lines(text), name, as_written=True).texts == [title, *words]
    assert load("\n".join([*words, title]), name).texts == [*words, title]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("ことば|ばなな|なす|すいか", "ことば"),
        ("花言葉|りす|かめ|さる", "花言葉"),
        ("き|きつね|ねこ|こ|こま|め|めだか", "き"),
        ("a|and|be|cat|i|ice|jam", "a"),
        ("Aachen|able|acid|act|add|age|aim|air|all|ant|ape", "Aachen"),
        ("りんご：くだもの|いぬ：けもの|ばす：くるま|なす：やさい", "りんご"),
        ("言葉 ことば|猫 ねこ|犬 いぬ|山 やま", "言葉"),
        ("food,12|cat,3|dog,4|emu,5", "food"),
        ('["animal", "cat", "dog"]', "animal"),
    ],
)
def test_a_first_word_stays(text, first):
    found = load(lines(text))
    assert found.texts[0] == first and not found.skipped()


def test_the_letters_of_a_dictionary_are_words():
    pick = random.Random(1)
    words = {"".join(pick.choices(string.ascii_lowercase, k=6)) for _ in range(6000)}.union(string.ascii_lowercase)
    assert load("\n".join(sorted(words))).texts == sorted(words)


def test_words_in_memory_have_no_title():
    assert shiritori.from_words(["果物", "りんご", "もも"]).texts == ["果物", "りんご", "もも"]
