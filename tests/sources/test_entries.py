"""Lists as people write and publish them: what is the word, what is its reading, and when to ask."""

import pytest
from hypothesis import given, strategies as st

import shiritori
from shiritori import ShiritoriError, Upload


def load(text, name="list.txt", **options):
    return shiritori.load(Upload(name, text.encode()), **options)


def read(text, name="list.txt", **options):
    """Each word with its reading. None may be a guess."""
    words = load(text, name, **options)
    assert not words.guessed()
    return " ".join(f"{word.text}={word.reading}" for word in words)


LAYOUTS = [
    *("{n}. {w}", "{n}.{w}", "{n}) {w}", "({n}) {w}", "（{n}）{w}", "[{n}] {w}", "{n}、{w}", "{n}: {w}", "{n} - {w}"),
    *("{n} {w}", "00{n}\u3000{w}", "No.00{n} {w}", "#00{n} {w}", "{n}位 {w}", "{n}\t{w}", "{n},{w}", "{n}, {w}"),
    *(
        "- {w}",
        "* {w}",
        "• {w}",
        "・{w}",
        "●{w}",
        "① {w}",
        "①{w}",
        "{w}¹",
        "{w}†",
        "- [ ] {w}",
        "> {w}",
        "-{w}",
        "#{w}",
        "🍎 {w}",
        "{w}🍎",
    ),
    *(
        "**{w}**",
        '"{w}",',
        "「{w}」",
        "【{w}】",
        "{w}。",
        "{w}、",
        "{w};",
        "\u200b{w}\u200e",
        "{w}\xad",
        "\u202a{w}\u202c",
    ),
    *("{w} (note)", "{w}（果物）", "{w} [1]", "{w}[注 {n}]", "{w} (a, b)", "{w} (a (b))", "[名] {w}", "{w} # note"),
    *(
        "{w} ※注",
        "{w} - a gloss, long",
        "{w}: a gloss",
        "{w}：説明",
        "{w} = gloss",
        "{w} … 説明",
        "{w} 1{n}00",
        "{w}/SM",
    ),
    *("Q{n}. {w}", "問{n}\u3000{w}", "Step {n}: {w}", "⑴ {w}", "{n}\ufe0f\u20e3 {w}", "\uf0b7 {w}", "{n} 9{n}.5 {w}"),
    *("🇯🇵 {w}", "☀️{w}", "⭐ {w}", "* *{w}*", "* [[{w}]]", "* [[page|{w}]]", "- [{w}](https://a.org/b_(c))", "{w}<br>"),
    *("{n}. **{w}** – a gloss", "{w} _______", "{w}—a gloss", "{w}- a gloss", "{w} #tag", "{w}.png", "{w}_NOUN"),
    *("{w} {n}回", "{w}×{n}", "{w} {n} 010 112", "{w} {n}00 n", "{w} B2", "{w}:", "o\t{w}"),
    *("{w} ........ {n}", "{w}🦍！", "{w} ○"),
    *("{n}. {w} (note) - gloss", "| {n} | {w} |", "{w} n.", "<b>{w}</b>", "\x1b[32m{w}\x1b[0m", "{w} (n.) "),
]
LISTS = {
    "ja": ["りんご", "ゴリラ", "らっぱ", "パセリ"],
    "ko": ["사과", "과자", "자동차", "차표"],
    "en": ["camel", "lemur", "red panda", "ant"],
    "ru": ["Омск", "Курган", "Нижний Новгород", "Дубна"],
    "zh": ["一心一意", "意气风发", "发扬光大", "大公无私"],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_what_stands_around_a_word_is_not_linked_on(layout):
    for rules, words in LISTS.items():
        text = "\n".join(layout.format(n=n, w=word) for n, word in enumerate(words, 1))
        assert load(text, rules=rules).texts == words
        if rules != "zh":  # Ideographs alone could be Japanese.
            found = load(text)
            assert (found.texts, found.rules.preset) == (words, rules)


STATIONS = [
    ("豊田", "とよた"),
    ("神戸", "ごうど"),
    ("高崎", "たかさき"),
    ("お茶の水", "おちゃのみず"),
    ("上野", "うえの"),
]


@pytest.mark.parametrize(
    "layout",
    [
        *("{w}（{r}）", "{w} ({r})", "{w}【{r}】", "{w}《{r}》", "{w}[{r}]", "{w} <{r}>", "{w} {r}", "{w}\u3000{r}"),
        *("{w}/{r}", "{w}／{r}", "{w}：{r}", "{w}={r}", "{w} - {r}", "{w}、{r}", "{w}，{r}", "{w}|{r}", "{w}…{r}"),
        *("{w},{r}", "{r},{w}", "{r}\t{w}", "1. {w}（{r}）", "・{w} {r}", "{w}（{r}）（駅）", "{w}（愛知）（{r}）"),
        *("{w}（{r}） - 駅", "{w} {r} 駅", "{w}（{r}、愛知県）", "{w},{r} (えき)", "{w},えき,{r}", "{w}\t{r}\t名詞"),
        *("{w}→{r}", "{w}\n{r}", "{w},{r} ※えき", "{w}「{r}」", "{w}・{r}", "{w}{r}", "{r} {w} station"),
        *(
            "{r}\n{w}",
            "{w}・・・{r}",
            "{w}\n読み方：{r}\n意味：駅",
            "{w}（{r}）\n電車がとまるところ。",
            "{w}[注 1],{r}",
        ),
        *("{w}\t{r} station", "{w}\t{r}<br>station", "{w}\t{w}[{r}]"),
    ],
)
def test_a_given_reading_beats_a_guess_wherever_it_stands(layout):
    text = "\n".join(layout.format(w=word, r=reading) for word, reading in STATIONS)
    assert read(text) == " ".join(map("=".join, STATIONS))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "食(た)べ物(もの)\nお茶(ちゃ)\n東京(とうきょう)タワー",
            "食べ物=たべもの お茶=おちゃ 東京タワー=とうきょうたわー",
        ),
        ("りんご【林檎】\nごま【胡麻】", "林檎=りんご 胡麻=ごま"),
        ("りんご 林檎\nごま 胡麻", "林檎=りんご 胡麻=ごま"),
        ("狐 <キツネ>\n小鳥遊（たかなし）\nねこ", "狐=きつね 小鳥遊=たかなし ねこ=ねこ"),
        ("山田 太郎 やまだ たろう\n鈴木 花子 すずき はなこ", "山田 太郎=やまだたろう 鈴木 花子=すずきはなこ"),
        ("林檎 (ringo)\n東京 (Tokyo)\nねこ (cat)", "林檎=りんご 東京=とうきょう ねこ=ねこ"),
        ("林檎 ringo\n神戸 gōdo\nネコ neko", "林檎=りんご 神戸=ごうど ネコ=ねこ"),
        ("りんご\n上手\tかみて\nごりら\nねこ\t動物", "りんご=りんご 上手=かみて ごりら=ごりら ねこ=ねこ"),
        ("家（うち、いえ）\n駅（えき）", "家=うち 家=いえ 駅=えき"),
        ("ポリゴン2（ぽりごんつー）\nリス（げっしるい）", "ポリゴン2=ぽりごんつー リス=りす"),
        ("001フシギダネ\n002フシギソウ", "フシギダネ=ふしぎだね フシギソウ=ふしぎそう"),
        ("りんご apple\nごりら gorilla", "りんご=りんご ごりら=ごりら"),
        ("動物：いぬ、ねこ\n果物：もも、なし（秋、冬）", "いぬ=いぬ ねこ=ねこ もも=もも なし=なし"),
        ("# 果物\nもも\n\n【動物】\nいぬ\n野菜：\nなす\n// おわり", "もも=もも いぬ=いぬ なす=なす"),
        ("りんご → ごりら → らっぱ", "りんご=りんご ごりら=ごりら らっぱ=らっぱ"),
        ("가격03\n사과05\n나무\n과자(菓子)", "가격=가격 사과=사과 나무=나무 과자=과자"),
        ("apple りんご\nice cream アイス", "apple=apple ice cream=icecream"),
        ("猫 [ねこ] cat\n犬 [いぬ] dog", "猫=ねこ 犬=いぬ"),
        ("元町・中華街 もとまち・ちゅうかがい\n豊田 とよた", "元町・中華街=もとまちちゅうかがい 豊田=とよた"),
        ("【いぬ】ひとになつくどうぶつ\n【ねこ】ねずみをとる", "いぬ=いぬ ねこ=ねこ"),
        ("[動物] ライオン丸（らいおんまる）\n[果物] りんご", "ライオン丸=らいおんまる りんご=りんご"),
        ("あ行\nあり\nか行\nかめ (爬虫類", "あり=あり かめ=かめ"),
        ("一、あり\n二、かめ", "あり=あり かめ=かめ"),
        ("  12 cat\n   1 egg\n   1 tub\n   1 fig", "cat=cat egg=egg tub=tub fig=fig"),
        ("г. Москва\nг. Анапа", "Москва=москва Анапа=анапа"),
        ("['cat', 'red panda']", "cat=cat red panda=redpanda"),
        ('{"神戸": "ごうど", "猫": "ねこ"}', "神戸=ごうど 猫=ねこ"),
        ("apple りんご、林檎\negg たまご、卵", "apple=apple egg=egg"),
        ("Farfetch&#39;d\nAbra\nOnix", "Farfetch'd=farfetchd Abra=abra Onix=onix"),
        ("사과 沙果\n과자 菓子", "사과=사과 과자=과자"),
        ("【果物】りんご\n【動物】ごりら", "りんご=りんご ごりら=ごりら"),
        ("cat (n.) a small animal\nrun (v.) to go fast", "cat=cat run=run"),
        ("神戸《ごうど》\n｜土井《どい》", "神戸=ごうど 土井=どい"),
        ("<ruby>豊田<rt>とよた</rt></ruby>\n<ruby>猫<rp>(</rp><rt>ねこ</rt><rp>)</rp></ruby>", "豊田=とよた 猫=ねこ"),
        ("NASA（なさ）\n寿司（すし）", "NASA=なさ 寿司=すし"),
        ("apple（りんご）\negg（たまご）", "apple=apple egg=egg"),
        ("豊田\nとよた\n\n高崎\nたかさき\n\n狐\nきつね", "豊田=とよた 高崎=たかさき 狐=きつね"),
        ("■くだもの\nもも\nなし\n■どうぶつ\nいぬ", "もも=もも なし=なし いぬ=いぬ"),
        ("■もも\n■なし", "もも=もも なし=なし"),
        ("しりとり用 単語リスト（4月）\n\nもも\nなし", "もも=もも なし=なし"),
        ("ジャーナリスト\n\nもも\nなし", "ジャーナリスト=じゃーなりすと もも=もも なし=なし"),
        ("Week 3 words\n====\ncat\n; old\ntub *\nSource: https://example.org/a", "cat=cat tub=tub"),
        ("A\nant\n\nB\nbee\nbag", "ant=ant bee=bee bag=bag"),
        ("き\n\nきつね\n\nめ\n\nめだか", "き=き きつね=きつね め=め めだか=めだか"),
        ("りんご・ごりら・らっぱ", "りんご=りんご ごりら=ごりら らっぱ=らっぱ"),
        ("1. cat 2. red panda", "cat=cat red panda=redpanda"),
        ("cat, Apollo 11, tub", "cat=cat Apollo 11=apollo tub=tub"),
        ("25 ピカチュウ\n1 フシギダネ\n6 ヒトカゲ", "ピカチュウ=ぴかちゅう フシギダネ=ふしぎだね ヒトカゲ=ひとかげ"),
        ("3 cat\n1 dog\n7 emu", "cat=cat dog=dog emu=emu"),
        ("shopping list\n\ntub\n\nbag", "shopping list=shoppinglist tub=tub bag=bag"),
        ("レオナルド・ダ・ヴィンチ", "レオナルド・ダ・ヴィンチ=れおなるどだゔぃんち"),
        ("cat\ndog <- too easy\nemu\nfox -- maybe\nowl", "cat=cat dog=dog emu=emu fox=fox owl=owl"),
        ("北海道の市\n\n札幌 さっぽろ\n函館 はこだて\n小樽 おたる", "札幌=さっぽろ 函館=はこだて 小樽=おたる"),
        ("cat\t\t\ndog\tx\t\nemu\t\t\nfox\tx\t", "cat=cat dog=dog emu=emu fox=fox"),
        ("date: a fruit\negg: a food\ngoat: a beast\ntub: a bath", "date=date egg=egg goat=goat tub=tub"),
        ("Details\tValues\nгород\tнаселение\nОмск\t1100\nКурск\t440", "Омск=омск Курск=курск"),
        ("an apple\nthe egg\nto go", "apple=apple egg=egg go=go"),
        ("A is for apple\nB is for ball", "apple=apple ball=ball"),
        ("あ…あひる\nい…いぬ", "あひる=あひる いぬ=いぬ"),
        ("cat\na small pet\negg\nwhat a hen lays\ntub\na kind of bath", "cat=cat egg=egg tub=tub"),
        ("フランスの旗 フランス\nドイツの旗 ドイツ", "フランス=ふらんす ドイツ=どいつ"),
        ("가:價:값 가\n나:那:\n다:多:", "가=가 나=나 다=다"),
        ("ねこ\nいぬ｜わんこ\nさる", "ねこ=ねこ いぬ=いぬ さる=さる"),
        ('{"JP": "Japan", "PE": "Peru"}', "Japan=japan Peru=peru"),
        ('{"猫": {"kana": "ねこ"}, "犬": {"kana": "いぬ"}, "神戸": {"kana": "ごうど"}}', "猫=ねこ 犬=いぬ 神戸=ごうど"),
        ('{"word": "cat"}\n\n{"word": "tub"}\n', "cat=cat tub=tub"),
        ("word | note\n--- | ---\ncat | pet, small", "cat=cat"),
        ("+------+---+\n| word | n |\n+------+---+\n| cat  | 3 |\n+------+---+", "cat=cat"),
        ("cat - red panda", "cat=cat red panda=redpanda"),
        ("①あり\u3000②かめ\n③さる\u3000④たこ", "あり=あり かめ=かめ さる=さる たこ=たこ"),
        (
            "2026.08.03 月曜日\n20:01 ママ りす\n20:02 パパ すし\n20:03 ママ しか\n20:04 パパ かめ",
            "りす=りす すし=すし しか=しか かめ=かめ",
        ),
        ("[LINE] トーク履歴\n\n9:01\tママ\tりす\n9:02\tママ\t[スタンプ]\n9:03\tママ\tすし", "りす=りす すし=すし"),
        ("#separator:tab,,\n#tags column:3,,\nねこ,cat,n5\nこま,top,n5", "ねこ=ねこ こま=こま"),
        (
            "山名\tよみ\t標高\n(m)\t山系\n北岳\tきただけ\t3,193\t赤石\n剱岳\tつるぎだけ\t2,999\t飛騨\n白山\tしらやま\t2,702\t両白",
            "北岳=きただけ 剱岳=つるぎだけ 白山=しらやま",
        ),
    ],
)
def test_entries_of_other_shapes(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "林檎（くだもの）\n狸（どうぶつ）\n喇叭（がっき）",
        "林檎（くだもの）\n西瓜（くだもの）",
        "中国(ホンコン)\nコンゴ共和国(ブラザビル)",
    ],
)
def test_kana_that_does_not_sound_like_its_word_is_a_note(text):
    words = load(text, rules="ja", final_n="last")
    assert len(words.guessed()) == len(words) == text.count("\n") + 1
    assert words.meaning(0) in ("くだもの", "ホンコン")


