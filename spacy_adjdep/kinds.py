"""Reduces a word to one character, so that the matcher's grammar can be regular expressions.

名 noun             時 noun that can be an adverb   数 numeral           代 pronoun
式 noun that ends a noun sequence (こと, ため)
頭 prefix           尾 suffix that makes a noun     動 verb's stem       副 adverb
状 な-adjective     可 noun that can take な        的 suffix that makes a な-adjective
い く か 幹         an い-adjective's plain, く, かっ and bare forms
イ ク カ            the same forms of a suffix such as やすい
無 莫               ない and なかっ
連 大きな and its like       度 adverb of degree, whatever its tag
な だ で に た て は の       these particles and endings (だ is だっ)
る the old endings なる and たる
様 そう, げ, め     過 すぎる                       用 any other inflected word
「 」 quotes        （ ） brackets                  ・ 、 these marks
_ space             ¶ line break                    x anything else
"""

import unicodedata

ADNOMINAL_ADJECTIVES = frozenset(
    [
        "大きな",
        "小さな",
        "可笑しな",
        "おかしな",
        "主な",
        "色んな",
        "主たる",
        "大いなる",
        "聖なる",
        "更なる",
        "細かな",
    ]
)
DEGREE_WORDS = frozenset(
    [
        "一番",
        "いちばん",
        "大変",
        "たいへん",
        "結構",
        "けっこう",
        "多少",
        "若干",
        "一層",
        "相当",
        "随分",
        "比較的",
    ]
)
DEGREE_FORMS = frozenset(["すごく", "凄く", "ものすごく", "物凄く", "ひどく", "恐ろしく", "著しく", "えらく"])
CLOSING_NOUNS = frozenset(["こと", "もの", "とき", "ため", "ところ", "場合", "限り", "以来", "通り", "とおり"])
ENDINGS = {
    "な": "な",
    "なる": "る",
    "たる": "る",
    "だっ": "だ",
    "で": "で",
    "じゃ": "で",
    "に": "に",
    "た": "た",
}
PARTICLES = {"の": "の", "て": "て", "は": "は", "も": "は"}
MARKS = {
    **dict.fromkeys("「『“〈《【", "「"),
    **dict.fromkeys("」』”〉》】", "」"),
    **dict.fromkeys("(（", "（"),
    **dict.fromkeys(")）", "）"),
    **dict.fromkeys("・･", "・"),
    **dict.fromkeys("、，", "、"),
}
# The first prefix of a tag that fits gives the kind.
TAGS = (
    ("名詞-数詞", "数"),
    ("名詞-普通名詞-副詞可能", "時"),
    ("名詞-普通名詞-形状詞可能", "可"),
    ("名詞-普通名詞-サ変形状詞可能", "可"),
    ("名詞-助動詞語幹", "x"),
    ("名詞", "名"),
    ("記号", "名"),
    ("代名詞", "代"),
    ("接頭辞", "頭"),
    ("接尾辞-名詞的", "尾"),
    ("接尾辞-形状詞的", "的"),
    ("形状詞-助動詞語幹", "x"),
    ("形状詞", "状"),
    ("副詞", "副"),
)


def kind_of(text: str, norm: str, tag: str, form: str) -> str:
    if all(character.isspace() or unicodedata.category(character) == "Cf" for character in text):
        return ("_", "¶", "x")[min(2, text.count("\n") + 2 * text.count("\u2029"))]
    if text in MARKS:
        return MARKS[text]
    if text in DEGREE_WORDS or text in DEGREE_FORMS:
        return "度"
    if text in CLOSING_NOUNS and tag.startswith("名詞"):
        return "式"
    if tag == "連体詞":
        return "連" if norm in ADNOMINAL_ADJECTIVES else "頭" if norm == "我が" else "x"
    if text in ("そう", "げ", "め") and tag.startswith(("形状詞", "接尾辞")):
        return "様"
    if norm == "過ぎる" and text.endswith("る"):
        return "過"
    if tag.startswith("形容詞"):
        return _by_form(text, form, "無く莫幹" if norm == "無い" else "いくか幹")
    if tag == "接尾辞-形容詞的":
        return _by_form(text, form, "イクカ尾")
    if tag == "助動詞":
        return ENDINGS.get(text, "用")
    if tag.startswith("助詞"):
        return PARTICLES.get(text, "x")
    if tag.startswith("動詞"):
        return "動" if form == "連用形-一般" and norm != "有る" else "用"
    return next((kind for prefix, kind in TAGS if tag.startswith(prefix)), "x")


def _by_form(text: str, form: str, kinds: str) -> str:
    plain, adverbial, past, bare = list(kinds)
    if form.startswith("連体形") or (form.startswith("終止形") and text.endswith(("い", "イ"))):
        return plain
    if form.startswith("連用形"):
        return past if text.endswith("かっ") else adverbial
    return bare if form.startswith("語幹") else "用"
