"""Accuracy against speed for the default, the transformer's second opinion and the parsers."""

import os

# Before NumPy and torch load: every figure is for one core.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")

from collections.abc import Mapping, Sequence
from itertools import compress
from pathlib import Path
from random import Random
from typing import Annotated

import spacy
import typer
from spacy.language import Language

from spacy_adjdep.evaluation.comparison import arc_is_right, result_for
from spacy_adjdep.evaluation.sentences import parse_once, read_gold_sentences
from spacy_adjdep.phrases import OTHER
from spacy_ncbracket.labelled import Labelled
from spacy_ncbracket.training import assets as english_assets
from spacy_ncbracket.training.evaluation import GROUPS, read_items
from spacy_ncbracket.training.extract import gold_words, read_gold
from spacy_nominals.cli.app import new_app, run
from spacy_nominals.reports import markdown_table, plot
from spacy_nominals.stats import paired_p_value, proportion

from .corpus import Corpus
from .measure import cpu_seconds, drain

Outcomes = Mapping[str, Mapping[str, Sequence[bool]]]
"""For each group of test items, whether each system got each right."""
OURS = {"default": False, "transformer": True}
PARSER_SHARE = 0.02
"""Of the text that our pipelines are timed on."""

app = new_app(__doc__)
Corpora = Annotated[Path, typer.Argument(help="The corpus folder that docs/training.md describes.")]
Text = Annotated[Path, typer.Argument(help="Running text to time on, as for `python -m benchmarks`.")]
Assets = Annotated[Path, typer.Option(help="The folder of English assets.")]
Figure = Annotated[Path | None, typer.Option(help="The plot to write.")]


@app.command()
def english(corpora: Corpora, text: Text, assets: Assets = Path("assets/en"), figure: Figure = None) -> None:
    """Every system gets the gold span of each held-out compound, in its sentence."""
    corpus = Corpus.english(text)
    items = read_items(assets, english_assets.TREEBANK_DEV, english_assets.BLIND_DEV)
    records = {Labelled(tuple(r["words"]), ()).key: r for r in reversed(read_gold(corpora, "dev"))}
    ordered = [records[item.gold.key] for item in items]
    answers = {peer: [item.peers[peer] for item in items] for peer in items[0].peers}
    pipelines = {name: corpus.package.load(transformer=on) for name, on in OURS.items()}
    for name, nlp in pipelines.items():
        component = nlp.get_pipe(corpus.name)
        compounds = (gold_words(nlp.make_doc(record["text"]), record) for record in ordered)
        answers[name] = [component.bracket_spans([words])[0]._.ncbracket.tree for words in compounds]
    outcomes = {
        group: {
            name: [tree in item.gold.readings for item, tree in zip(items, trees, strict=True) if belongs(item)]
            for name, trees in answers.items()
        }
        for group, belongs in GROUPS.items()
    }
    _report(outcomes, corpus, pipelines, figure)


@app.command()
def japanese(
    gold: Annotated[Path, typer.Argument(help="Labelled sentences, as for `adjdep compare`.")],
    text: Text,
    model: Annotated[Path | None, typer.Option(help="A list from `adjdep train`.")] = None,
    cache: Annotated[Path, typer.Option(help="Keeps the parsers' answers.")] = Path("metrics/parses"),
    figure: Figure = None,
) -> None:
    """Ours work from raw text, so a phrase that they miss is an error."""
    corpus, sentences = Corpus.japanese(text), read_gold_sentences(gold)
    texts = [sentence.text for sentence in sentences]
    pipelines = {name: corpus.package.load(transformer=on) for name, on in OURS.items()}
    right = {
        name: list(map(arc_is_right, parse_once(name, texts, pipelines["default"], cache), sentences))
        for name in (corpus.host, "ja_core_news_trf")
    }
    for name, nlp in pipelines.items():
        nlp.get_pipe(corpus.name).initialize(model=model)
        results = map(result_for, (doc.spans[corpus.name] for doc in nlp.pipe(texts)), sentences)
        right[name] = [bool(r and r.label == s.label) for r, s in zip(results, sentences, strict=True)]
    scored = [sentence.label != OTHER for sentence in sentences]
    _report(
        {"all": {name: list(compress(hits, scored)) for name, hits in right.items()}},
        corpus,
        pipelines,
        figure,
    )


def _report(outcomes: Outcomes, corpus: Corpus, pipelines: Mapping[str, Language], figure: Path | None) -> None:
    names = list(outcomes["all"])
    Random(0).shuffle(corpus.sentences)
    speeds = {
        name: _speed(pipelines[name], corpus, corpus.sample_size)
        if name in pipelines
        else _speed(spacy.load(name), corpus, int(PARSER_SHARE * corpus.sample_size))
        for name in names
    }
    rows: list[list[object]] = [
        [
            group,
            len(right["default"]),
            *(proportion(right[name]) for name in names),
            f"{paired_p_value(*(right[name] for name in OURS)):.3f}",
        ]
        for group, right in outcomes.items()
    ]
    rows.append([f"{corpus.unit} a second", "", *(f"{speeds[name]:,.0f}" for name in names), ""])
    print(markdown_table(["", "n", *names, "p"], rows))
    if figure:
        with plot(figure) as axes:
            for name, right in outcomes["all"].items():
                value, low, high = (100 * share for share in proportion(right)[:3])
                colour = "C0" if name in OURS else "grey"
                axes.errorbar(speeds[name], value, [[value - low], [high - value]], fmt="o", color=colour)
                offset, side = (-6, "right") if OURS.get(name) else (6, "left")
                axes.annotate(name, (speeds[name], value), (offset, -3), textcoords="offset points", ha=side)
            axes.set(xscale="log", xlabel=f"{corpus.unit} a second, one core", ylabel="accuracy (%), 95% interval")
            axes.margins(x=0.2)


def _speed(nlp: Language, corpus: Corpus, size: int) -> float:
    """Our two pipelines share caches, so each warms them first and is timed on the text that comes next."""
    drain(nlp.pipe(corpus.fresh(None, size // 4, long=False)))
    texts = corpus.fresh(None, size, long=False)
    return corpus.size(texts) / cpu_seconds(lambda: drain(nlp.pipe(texts)))


if __name__ == "__main__":
    run(app, "python -m benchmarks.transformer")
