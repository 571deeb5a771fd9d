"""Which Japanese words are not fit to show unasked: sexual words, slurs, hard drugs and graphic violence."""

import re
from functools import cache

from ja_evidence import is_kana, labels
from jmdict import Entry, Sense

_TAGS = {
    "vulgar expression or word",
    "derogatory",
    "sensitive",
    "rude or X-rated term (not displayed in educational software)",
}
_GLOSSES = re.compile(
    r"""\b(?:
    sex(?:ual(?:ly|ity)?|y|ting)?(?!\ (?:chromosome|ratio|discrim|differen|determin|reproduction|education))
    |porn\w*|eroti\w+|obscen\w+|lewd\w*|lust|lustful|lech\w+|lascivious\w*|licentious\w*|salacious|carnal|smut\w*|bawdy
    |rape[sd]?(?!\ (?:blossom|seed|oil|flower))|rapist|raping|molest\w*|grop(?:er|ing)(?!\ (?:for|in))|incest\w*
    |sodom\w+
    |p(?:a)?edophil\w+|pederast\w*|catamite|lolita|bestiality|necrophil\w+|fetish\w*|voyeur\w*|pervert|perversion
    |masturbat\w+|onanism|orgasm\w*|ejaculat\w+|semen|coit(?:us|al)|copulat\w+|fornicat\w+|adulter(?:y|er|ess|ous)
    |fellatio|cunnilingus|blow\ ?job|hand\ ?job|dildo|vibrator|condom|aphrodisiac|orgy|bondage|bdsm|sadis\w+|masochis\w+
    |penis\w*|penile|phall\w+|vagin\w+|vulva\w*|clitor\w+|labia|testic\w+|testis|scrot\w+|genital\w*|pubic|foreskin
    |glans
    |hymen|deflower\w*|virginity|impotence|erectile|venereal|syphili\w+|gonorrh\w+|anal(?!\ fin)|anus
    |nipples?|boobs?
    |tits
    |prostitut\w+|brothel\w*|whore\w*|harlot|hooker|courtesans?|pimp\w*|streetwalker|call\ girl
    |red[-\ ]light\ (?:district|area)
    |(?:pleasure|licensed)\ (?:quarters?|district)|soapland|love\ hotel|strip(?:tease|per|\ club|\ show)
    |concubin\w+
    |gigolo
    |nude|nudity|nudis\w+|topless|panty|panties|upskirt
    |adult\ (?:video|film|movie|toy|goods|entertainment|site|book|game)
    |fuck\w*|cunt|slut\w*|nigger|negro\w*|faggot|chink|jap|retard(?:ed)?|cripple|burakumin|outcastes?|untouchables?
    |heroin|cocaine|methamphetamine|amphetamine|opium|marijuana|cannabis|hashish|lsd|mdma|narcotics?|hallucinogen\w*
    |(?:illegal|illicit|stimulant|designer|recreational|hard)\ drugs?|drug\ (?:addict|abuse|deal|traffick|smuggl)\w*
    |junkie|(?:child|animal|elder|physical)\ (?:abuse|cruelty)|domestic\ violence|(?:white|racial)\ supremac\w+
    |behead\w*|decapitat\w+|dismember\w*|disembowel\w*|mutilat\w+|tortur\w+|massacre\w*|genocide|lynch\w*|cannibalism
    |suicides?|seppuku|harakiri|hara-kiri|self-harm|murder\w*|\w*(?:matr|patr|parr|infant|fratr|hom|fil|uxor)icide
    |strangl\w+|strangulation|(?:to|by)\ death|death\ by|severed\ head|crucifixion|castrat\w+
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)

_SIDE_GLOSSES = re.compile(
    r"""\b(?:
    naked(?!\ (?:eye|blade|sword|barley))|mistress|paramour|illicit|love\ affair|intercourse|sleeping\ together|amorous
    |wanton|womani[sz]\w+|philander\w+|playboy|cuckold|seduc\w+|flirt\w*|sensual\w*|libido|chastity|indecen\w+|hentai
    |virgin(?!\ (?:forest|mary|soil|land|olive))|breasts|buttocks?|crotch|groin|sperm(?!\ whale)|contracept\w+|abortion
    |hostess|host\ club|cabaret|escort\ service|compensated\ dating|dating\ site|nightlife|gravure|lingerie|g-string
    |peep(?:ing)?|yaoi|transvest\w+|cross-dress\w+|bedchamber|massage\ parlou?r|comfort\ wom\w+|eunuch|kinky
    |insane|lunatic|madman|idiot|imbecile|moron|barbarians?|savages?|midget|leper|beggar|hag|bitch|bastard|ugly
    |half-breed|mixed.race|pejorative|ethnic\ slur|nazis?m?|shit|excrement|feces
    |psychedelic|psychoactive|opioid|drug\ (?:use|user|party|trade|ring)
    |corpses?|executioner|execution\ (?:by|ground|site)|death\ penalty|capital\ punishment|human\ sacrifice|terroris\w+
    |killing(?!\ (?:time|two))|slaughter\w*|assassin(?!\ bug)\w*|stabbing|bloodbath|carnage|impal(?:ing|ement)
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
"""Less certain signs, for the rare words, of which an innocent one is little missed."""

# In a word that is not common, these are seldom innocent, and to leave out an innocent one costs little.
_SPELLINGS = re.compile(
    "[妾屠屍妓廓聾唖跛癩痴糞裸艶]|殺(?![菌虫鼠])|盲(?![導腸点])|乞食|土人|支那|非人|片輪|馬鹿|阿呆|奴隷|部落|人種|狂[人女]|"
    "遊[女郭里]|女郎|色[事情町里女]|情[婦夫交]|夜[伽這]|[死処極絞]刑|[変焼惨轢爆刑情圧]死|首[切斬吊実]|陰[嚢部門]|肛門|"
    "性[愛的病感戯技具]|乳[首房輪頭繰]|[巨爆貧美微横下上片垂れ]乳$|[桃巨美]尻|尻[軽穴]|ヌード(?!ル)|^エロ|セクシ|"
    # Short katakana stand inside innocent loanwords, as ブス does in ドライブスルー.
    "^(?:ホモ(?!サピ|ロ|ニ|ジ|フォ)|レズ|ド?ブス|デブ(?!リ)|バカ(?![ンラロ])|クソ)|(?<![ァ-ー])(?:ホモ|レズ|ブス|デブ|バカ|クソ)$"
)
_INNOCENT_SPELLINGS = re.compile("裸[足眼子麦]|音痴|愚痴|唖然|[相減忙黙併封必]殺|殺(?:到|風景)|女郎[花蜘]|[郷本]土人")


def has_unfit_gloss(gloss: str) -> bool:
    return _GLOSSES.search(gloss) is not None


def seems_unfit(entry: Entry) -> bool:
    """By JMdict's tags and glosses. A common word is not condemned for a side sense, as ピザ and 息子 would be."""
    is_common = any(form.priorities for form in entry.readings)
    if is_common:
        return _is_unfit(entry.senses[0])
    spelling = _INNOCENT_SPELLINGS.sub("", (entry.spellings or entry.readings)[0].text)
    return any(map(_is_unfit, entry.senses)) or _SPELLINGS.search(spelling) is not None


def is_suspect(text: str, glosses: str) -> bool:
    """A wider net, for a rare word: a doubtful gloss, or a word labelled unfit inside it, as in 合法ドラッグ."""
    return _SIDE_GLOSSES.search(glosses) is not None or _holds_unfit_word().search(text) is not None


@cache
def _holds_unfit_word() -> re.Pattern[str]:
    # Short kana turn up inside anything.
    words = [word for word in labels("unfit") if len(word) >= (4 if is_kana(word) else 2)]
    return re.compile("|".join(map(re.escape, words)))


def _is_unfit(sense: Sense) -> bool:
    return bool(sense.tags & _TAGS) or has_unfit_gloss("; ".join(sense.glosses))