def test_pinyin_beside_an_idiom_is_its_reading():
    for layout in ("{} {}", "{}（{}）", "{},{}"):
        text = layout.format("一心一意", "yī xīn yī yì") + "\n" + layout.format("长年累月", "zhǎng nián lěi yuè")
        assert read(text, rules="zh", match="tone") == "一心一意=yī xīn yī yì 长年累月=zhǎng nián lěi yuè"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("単語,読み\n家,うち; いえ\n傘,かさ (をさす)\n梨,（なし）", "家=うち 家=いえ 傘=かさ 梨=なし"),
        ("単語,読み\n家,うち・いえ\n山田太郎,やまだ・たろう", "家=うち 家=いえ 山田太郎=やまだたろう"),
        (
            "word,romaji\n東京,Tokyo\n大阪,Ōsaka\nコーヒー,kohi\n神戸,goudo",
            "東京=とうきょう 大阪=おおさか コーヒー=こーひー 神戸=ごうど",
        ),
        ("expression,reading,romaji\n神戸,ごうど,godo\n猫,ねこ,neko", "神戸=ごうど 猫=ねこ"),
        ("漢字,ひらがな,カタカナ\n神戸,ごうど,ゴウド\n,ねこ,ネコ", "神戸=ごうど ねこ=ねこ"),
        ("駅名,駅名かな,県かな\n神戸,ごうど,ぐんま\n高崎,たかさき,ぐんま", "神戸=ごうど 高崎=たかさき"),
        ("名前,分類,おと\n神戸,エキ,ごうど\n高崎,エキ,たかさき\n猫,ペット,ねこ", "神戸=ごうど 高崎=たかさき 猫=ねこ"),
        ("name,kana\n大塚(東京),おおつか\nねこ,NULL\nいぬ,-", "大塚(東京)=おおつか ねこ=ねこ いぬ=いぬ"),
        ("名前,なまえ\n神戸,ごうど\n猫,ねこ", "名前=なまえ 神戸=ごうど 猫=ねこ"),
        ("word,reading\napple,ˈæpəl\ngoat,ɡoʊt", "apple=apple goat=goat"),
        ("word,reading level\napple,easy\negg,easy\ngoat,hard", "apple=apple egg=egg goat=goat"),
        ("word,reading\ncat,\n7up,sevenup\ntub,", "cat=cat 7up=sevenup tub=tub"),
        ("слово,reading\nдом,dom\nмак,mak", "дом=дом мак=мак"),
        ("city,population\nOslo,5\nRome,9", "Oslo=oslo Rome=rome"),
        ("city,country\nOslo,Norway\nRome,Italy", "Oslo=oslo Rome=rome"),
        ("country,city\nItaly,Pisa\nItaly,Rome", "Pisa=pisa Rome=rome"),
        ("name,kana\n東京,Tōkyō\n新橋,Shimbashi", "東京=とうきょう 新橋=しんばし"),
        ("汉字,拼音\n一心一意,yī xīn yī yì", "一心一意=一心一意"),
        ("山名,よみ,都道府県\n北岳,きただけ,山梨県\n剱岳,つるぎだけ,富山県", "北岳=きただけ 剱岳=つるぎだけ"),
        ("Song,Country\nHello,Wales\nImagine,England", "Hello=hello Imagine=imagine"),
        ("名前,ことば\nママ,りす\nパパ,すし\nママ,しか\nパパ,かめ", "りす=りす すし=すし しか=しか かめ=かめ"),
        ("表1\nことば,メモ\nりす,\nすし,\nしか,", "りす=りす すし=すし しか=しか"),
        ('"","x"\n"1","cat"\n"2","tub"', "cat=cat tub=tub"),
        ("単語,読み\nあ行,あぎょう\nか行,\n#REF!,#REF!\n駅,えき", "あ行=あぎょう 駅=えき"),
        ("No,Chinese,Pinyin\n1,爱好,àihào\n2,电脑,diànnǎo", "爱好=爱好 电脑=电脑"),
        ("city,5\nyak,9", "city=city yak=yak"),
        ("cat,3\ntub,4\ntotal,90", "cat=cat tub=tub total=total"),
        ("red panda\nart room\nname\near", "red panda=redpanda art room=artroom name=name ear=ear"),
        ("| word | note |\n|---|---|\n| cat | pet |", "cat=cat"),
    ],
)
def test_columns_of_words_and_readings(text, expected):
    assert read(text, "list.csv") == expected


