import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_ncbracket.crosslingual.aligner import Translation, align_by_lexicon, align_by_links
from spacy_ncbracket.crosslingual.corpora import Segment
from spacy_ncbracket.crosslingual.languages import tokenize
from spacy_ncbracket.crosslingual.layouts import is_layout, part, positions
from spacy_ncbracket.crosslingual.lexicon_learning import Sample, content_words, learn_lexicon
from spacy_ncbracket.crosslingual.occurrence import bracket_occurrence
from spacy_ncbracket.crosslingual.systems import top_trees
from spacy_nominals.errors import UserError

STEMS = {
    "oil": {"erdol": 40, "petrol": 50},
    "price": {"preis": 60, "prix": 70},
    "rise": {"anstie": 40, "hausse": 40},
    "database": {"base": 80, "donnee": 10},
}


def align(compound, language, text):
    words = compound.split()
    return align_by_lexicon(words, [STEMS.get(word, {}) for word in words], Translation(tokenize(text), language))


@pytest.mark.parametrize(
    ("compound", "language", "text", "layout"),
    [
        ("oil price rise", "de", "Der Anstieg der Erdölpreise hält an.", "2 der 0+1"),
        ("oil price rise", "de", "ERDÖLPREIS-ANSTIEG", "0+1 - 2"),
        (
            "oil price rise",
            "fr",
            "Le prix du pain suit de très près la hausse des prix du pétrole",
            "2 des 1 du 0",
        ),
        ("oil price rise", "fr", "une hausse brutale du prix du pétrole", "2 * du 1 du 0"),
        ("oil price rise", "de", "Die Erdölpreise klettern.", "0+1"),
        ("oil price rise", "fr", "Le plein coûte plus cher.", None),
        ("database price rise", "fr", "bases de données : hausse du prix", "0 de 0 , 2 du 1"),
        ("bitcoin price rise", "fr", "hausse du prix du bitcoin", "2 du 1 du 0!"),
    ],
)
def test_layouts(compound, language, text, layout):
    assert align(compound, language, text) == layout


def test_links_to_function_words_and_stray_links_do_not_count():
    text = "der Anstieg der Erdölpreise hat uns alle im letzten Jahr sehr überrascht"
    assert align_by_links([{3}, {2, 3, 11}, {0, 1}], text, "de") == "2 der 0+1"


def test_positions_are_the_slides():
    assert positions("2 der 0+1", 3) == positions("2 der 0? - 1", 3) == ((2,), (2,), (0,))
    assert positions("3 de 2 du 1 0", 4) == ((5,), (4,), (2,), (0,))


def test_a_part_must_be_whole_and_unbroken():
    assert part("3 de 2 du 1? 0", 1, 4) == "2 de 1 du 0?"
    assert part("3 0 di 2 allo 1", 1, 4) is None
    assert part("3 de 2 du 0", 1, 4) is None


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["prix", "hausse", "pétrole", "de", "-", "7", "½"]) | st.text(max_size=4)))
def test_any_text_gives_a_layout_or_none(pieces):
    for language, glue in ("fr", " "), ("de", ""):
        layout = align("oil price rise", language, glue.join(pieces))
        assert layout is None or is_layout(layout, 3)


def test_the_lexicon_learns_the_parts_of_closed_compounds():
    nouns = {"garden": "Garten", "door": "Pforte", "key": "Schlüssel", "cellar": "Keller"}
    segments = [*nouns.items()] * 3 + [(f"{a} {b}", nouns[a] + nouns[b].lower()) for a in nouns for b in nouns]
    sample = Sample()
    for english, german in segments:
        sample.offer("x", content_words(english), Segment(english, {"de": german}))
    lexicon = learn_lexicon(("de", sample.examples["de"]))
    assert {word: next(iter(stems)) for word, stems in lexicon.items()} == {
        word: tokenize(german)[0][:6] for word, german in nouns.items()
    }


def test_one_occurrence_from_its_own_translations():
    translations = {"de": "ein Werbeverbot für Tabak", "da-DK": "forbuddet mod tobaksreklamer"}
    ranking, evidence = bracket_occurrence("tobacco advertising ban", translations)
    assert len(top_trees(ranking)) == 2
    assert evidence["trees"] == {"[tobacco [advertising ban]]": ["de"], "[[tobacco advertising] ban]": ["da"]}
    assert bracket_occurrence("tobacco advertising ban", {"de": "Guten Morgen"}) == ([], {})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("oil price", {}), "3 to 8"),
        (("a b c", {"ja": "x"}), "no lexicon"),
        (("a b c", {}, "x"), "unknown system"),
    ],
)
def test_an_occurrence_that_cannot_be_bracketed(arguments, message):
    with pytest.raises(UserError, match=message):
        bracket_occurrence(*arguments)
