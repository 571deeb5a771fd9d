import pickle

import pytest
from hypothesis import given, strategies as st

import shiritori
from shiritori import Rules, RulesError
from shiritori.rules import HOUSE_RULES, PRESETS
from shiritori.rules.interpret import interpret, language_of


def links(first, second, rules, **house):
    words = shiritori.from_words([first, second], rules, **house)
    assert len(words) == 2
    return words.heads[1] in words.follows[words.tails[0]]


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("ｺﾞﾘﾗ", "ごりら"),
        ("すゞ", "すず"),
        ("こゝろ", "こころ"),
        ("ニドラン♀", "にどらんめす"),
        ("ポリゴンＺ", "ぽりごんぜっと"),
        ("ジャン＝ポール・サルトル！", "じゃんぽーるさるとる"),
        ("らき☆すた", "らきすた"),
        ("遊☆戯☆王", "ゆうぎおう"),
        ("う゛ぃら", "ゔぃら"),
        ("か\u3099き", "がき"),
        ("ヰヱヲ", "ゐゑを"),
        ("東京 タワー", "とうきょうたわー"),
    ],
)
def test_japanese_readings(text, reading):
    assert interpret(Rules("ja"), [text]).readings == [reading]


@pytest.mark.parametrize(
    ("word", "house", "tail"),
    [
        ("ギター", {}, "た"),
        ("ギター", {"long_vowel": "vowel"}, "あ"),
        ("ギター", {"long_vowel": "either"}, "た/あ"),
        ("ギター", {"long_vowel": "repeat"}, "たー"),
        ("パーティー", {}, "い"),
        ("パーティー", {"small_kana": "drop"}, "て"),
        ("パーティー", {"small_kana": "pair", "long_vowel": "repeat"}, "てぃー"),
        ("ジュー", {"long_vowel": "vowel"}, "う"),
        ("でんしゃ", {"small_kana": "either"}, "や/しゃ"),
        ("でんしゃ", {"overlap": 2}, "しや"),
        ("ぁ", {"small_kana": "drop"}, "あ"),
        ("かばん", {"final_n": "skip"}, "ば"),
        ("スプーン", {"final_n": "skip", "long_vowel": "vowel"}, "う"),
        ("じゃんー", {"final_n": "last", "long_vowel": "vowel"}, "ん"),
        ("らっぱ", {"voicing": "ignore"}, "は"),
        ("はなぢ", {"same": "ぢ=じ", "voicing": "ignore"}, "し"),
        ("ポリゴン２", {"spell": "2=ツー"}, "つ"),
        ("ミュウツー", {"spell": {"ツー": "に"}}, "に"),
    ],
)
def test_japanese_tails(word, house, tail):
    assert shiritori.from_words([word], "ja", **house)[0].tail == tail


@pytest.mark.parametrize(
    ("first", "second", "rules", "house", "expected"),
    [
        ("りんご", "こあら", "ja", {"voicing": "remove"}, True),
        ("ねこ", "ごりら", "ja", {"voicing": "remove"}, False),
        ("らっぱ", "ばす", "ja", {"voicing": "remove"}, False),
        ("らっぱ", "ばす", "ja", {"voicing": "ignore"}, True),
        ("でんしゃ", "しか", "ja", {"small_kana": "pair"}, False),
        ("すし", "しゃつ", "ja", {"small_kana": "pair"}, True),
        ("じんじゃ", "しゃつ", "ja", {"small_kana": "pair", "voicing": "remove"}, True),
        ("ギター", "たぬき", "ja", {"long_vowel": "repeat"}, False),
        ("かばん", "んじゃめな", "ja", {"final_n": "last"}, False),
        ("いす", "ずこう", "ja", {"same": ["す=づ", "ず=づ"]}, True),
        ("노력", "역사", "ko", {}, True),
        ("오이", "리본", "ko", {}, False),
        ("노력", "력사", "ko", {"initial_sound": "forced"}, False),
        ("극락", "낙원", "ko", {}, True),
        ("소녀", "여자", "ko", {}, True),
        ("가ㄷ", "ㄷ형강", "ko", {}, True),
        ("Porygon2", "Ñandú", "en", {}, True),
        ("Tromsø", "Oslo", "en", {}, True),
        ("Hawaiʻ", "India", "en", {}, True),
        ("abc", "Cde", "plain", {}, False),
        ("cafe\u0301", "étude", "plain", {}, True),
        ("Кремль", "Лёд", "ru", {}, True),
        ("бельё", "Ель", "ru", {}, True),
        ("konj", "onjuh", "hr", {}, True),
        ("konj", "njiva", "hr", {"min_length": 3}, False),
        (("绿绿", "lv4 lv4"), ("路路", "lù lù"), "zh", {"match": "sound"}, False),
        (("绿绿", "lv4 lv4"), ("律律", "lǜ lǜ"), "zh", {"match": "tone"}, True),
        (("好流", "hao3liu2"), ("刘狗", "Liú gǒu"), "zh", {"match": "tone"}, True),
    ],
)
def test_links(first, second, rules, house, expected):
    house = {"min_length": 3} | house if rules == "hr" else house
    assert links(first, second, rules, **house) is expected


def test_pinyin_that_does_not_fit_its_idiom_is_reported():
    words = shiritori.from_words([("一心一意", "yī xīn yì"), "意气风发"], "zh", match="tone")
    found = shiritori.inspect(words)
    assert [note.reason for note in found.skipped] == ["has 4 characters but 3 pinyin syllables"]
    assert [(note.text, words[0].tail) for note in found.guessed] == [("意气风发", "fā")]


