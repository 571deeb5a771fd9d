"""What the tables say of words from any list: whether they are words, how familiar, and whether fit to show."""

import random

import pytest

from shiritori.errors import SourceError
from shiritori.wordlists.accepted import look_up
from shiritori.wordlists.catalog import default_list, dictionary_url, language_of_list
from shiritori.wordlists.familiarity import CHILD, EVERYDAY, KNOWN, familiarity, is_rated
from shiritori.wordlists.fitness import is_fit, unfit
from shiritori.wordlists.table import DATA, Kind, bare, table_of


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("おすし", "おすし"),
        ("お姫様", "おひめさま"),
        ("あめりか", "あめりか"),
        ("ﾓﾓﾀﾛｳ", "ももたろう"),
        ("ケーキ屋さん", "けーきやさん"),
        ("きりんさん", "きりんさん"),
        ("りんごジュース", "りんごじゅーす"),
        ("レオナルド・ダ・ヴィンチ", "れおなるどだゔぃんち"),
        ("Ｔシャツ", "てぃーしゃつ"),
    ],
)
def test_a_person_may_play_everyday_forms_and_names(typed, reading):
    assert look_up(typed, "ja")[0].reading == reading


@pytest.mark.parametrize(
    "typed", ["かかかかん", "ん", "1", "", " ", "3", "づくえ", "たべる", "おるびー", "いすねこ", "ね\tこ", "\ud800"]
)
def test_nonsense_is_no_word(typed):
    assert look_up(typed, "ja") == []


def test_random_kana_hardly_ever_pass():
    chance = random.Random(0)
    tries = ["".join(chance.choices("あいかきこさしたてなのはまもらりるれわ", k=5)) for _ in range(40)]
    assert [text for text in tries if look_up(text, "ja")] == []


def test_a_spelling_gives_each_reading_with_the_usual_one_first():
    readings = [word.reading for word in look_up("富士山", "ja")]
    assert readings[0] == "ふじさん"
    assert "ふじやま" in readings


def test_names_are_marked():
    assert [look_up(text, "ja")[0].is_name for text in ("横浜", "学校")] == [True, False]


def test_familiarity_is_that_of_the_noun_with_that_reading():
    words = [
        ("猫", "ねこ"),
        ("ネコ", "ねこ"),
        ("経済", "けいざい"),
        ("日本", "やまと"),
        ("して", "して"),
        ("ぬぽぽ", "ぬぽぽ"),
    ]
    cat, in_kana, economy, rare_reading, verb, nonsense = familiarity(*zip(*words, strict=True), "ja")
    assert min(cat, in_kana) >= CHILD > economy >= EVERYDAY
    assert rare_reading < KNOWN
    assert verb < EVERYDAY
    assert nonsense == 0


def test_an_adjective_is_not_familiar_as_a_noun():
    adjective, noun = familiarity(["適切", "安全"], ["てきせつ", "あんぜん"], "ja")
    assert adjective < KNOWN <= noun


@pytest.mark.parametrize(
    ("language", "common", "rare"), [("ru", "Дом", "зуав"), ("hr", "kuća", "čkalj"), ("tr", "ev", "zıpkıncı")]
)
def test_a_language_with_no_list_is_still_ranked(language, common, rare):
    high, low = familiarity([common, rare], [common, rare], language)
    assert high >= EVERYDAY and low < KNOWN


def test_a_language_with_no_familiarities_says_so():
    assert not is_rated("vi")
    assert familiarity(["con mèo"], ["con mèo"], "vi") == [0]


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("レイプ", "れいぷ"),
        ("れいぷ", "れいぷ"),
        ("ﾍﾟﾆｽ", "ぺにす"),
        ("ごうかん", "ごうかん"),
        ("かくせいざい", "かくせいざい"),
        ("連続殺人事件簿", "れんぞくさつじんじけんぼ"),
    ],
)
def test_an_unfit_word_is_found_in_any_spelling(text, reading):
    assert not is_fit(text, reading, "ja")


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("せいこう", "せいこう"),
        ("成功", "せいこう"),
        ("ピザ", "ぴざ"),
        ("息子", "むすこ"),
        ("パチンコ", "ぱちんこ"),
        ("たま", "たま"),
        ("エセックス", "えせっくす"),
        ("菜の花", "なのはな"),
    ],
)
def test_an_innocent_word_is_not_taken_for_an_unfit_one(text, reading):
    assert is_fit(text, reading, "ja")


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("ru", ["дом", "Кокаин"]),
        ("hr", ["otpornost", "pornografija"]),
        ("vi", ["con mèo", "ma túy"]),
        ("plain", ["cat", "レイプ"]),
    ],
)
def test_lists_in_other_languages_are_screened(language, words):
    assert unfit(words, words, language) == {1}


