import pytest

from spacy_ncbracket.folding import fold


@pytest.mark.parametrize(
    "forms",
    [
        "center Centres centers CENTRE",
        "policy policies",
        "cookie cookies",
        "cache caches",
        "beach beaches",
        "process processes",
        "virus viruses",
        "menu menus",
        "house houses",
        "database databases",
        "analysis analyses",
        "woman women",
        "child children",
        "knife knives",
        "valve valves",
        "index indices indexes",
        "color colours",
        "organization Organisations",
        "fertilizer fertilisers",
        "program programmes",
        "license licences",
        "labeling labelling",
        "email e-mails e\u2010mail",
        "tire tyres",
        "file ｆｉｌｅｓ",
    ],
)
def test_every_form_gives_the_first(forms):
    assert {fold(form) for form in forms.split()} == {forms.split()[0]}


@pytest.mark.parametrize(
    "word",
    ["news", "gas", "status", "time-series", "hour", "exercise", "advertising", "specimen", "economics", "s"],
)
def test_lookalikes_are_left_alone(word):
    assert fold(word) == word