@pytest.mark.parametrize(
    ("text", "option", "answer", "expected"),
    [
        ("사과나무 식물\n무지개 자연", "format='columns'", {"format": "columns", "word_column": 1}, "사과나무 무지개"),
        (
            "りんご ごりら らっぱ\nぱせり りす",
            "format='words'",
            {"format": "words"},
            "りんご ごりら らっぱ ぱせり りす",
        ),
        ("cat tub bag\ngoat toy yak", "format='words'", {"format": "words"}, "cat tub bag goat toy yak"),
        ("cat, red panda, bag\ngoat, toy", "format='words'", {"format": "words"}, "cat red panda bag goat toy"),
        ("cat/tub\ngoat/toy", "format='words'", {"format": "words"}, "cat tub goat toy"),
        (
            "りんご・ごりら・らっぱ\nぱせり・りす・すいか",
            "format='words'",
            {"format": "words"},
            "りんご ごりら らっぱ ぱせり りす すいか",
        ),
        (
            "cat pet\ndog pet\nfig fruit\npear fruit",
            "word_column=1",
            {"format": "columns", "word_column": 1},
            "cat dog fig pear",
        ),
        (
            "動物：ねこ\n動物：いぬ\n動物：さる",
            "format='columns'",
            {"format": "columns", "word_column": 2},
            "ねこ いぬ さる",
        ),
        (
            "林檎,フルーツ\n胡麻,スパイス\n抹茶,ドリンク",
            "word_column=",
            {"word_column": 2},
            "フルーツ スパイス ドリンク",
        ),
        ("あか ねこ\nしろ いぬ", "as_written=True", {"as_written": True}, "あか ねこ しろ いぬ"),
        (
            "Москва Центр\nАнапа Юг\nКурск Центр\nСочи Юг",
            "word_column=1",
            {"format": "columns", "word_column": 1},
            "Москва Анапа Курск Сочи",
        ),
        ("Austin TX\nKent OH\nTampa FL", "word_column=1", {"format": "columns", "word_column": 1}, "Austin Kent Tampa"),
        ("prefecture,city\nIwate,Morioka\nMie,Tsu", "word_column=", {"word_column": 2}, "Morioka Tsu"),
        (
            "Омск Сибирь\nКурган Урал\nСочи Юг\nКазань Поволжье",
            "word_column=1",
            {"format": "columns", "word_column": 1},
            "Омск Курган Сочи Казань",
        ),
        ("River,City\nNile,Cairo\nSeine,Paris", "word_column=", {"word_column": 1}, "Nile Seine"),
        ("English,Japanese\ncat,ねこ\ndog,いぬ", "word_column=", {"word_column": 1}, "cat dog"),
        ("kuća\nćaća\nljeto\nžaba", "rules='hr'", {"rules": "hr"}, "kuća ćaća ljeto žaba"),
    ],
)
def test_a_doubtful_list_gets_a_question_whose_answer_works(text, option, answer, expected):
    with pytest.raises(ShiritoriError, match=option):
        load(text)
    assert " ".join(load(text, **answer).texts) == expected


