import gzip
import io
import json
import os
import re
import zipfile

import pytest
from hypothesis import given, settings, strategies as st

import shiritori
from shiritori import ShiritoriError, Upload
from shiritori.sources import raw
from shiritori.sources.options import FORMATS
from tests.sources.test_dictionaries import SAMPLES
from tests.sources.test_tables import workbook

WORDS = ["りんご", "ゴリラ", "らっぱ", "パセリ", "りす", "すいか", "カレー"]


@pytest.mark.parametrize("separator", ["\n", "\r\n", "\r", " \n\n\u3000", " ", "\u3000", ", ", "、", "、\n"])
def test_separators(write, separator):
    assert shiritori.load(write("\ufeff" + separator.join(WORDS) + "\n")).texts == WORDS


def test_spaces_inside_a_word_stay(write):
    assert shiritori.load(write("ice cream\nNew York\n")).texts == ["ice cream", "New York"]
    assert shiritori.load(write("ice cream, New York")).texts == ["ice cream", "New York"]


@pytest.mark.parametrize(
    ("words", "rules", "encoding"),
    [
        (WORDS, "ja", "cp932"),
        ([*WORDS, "列車", "野菜", "岩場"], "ja", "euc_jp"),
        (WORDS, "ja", "utf-16"),
        (["사과", "과일", "일기", "기차", "차표"], "ko", "cp949"),
        (["一心一意", "意气风发", "发扬光大"], "zh", "gb18030"),
        (["Тверь", "Рязань", "Нижний", "Иркутск"], "ru", "cp1251"),
        (["Égypte", "Åland", "Curaçao", "Eritrea"], "en", "cp1252"),
        (["kuća", "ćaća", "ljeto", "žaba"], "hr", "cp1250"),
    ],
)
def test_encodings(write, words, rules, encoding):
    path = write("\n".join(words), encoding=encoding)
    assert shiritori.load(path, rules=rules).texts == words
    if rules != "hr":  # Croatian is Latin, so its script picks the English rules.
        try:
            assert shiritori.load(path).texts == words
        except ShiritoriError as error:
            assert "rules=" in str(error) and "encoding=" in str(error)


def test_inspect_accounts_for_every_row(cli):
    result = cli("inspect", "-", "--json", input="りんご\n\nリンゴ\nかばん\n東京\nポリゴン2\n")
    found = json.loads(result.stdout)
    assert found["kept"] == 2
    lines = {kind: [note["line"] for note in found[kind]] for kind in ("repeats", "skipped", "guessed")}
    assert lines == {"repeats": [3], "skipped": [4, 6], "guessed": [5]}
    assert "line 1" in found["repeats"][0]["reason"] and "--spell" in found["skipped"][1]["reason"]
    assert {"letter": "ご", "words_in": 1, "words_out": 0} in found["letters"]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (None, [], "No such file"),
        (b"", [], "is empty"),
        (b"\n \n", [], "is empty"),
        (bytes(range(256)) * 4, [], "binary"),
        (b"cat\0\0\0tub", [], "binary"),
        (b"cat\n\xff\xfe\xfd", ["--encoding", "utf-8"], "not valid utf-8"),
        (b"cat", ["--encoding", "hex"], "not an encoding"),
        (gzip.compress(b"cat\n" * 999)[:-9], [], "cut short"),
        ("かばん\nみかん".encode(), [], "no usable word.*ends in ん"),
        (b"cat", ["--voicing", "loud"], "not one of"),
        (b"cat", ["--voicing", "ignore"], "does not apply to the en rules"),
        (b"cat\n" + b"a" * 1001, [], "line 2.*limit of 1,000"),
        (b'["cat", ' + b"[" * 101 + b"]" * 102, [], "nested past the limit"),
        (b'["\\ud800"]', [], "not valid JSON"),
    ],
)
def test_bad_input_gets_one_message(cli, write, tmp_path, content, options, cause):
    result = cli("inspect", tmp_path / "missing.txt" if content is None else write(content), *options)
    assert result.exit_code == 2
    assert re.search(cause, result.stderr) and not result.stdout


@pytest.mark.parametrize(("limit", "cause"), [("max_bytes", "MB, unpacked"), ("max_rows", "rows")])
def test_limits_apply_after_unpacking(write, limit, cause):
    with pytest.raises(shiritori.LimitError, match=cause):
        raw.RawFile(write(gzip.compress(b"ab\n" * 200_000), "a.txt.gz"), **{limit: 100_000})


def test_an_endless_line_is_refused_wherever_it_starts(write, monkeypatch):
    monkeypatch.setattr(raw, "MAX_DOCUMENT_BYTES", 100_000)
    with pytest.raises(shiritori.LimitError, match="has a line past"):
        shiritori.load(write("ab\n" + "a" * 300_000))