def test_the_rules_pick_a_list_or_say_what_to_bring():
    assert [default_list(preset) for preset in ("ja", "genkai", "en")] == ["builtin:ja", "builtin:ja-all", "builtin:en"]
    with pytest.raises(SourceError, match="Bring a word list"):
        default_list("ru")
    with pytest.raises(SourceError, match="builtin:ja-easy"):
        language_of_list("builtin:jp")


def test_a_word_cannot_leave_its_place_in_a_link():
    assert dictionary_url("a/b?c#d", "ja") == "https://www.weblio.jp/content/a%2Fb%3Fc%23d"
    assert dictionary_url("дом", "ru") is None


def test_the_tables_carry_their_credits_and_fit_in_15_megabytes():
    assert sum(path.stat().st_size for path in DATA.rglob("*") if path.is_file()) <= 15_000_000
    assert all(table_of(path.stem).credits for path in DATA.glob("*.zip"))
    assert "Electronic Dictionary Research and Development Group" in table_of("ja").credits


def _unfit_japanese(words):
    """Each word has its usual reading, or is in kana."""
    texts = words.split()
    readings = [next(iter(look_up(text, "ja"))).reading if look_up(text, "ja") else text for text in texts]
    return [texts[place] for place in sorted(unfit(texts, readings, "ja"))]


def test_rare_unfit_words_and_new_compounds_are_found():
    words = (
        "正常位 露出狂 置屋 低能 賤民 ルンペン 支那料理店 フェンタニル 車裂き 血みどろ 高級遊郭案内 公開処刑場 ババア"
    )
    assert _unfit_japanese(words) == words.split()


def test_words_with_an_innocent_gloss_are_found_by_their_labels():
    words = "ニンフォマニア 団地妻 恥垢 シャム双生児 山窩 グリンゴ ペヨーテ エンジェルダスト 轢断 脳漿"
    assert _unfit_japanese(words) == words.split()


def test_a_label_inside_an_innocent_word_does_not_condemn_it():
    words = (
        "お菓子作り 陽性反応 酸性反応 大寄せ茶会 グリンゴッツ 慰安旅行 民族自決 大貧民 土人形 官能基 ノーブランド商品"
    )
    assert _unfit_japanese(words) == []


def test_a_piece_of_an_innocent_word_does_not_condemn_it():
    words = (
        "ドライブスルー サブスク ラブストーリー バカロレア エクソダス お尻 尻込み 発酵乳 必殺技 職業病 手ぶら はってん"
    )
    assert _unfit_japanese(words) == []


@pytest.mark.parametrize(
    ("language", "typed", "text", "reading"),
    [
        ("ja", "防災グッズ", "防災グッズ", "ぼうさいぐっず"),
        ("ja", "恐竜博士", "恐竜博士", "きょうりゅうはかせ"),
        ("ja", "冷凍ピーマン", "冷凍ピーマン", "れいとうぴーまん"),
        ("ko", "토끼인형", "토끼인형", ""),
        ("en", "bike helmet", "bike helmet", ""),
        ("en", "teddy bears", "teddy bears", ""),
    ],
)
def test_a_word_takes_the_parts_that_suit_any_noun(language, typed, text, reading):
    word = look_up(typed, language)[0]
    assert (bare(word.text), word.reading) == (bare(text), reading)


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("ja", "グッズグッズグッズ"),
        ("ja", "ぬぽぽグッズ"),
        ("ko", "쀍뛟인형"),
        ("ko", "의자고양이"),
        ("en", "xqzt box"),
    ],
)
def test_those_parts_make_no_word_of_nonsense(language, typed):
    assert look_up(typed, language) == []


@pytest.mark.parametrize(
    ("language", "spellings"),
    [
        ("en", ["roller coaster", "roller-coaster", "rollercoaster"]),
        ("en", ["jalapeño", "jalapeno"]),
        ("en", ["McDonald's", "mcdonalds"]),
        ("ko", ["생일 파티", "생일파티"]),
    ],
)
def test_spaces_hyphens_and_accents_do_not_matter(language, spellings):
    first, *others = ({word.text for word in look_up(text, language)} for text in spellings)
    assert first and all(found == first for found in others)


def test_the_list_with_names_has_people_places_works_and_brands():
    names = set(table_of("ja").listed([Kind.NAME])[0])
    assert len(names) > 4500
    assert {"徳川家光", "木村拓哉", "倉敷市", "羽田空港", "北斗の拳", "罪と罰", "吉野家", "サントリー"} <= names
    assert names.isdisjoint({"綏靖天皇", "関越自動車道", "田中"})