@pytest.mark.parametrize(
    "line",
    ["The children went down to the river after school that day.", "きのうは雨がふった。だから家で本を読んでいた。"],
)
def test_prose_is_not_a_word_list(line):
    with pytest.raises(ShiritoriError, match="sentences"):
        load(f"{line}\n{line[1:]}")


def test_a_list_in_another_script_than_the_rules_gets_a_question():
    with pytest.raises(ShiritoriError, match="not in the script of the ja rules"):
        load("apple\negg\ngoat", rules="ja")
    assert load("NHK\nDVD", rules="ja").readings == ["えぬえいちけー", "でぃーぶいでぃー"]


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        ("Porygon2|Nidoran♀|Mr. Mime|Type: Null|Farfetch'd|Ho-Oh|Mime Jr.|7-Eleven|AC/DC|C#|Abra", None),
        ("New York|Los Angeles|San Jose|Baker Street|Oxford Street|Fleet Street", None),
        ("the lord of the rings|gone with the wind|a tale of two cities", None),
        ("Tom Hanks|Emma Watson|Will Smith|Brad Pitt|Jack Black|Luka Modrić|Kylian Mbappé", None),
        ("South Africa|New Zealand|Costa Rica|North Korea|South Korea", None),
        ("give up|look after|take off|put on", None),
        ("BLUE WHALE|POLAR BEAR|SEA LION", None),
        ("x-ray|yo-yo|t-shirt", None),
        ("Up|The Lion King|Jaws|Back to the Future|Heat|Gone with the Wind", None),
        ("Toy Story|Star Wars|The Lion King|Iron Man|Jurassic Park", None),
        ("食べる|飲む|走る|書く", "ja"),
        ("ice cream|red panda|polar bear|hot dog", None),
        ("山田 太郎|鈴木 花子|田中 一郎", "ja"),
        ("レオナルド・ダ・ヴィンチ|ガリレオ・ガリレイ|アイザック・ニュート", None),
        ("1月|2月|3月|4月", "ja"),
        ("Apollo 11|Apollo 12|Apollo 13", "en"),
        ("Apollo 11|Apollo 12|Gemini 4|Voyager 1", None),
        ("7 Up|3 Musketeers|100 Grand", None),
        ("2階|3月|4時", "ja"),
        ("1. FC Köln|2001: A Space Odyssey|Alien|Up|Jaws|Heat|Rocky", None),
        ("A. Lincoln|J. Adams|B. Harrison", None),
        ("Baker Street|Bond Street|Old Street|Green Park|Hyde Park", None),
        ("Henry II|Edward II|Richard II|Henry IV|Edward IV|Henry VI", None),
        ("Московская область|Тверская область|Пермский край|Алтайский край", None),
        ("Нижний Новгород|Старый Оскол|Набережные Челны|Сергиев Посад", None),
        ("Лев Толстой|Антон Чехов|Анна Ахматова|Александр Пушкин|Александр Блок", None),
        ("học sinh|sinh viên|viên gạch|vô tuyến điện", None),
        ("Zürich|São Paulo|Košice|Łódź|Malmö|Oslo|Rome|Lima|Kyiv", None),
        ("[|[[|1. a|#!/bin/sh|a(b)|run-parts|x:", "plain"),
    ],
)
def test_an_honest_list_is_neither_changed_nor_questioned(words, rules):
    assert load(words.replace("|", "\n"), rules=rules).texts == words.split("|")