def test_a_file_too_large_to_keep_is_read_again(write, monkeypatch):
    monkeypatch.setattr(raw, "_ALWAYS_KEPT", 100_000)
    words = [f"語{number}" for number in range(50_000)]
    assert shiritori.load(write("\r\n".join(words)), rules="plain").texts == words


def test_output_never_overwrites_a_source(cli, write, tmp_path):
    source = write("cat\ntub\n", "a.csv")
    os.link(source, tmp_path / "same.csv")
    for named, output in [(source, source), (source, tmp_path / "same.csv"), (tmp_path, source)]:
        assert cli("inspect", named, "-o", output).exit_code == 2
    assert source.read_text() == "cat\ntub\n"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(write, tmp_path):
    path = write("old")
    with pytest.raises(KeyboardInterrupt), shiritori.files.replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


SEEDS = [
    *SAMPLES.values(),
    workbook(list=[["word", "score"], ["cat", 1]]),
    b'word,reading,score\n"cat",,1\ntub,tab,2\n',
    b'[{"name": "cat", "more": {"a": [1, null]}}, {"name": "tub"}]',
]


@st.composite
def damaged_files(draw):
    data = bytearray(draw(st.sampled_from(SEEDS)))
    for _ in range(draw(st.integers(0, 3))):
        place = draw(st.integers(0, len(data)))
        data[place : place + draw(st.integers(0, 20))] = draw(
            st.binary(max_size=3) | st.sampled_from([b'"', b"\n", b","])
        )
    return bytes(data)


@settings(max_examples=400)
@given(damaged_files(), st.sampled_from([None, *FORMATS]))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(data, format):
    try:
        words = shiritori.load(Upload("list", data), rules="plain", format=format)
    except ShiritoriError as error:
        assert "list" in str(error)
    else:
        found = shiritori.inspect(words)
        assert found.kept + len(found.repeats) + len(words.rows.faults) == len(words.rows.texts)


@pytest.mark.parametrize(
    "text", ["Nidoran♂\nAbra\n", "город\tn\nАнапа\t82\nДубна\t74\n", "cat\n" * 50_000 + "café\n"], ids=len
)
def test_valid_utf8_is_utf8(write, text):
    words = shiritori.load(write(text))
    assert set(words.texts) <= set(text.split()) and words.sources[0].encoding is None


@pytest.mark.parametrize("encoding", ["cp932", "iso2022_jp"])
@pytest.mark.parametrize("layout", ["{},{}", "{}\t{}", "{};{}", '"{}","{}"'])
def test_a_table_that_is_all_hiragana(write, layout, encoding):
    rows = [
        ("ことば", "なかま"),
        ("いぬ", "どうぶつ"),
        ("りんご", "くだもの"),
        ("がくぶち", "どうぐ"),
        ("ふね", "のりもの"),
    ]
    path = write("".join(layout.format(*row) + "\r\n" for row in rows), "a.csv", encoding)
    assert shiritori.load(path).texts == ["いぬ", "りんご", "がくぶち", "ふね"]


def test_a_short_csv_from_japanese_excel(write):
    assert shiritori.load(write("単語,読み\r\n林檎,リンゴ\r\n犬,イヌ\r\n", "a.csv", "cp932")).texts == ["林檎", "犬"]


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        (WORDS, "euc_jp"),
        (["ﾘﾝｺﾞ", "ｺﾞﾘﾗ", "ﾗｯﾊﾟ", "ﾊﾟｾﾘ"], "cp932"),
        (["Тверь", "Рязань", "Омск"], "koi8_r"),
        (["蘋果", "電腦", "學校"], "big5"),
    ],
)
def test_a_wrong_guess_at_the_encoding_ends_in_a_question(write, words, encoding):
    path = write("\n".join(words), encoding=encoding)
    with pytest.raises(ShiritoriError, match="encoding="):
        shiritori.load(path)
    assert shiritori.load(path, encoding=encoding, rules="plain").texts == words


def archive(name):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        file.writestr(name, "cat")
    return data.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff\xe0", b"%PDF-1.7\ncat", b"{\\rtf1\\ansi cat\\par\ntub}"),
        *(b'<?xml version="1.0"?>\n<svg>\n<text>cat</text></svg>', b"<!DOCTYPE html>\n<p>cat</p>"),
        *(archive("word/document.xml"), archive("collection.anki2"), archive("words.txt")),
        *(b"word,reading\n", b"id,name,population\n,,\n", "単語\t読み".encode()),
    ],
    ids=len,
)
def test_what_is_not_a_word_list_is_told_so(write, content):
    with pytest.raises(ShiritoriError, match=r"not a word list[.:] \w"):
        shiritori.load(write(content, "upload"))
