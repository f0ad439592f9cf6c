"""Which phrases are found, and what their adjectives describe."""

import pytest
import spacy

CASES = {
    "髪の長い少女が象の長い鼻をなでた。": "長い 髪, 長い 鼻",
    "日本の美しい山": "美しい 山",
    "目の大きな猫について話した。": "大きな 目",
    "根拠のない噂": "ない 根拠",
    "東京の新しい地下鉄路線": "新しい 路線",
    "音の静かな掃除機と京都の静かな寺": "静か 音, 静か 寺",
    "評価の高い店と客の高い評価": "高い 評価, 高い 評価",
    "私の好きな本": "好き 私",
    "見た目のきれいな料理": "きれい 目",
    "落ち着いた雰囲気の素敵な店": "素敵 店",
    "雰囲気の素敵な店": "素敵 雰囲気",
    "彼のつまらない冗談": "つまら 冗談",
    "辛いものの苦手な娘": "苦手 もの",
    "彼の男らしい態度": "男 態度",
    # Chains
    "耳の大きな犬の長い散歩": "大きな 耳, 長い 散歩",
    "村の小さな背の低い男": "小さな 男, 低い 背",
    "庭の大きな栗の木": "大きな 木",
    "子供の柔らかいゴム製のボール": "柔らかい ボール",
    # Adverbs, tense and negation
    "鼻のとても長い象": "長い 鼻",
    "燃費の非常に良い車": "良い 燃費",
    "背の一番高い人": "高い 背",
    "背のすごく高い人": "高い 背",
    "評価の高かったホテル": "高かっ 評価",
    "背の高くない人": "高く 背",
    "背の高くなかった人": "高く 背",
    "音の静かだった車": "静か 音",
    "音の静かではない車": "静か 音",
    "背の高すぎる人": "高 背",
    "性格の良さそうな人": "良さ 性格",
    "画面の見やすいスマホ": "見 画面",
    # Two adjectives
    "柄の細くて長い傘": "細く 柄, 長い 柄",
    "波の少ない穏やかな海": "少ない 波, 穏やか 海",
    # Spaces and spelling
    "鼻の　長い象": "長い 鼻",
    "鼻の 長い 象": "長い 鼻",
    "鼻の\u200b長い象": "長い 鼻",
    "鼻の\n長い象": "長い 鼻",
    "鼻の\r\n長い象": "長い 鼻",
    "ﾃﾞｻﾞｲﾝの美しいｶﾒﾗ": "美しい ﾃﾞｻﾞｲﾝ",
    "髪の綺麗な女性": "綺麗 髪",
    "髪のきれいな女性": "きれい 髪",
    "政府の不透明な対応": "透明 対応",
    "政府の積極的な対応": "積極 対応",
    # Quotes and brackets
    "「雪国」の美しい文章": "美しい 文章",
    "品質（耐久性を含む）の高い製品": "高い 品質",
}
NOT_THE_PATTERN = [
    "",
    " ",
    "赤いのが欲しい",
    "雪のような肌",
    "部屋の広さ",
    "鼻の\n\n長い象",
    "鼻の\r\n\r\n長い象",
    "鼻の\n　\n長い象",
    "鼻の長い\n\n象",
    "鼻の長\nい象",
    "父の弟らしい人",
    "その名の通り巨大な船",
    "彼は私の学生なわけだ",
    "完成したものの大きな問題が残った",
    "日本の会社で重要な役割を担う",
]


@pytest.mark.parametrize(("text", "expected"), CASES.items())
def test_heads(nlp, heads, text, expected):
    doc = nlp(text)
    assert ", ".join(map(" ".join, heads(doc))) == expected
    assert doc.text == text


@pytest.mark.parametrize("text", NOT_THE_PATTERN)
def test_no_match(nlp, heads, text):
    doc = nlp(text)
    assert not doc.spans["adjdep"]
    assert not heads(doc)


def test_result(nlp):
    doc = nlp("昨日、「雪国」のとても美しかった文章を読んだ。")
    (span,) = doc.spans["adjdep"]
    result = span._.adjdep
    assert (result.n1.text, result.adj.text, result.n2.text) == ("「雪国」", "美しかった", "文章")
    assert (span.label_, result.label, result.head.text) == ("N2", "N2", "文章")
    assert result.phrase.adj.head == "美しい"
    assert result.rule.endswith("→ N2")
    assert str(result).startswith("「雪国」のとても美しかった文章: 美しかった → 文章 (N2, ")
    assert doc[:2]._.adjdep is None


def test_a_noun_further_right_is_labelled_other(nlp):
    doc = nlp("庭の大きな栗の木")
    (span,) = doc.spans["adjdep"]
    assert (span.label_, span._.adjdep.n2.text, span._.adjdep.head.text) == ("OTHER", "栗", "木")


def outline(doc):
    return [
        (span.start_char, span.end_char, span.label_, span._.adjdep.probability, span._.adjdep.rule)
        for span in doc.spans["adjdep"]
    ]


TEXTS = [*CASES, *NOT_THE_PATTERN, "国家公務員の高い給与"]


@pytest.mark.parametrize("mode", "ABC")
def test_every_split_mode_agrees(nlp, mode):
    host = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": mode}}})
    host.add_pipe("adjdep")
    assert [outline(host(text)) for text in TEXTS] == [outline(nlp(text)) for text in TEXTS]


def test_ginza_agrees(nlp, ginza, heads):
    texts = list(filter(str.strip, TEXTS))
    assert list(map(outline, ginza.pipe(texts))) == list(map(outline, nlp.pipe(texts)))
    assert heads(ginza("政府の積極的な対応")) == [("積極的", "対応")]