def test_the_summary_says_what_was_done_and_shows_how_words_were_read(cli, write):
    summary = cli(
        "inspect", write("# えき\n1. 豊田（とよた）\n2. ミャンマー (ビルマ)\n3. いぬ/ねこ\n4. さる\n5. とり")
    ).stderr
    assert "5 entries such as '1. 豊田（とよた）' (--as-written" in summary
    assert "豊田（とよた） と→た" in summary
    assert "1 skipped" in summary and "read 'いぬ/ねこ' as one word" in summary


def test_notes_name_a_file_only_among_several_and_without_its_folder():
    numbered, plain = Upload("lists/a.txt", b"1. cat\n2. tub"), Upload("lists/b.txt", b"bag\ngoat")
    assert not any("a.txt" in remark for remark in shiritori.load(numbered).summary().remarks)
    assert shiritori.load(numbered, plain).summary().remarks[0].startswith("a.txt: took the word out of 2 entries")


@pytest.mark.parametrize("letters", ["a b c", "A B C", "i ii iii", "ア イ ウ", "가 나 다", "а б в", "1-1 1-2 2-1"])
def test_letters_in_their_order_are_markers(letters):
    words = ["cat", "red panda", "tub"]
    for layout in ("{} {}",) if "-" in letters else ("{}. {}", "{}) {}", "({}) {}", "{}．{}"):
        assert load("\n".join(map(layout.format, letters.split(), words))).texts == words