@pytest.mark.parametrize(
    ("repeats", "kept", "rivals"),
    [("reading", ["橋", "箸"], []), ("word", ["橋", "箸", "箸"], [[1, 2]]), ("entry", ["橋", "箸", "箸"], [])],
)
def test_what_makes_two_entries_the_same(repeats, kept, rivals):
    entries = [("橋", "はし"), ("箸", "はし"), ("箸", "ちょ"), ("橋", "ハシ")]
    words = shiritori.from_words(entries, "ja", repeats=repeats)
    assert (words.texts, words.rivals) == (kept, rivals)


def test_of_two_repeats_the_heavier_is_kept():
    words = shiritori.from_words(["Cat", "cat", "tub"], "en", weights=[1, 5, 2])
    assert (words.texts, words.weights) == (["cat", "tub"], [5, 2])


def test_length_limits_count_the_reading():
    words = shiritori.from_words([("蚊", "か"), "きゃく", "チョコレート"], "genkai", max_length=5)
    assert words.texts == ["きゃく"]


@pytest.mark.parametrize(
    ("rules", "house", "message"),
    [
        ("en", {"voicing": "ignore"}, "voicing= does not apply to the en rules"),
        ("ja", {"voicing": "loud"}, "strict, ignore or remove"),
        ("ja", {"voicng": "ignore"}, "Unknown rule 'voicng'"),
        ("xx", {}, "Unknown rules 'xx'"),
        ("ja", {"overlap": 0}, "whole number"),
        ("ja", {"overlap": True}, "whole number"),
        ("ja", {"same": "ぢ"}, "A=B"),
        ("ja", {"same": "ぢゃ=じ"}, "one letter"),
        ("hr", {"max_length": 3}, "need 4 letters"),
    ],
)
def test_wrong_rules_are_refused(rules, house, message):
    with pytest.raises(RulesError, match=message):
        shiritori.from_words(["word"], rules, **house)


def test_a_toml_file_gives_the_same_rules_as_options(write):
    path = write('rules = "ja"\nfinal-n = "last"\nvoicing = "ignore"\n[spell]\n2 = "ツー"\n', "house.toml", "utf-8-sig")
    rules = Rules(path, voicing="remove")
    assert rules == Rules("ja", final_n="last", voicing="remove", spell=["2=ツー"])
    assert str(rules) == "ja --spell 2=ツー --final-n last --voicing remove"
    assert pickle.loads(pickle.dumps(rules)) == Rules(rules)


def test_a_toml_file_without_a_preset_lets_the_script_choose(write):
    assert shiritori.from_words(["りんご"], write('voicing = "ignore"', "house.toml"))[0].tail == "こ"


@pytest.mark.parametrize(
    ("words", "preset"),
    [(["りんご", "東京"], "ja"), (["ｺﾞﾘﾗ"], "ja"), (["사과"], "ko"), (["Тверь"], "ru"), (["Égypte"], "en")],
)
def test_the_script_picks_the_preset(words, preset):
    assert shiritori.from_words(words).rules.preset == preset


@pytest.mark.parametrize("words", [["一心一意", "意气风发"], ["αλφα"], ["123"]])
def test_other_scripts_ask_for_rules(words):
    with pytest.raises(RulesError, match="rules="):
        shiritori.from_words(words)


@st.composite
def any_rules(draw):
    preset = draw(st.sampled_from(PRESETS))
    choices = [rule for rule in HOUSE_RULES if rule.choices and rule.language in (None, Rules(preset).language)]
    house = {rule.name: draw(st.sampled_from(rule.choices)) for rule in choices}
    return Rules(preset, overlap=draw(st.integers(1, 3)), backwards=draw(st.booleans()), **house)


TRICKY = "あかがしゃっんーゝゞヽヷ゛゜\u3099・ｶﾞ♂?*/ \n字一ß İǆdžljьыёй\u0301\u030c력녀\u1105\u1161\u11a8ㄷ2üv"
TRICKY += "うこIıoàq-\u200b"
texts = st.text(st.sampled_from(TRICKY), max_size=6) | st.text(st.characters(exclude_categories=()), max_size=8)


@given(any_rules(), st.lists(st.tuples(texts, texts | st.just("")), max_size=6))
def test_no_string_crashes_a_rule_set_and_rows_do_not_affect_each_other(rules, entries):
    together = interpret(rules, [text for text, _ in entries], [reading for _, reading in entries])
    for row, (text, reading) in enumerate(entries):
        alone = interpret(rules, [text], [reading])
        assert together.faults.get(row) == alone.faults.get(0)
        if not alone.faults:
            assert (together.heads[row], together.tails[row]) == (alone.heads[0], alone.tails[0])
            assert alone.heads[0] and alone.tails[0]
            language_of(rules).answers(alone.tails[0])


@given(any_rules(), texts)
def test_normalising_twice_changes_nothing(rules, text):
    once = interpret(rules, [text])
    if not once.faults:
        assert interpret(rules, [text], once.readings).readings == once.readings


@given(st.text(st.sampled_from("あゔゕアヴヵヶー"), max_size=5))
def test_the_quick_path_for_kana_agrees_with_the_full_one(text):
    assert interpret(Rules("ja"), [text]).readings == [language_of(Rules("ja")).normalise(text)]
