"""The names that people give to columns."""

import re
import unicodedata

WORDS = frozenset(
    "word words name names term noun spelling idiom 単語 名前 名称 語 語句 言葉 ことば なまえ たんご 表記 "
    "見出し 見出し語 駅名 国名 地名 단어 낱말 이름 成语 词语 слово название город riječ kelime sözcük từ".split()
)
REGIONS = frozenset("country state province region prefecture 都道府県 都道府県名 県名 страна".split())
LESSER_WORDS = REGIONS | frozenset(
    "expression kanji vocab vocabulary headword lemma surface entry phrase front title city town capital station "
    "pokemon pokémon hanzi simplified 漢字 漢字表記 語彙 用語 熟語 四字熟語 英単語 表層形 ワード タイトル "
    "氏名 人名 品名 和名 都市 都市名 市区町村 市区町村名 市町村 市町村名 ポケモン ポケモン名 "
    "市名 町名 元素名 動物名 植物名 商品名 作品名 曲名 "
    "표제어 어휘 명사 词 单词 汉字 成語 слова".split()
)
"""These name the column of words only if none of the above does: `name` beats `city` in a table of people."""
READINGS = frozenset(
    "reading readings kana yomi yomigana furigana hiragana katakana ruby romaji romanization pinyin "
    "よみ 読み ヨミ 読み方 よみかた 読み仮名 読みがな よみがな ヨミガナ ふりがな フリガナ 振り仮名 "
    "かな カナ 仮名 ひらがな カタカナ ルビ ローマ字 拼音".split()
)
MEANINGS = frozenset(
    "meaning meanings definition definitions gloss glossary translation english explanation description back clue "
    "意味 いみ 語義 語釈 説明 訳 和訳 英訳 英語 日本語訳 "
    "뜻 뜻풀이 의미 释义 解释 意思 значение перевод značenje".split()
)
_KINDS = frozenset(
    "animal mammal insect fruit vegetable food plant vehicle color colour sport job instrument element "
    "birds flowers trees drinks pets toys tools clothes countries cities rivers mountains verbs adjectives column1 "
    "動物 どうぶつ 生き物 いきもの 生きもの 植物 しょくぶつ 昆虫 こんちゅう 魚類 鳥類 果物 くだもの フルーツ "
    "野菜 やさい 食べ物 たべもの 食べもの 飲み物 のみもの 乗り物 のりもの 文房具 楽器 職業 スポーツ お題 名詞 目次 列1 "
    "동물 식물 과일 채소 음식 나라 动物 水果 животные растения фрукты овощи города страны".split()
)
"""Kinds of thing, as a list of them is headed. One that is as often a word of the list, such as さかな, is not here."""
_OTHERS = frozenset(
    "id no no. # number code value category type kind pos tag tags level note notes count score weight frequency "
    "population 番号 分類 種類 品詞 備考 メモ ジャンル カテゴリ 人口 번호 품사".split()
)


def plain_name(name: str) -> str:
    """A name or value without the differences of case, width and spacing that typing brings."""
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", name).casefold()).strip()


def bare_name(name: str) -> str:
    """A plain name without its explanation, as in 読み(ひらがな) or `country / territory`."""
    return re.sub(r" ?[(\[【].*| / .*", "", name) or name


def hints_at_readings(name: str) -> bool:
    """Such as `name kana`, `townkana` or 駅名かな. So does `reading level`, so the cells have the last word."""
    return not READINGS.isdisjoint(re.split(r"[\s().]", name)) or name.endswith(tuple(READINGS))


def is_known(name: str) -> bool:
    return any(bare_name(name) in kind for kind in (WORDS, LESSER_WORDS, READINGS, MEANINGS, _OTHERS))


def names_a_kind(text: str) -> bool:
    return text.lower() in _KINDS or text.lower().removesuffix("s") in _KINDS


def ends_in_a_kind(text: str) -> bool:
    """As `Zoo animals` and 海の生き物 do."""
    return text.endswith("s") and names_a_kind(text.split()[-1]) if text.isascii() else text.endswith(tuple(_KINDS))


def heads_a_list(text: str) -> bool:
    return names_a_kind(text) or text.lower() in WORDS or text.lower() in LESSER_WORDS


def are_column_names(cells: list[str]) -> bool:
    """Whether a row could be nothing but a header."""
    names = [bare_name(plain_name(cell)) for cell in cells if cell]
    if any(name + reading in names for name in WORDS.intersection(names) for reading in READINGS):  # 駅名, 駅名かな
        return True
    known = list(filter(is_known, names))
    return len(known) * 2 > len(names) and not (WORDS | LESSER_WORDS | READINGS).isdisjoint(known)