def test_a_bracket_inside_a_word_reads_its_start_and_the_rest_is_a_guess():
    words = load("神戸（ごうど）駅\nお茶の水（おちゃのみず）駅\n豊田駅（とよたえき）")
    assert words.readings == ["ごうどえき", "おちゃのみずえき", "とよたえき"]
    assert len(words.guessed()) == 2


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        ("사과(沙果)\n과자(菓子)\n자동차(自動車)", "cp949", ["사과", "과자", "자동차"]),
        ("駅名,カナ\r\n札幌,ｻｯﾎﾟﾛ\r\n函館,ﾊｺﾀﾞﾃ\r\n小樽,ｵﾀﾙ", "cp932", ["札幌", "函館", "小樽"]),
        ("АРБУЗ\nЗАМОК\nКОРОВА\nТРАВА", "cp1251", ["АРБУЗ", "ЗАМОК", "КОРОВА", "ТРАВА"]),
        ("しりとり\nりんご\nごりら\nらっぱ", "cp932", ["しりとり", "りんご", "ごりら", "らっぱ"]),
        ("リンゴ\nゴリラ\nラッパ", "cp932", ["リンゴ", "ゴリラ", "ラッパ"]),
        ("りんご\nごりら", "iso2022_jp", ["りんご", "ごりら"]),
    ],
)
def test_a_list_that_was_decoded_rightly_is_not_questioned(text, encoding, expected):
    assert shiritori.load(Upload("list.txt", text.encode(encoding))).texts == expected


def test_a_name_and_the_name_of_its_reading_are_a_header():
    with pytest.raises(ShiritoriError, match="a header and no rows"):
        load("駅コード,駅名,駅名カナ,路線", "list.csv")


def test_koi8_is_not_taken_for_capitals():
    with pytest.raises(ShiritoriError, match="decoded wrongly"):
        shiritori.load(Upload("list.txt", "арбуз\nзамок\nкот\nтрава".encode("koi8-r")))


def test_taking_apart_keeps_each_row_with_its_weight_and_columns():
    words = load("word,reading,line,score\n# a note,,,0\n家,うち;いえ,A,1\n駅,えき,B,2", "a.csv", weight_column="score")
    assert words.weights == [1, 1, 2]
    assert [words.other_columns(word)["line"] for word in range(3)] == ["A", "A", "B"]


@given(
    st.lists(st.text("林檎りんゴab1 .、,(（）)[]:/#-→\t\u200b", max_size=9), max_size=5),
    st.sampled_from([None, "ja", "en", "ko"]),
)
def test_any_text_is_read_or_refused_and_no_bracket_or_digit_is_linked_on(lines, rules):
    try:
        words = load("\n".join(lines), rules=rules)
    except ShiritoriError:
        return
    assert all(letter.replace("/", "").isalpha() for word in words for letter in (word.head, word.tail))


def test_a_long_list_is_taken_apart_as_a_short_one_is():
    odd = {
        "神戸（ごうど）駅": "ごうどえき",
        "お茶(ちゃ)": "おちゃ",
        "食(た)べ物(もの)": "たべもの",
        "ねこ（どうぶつ）": "ねこ",
    }
    lines = [f"{word}（{reading}） # station" for word, reading in STATIONS] * 500
    lines[1500:1500] = ["【えき】", *odd, "林檎（りんご）（果物）"]
    words = load("\n".join(lines), repeats="row")
    assert words.readings[1499:1506] == ["うえの", *odd.values(), "りんご", "とよた"]
    assert [words.meaning(word) or "" for word in range(1499, 1505)] == ["station", "", "", "", "どうぶつ", "果物"]
