"""The Python interfaces: nlp(), nlp.pipe, a component on a host, and bracket()."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

import spacy
from spacy.language import Language

import spacy_ncbracket
from spacy_nominals.reports import markdown_table

from .corpus import Corpus
from .measure import ROUNDS, cpu_seconds, drain, interleaved

PHRASES = 3000
SHAPES: dict[str, tuple[bool, Callable[[Language, Sequence[str]], object]]] = {
    "nlp(), sentences": (False, lambda nlp, texts: drain(map(nlp, texts))),
    "nlp.pipe, sentences": (False, lambda nlp, texts: drain(nlp.pipe(texts))),
    "nlp.pipe, long documents": (True, lambda nlp, texts: drain(nlp.pipe(texts))),
}


def pipeline_table(corpus: Corpus) -> str:
    host = spacy.load(corpus.host)
    pipelines = {
        "load()": (corpus.package.load(), corpus.sample_size),
        "tokenizer alone": (spacy.blank(host.lang), corpus.sample_size),
        corpus.host: (host, corpus.host_sample_size),
    }
    for nlp, _ in pipelines.values():
        drain(nlp.pipe(corpus.sentences[-200:]))
    rows = []
    for shape, (long, run) in SHAPES.items():

        def rate(nlp: Language, size: int, number: int, long: bool = long, run: Callable = run) -> float:
            texts = corpus.fresh(nlp, size, long=long)
            return corpus.size(texts) / cpu_seconds(partial(run, nlp, texts))

        rates = interleaved({name: partial(rate, *pipeline) for name, pipeline in pipelines.items()})
        ours, *peers = rates.values()
        rows.append([shape, f"{ours:,.0f}", *(f"{peer:,.0f} ({ours / peer:.1f}x)" for peer in peers)])
    table = markdown_table([f"{corpus.unit} a second", *pipelines], rows)
    return f"{table}\n\nOn {corpus.host}, the component adds {_overhead(corpus, host):.1%} to the time."


def bracket_table(corpus: Corpus) -> str:
    host = spacy.load(corpus.host)
    batches = _unseen_phrases(corpus)
    phrases = [next(batches) for _ in range(2 * ROUNDS)]
    spacy_ncbracket.bracket("warm up phrase")
    runs: dict[str, tuple[int, Callable]] = {
        "bracket()": (0, partial(map, spacy_ncbracket.bracket)),
        "nlp()": (0, partial(map, host)),
        "bracket_many()": (ROUNDS, spacy_ncbracket.bracket_many),
        "nlp.pipe": (ROUNDS, host.pipe),
    }

    def rate(offset: int, run: Callable, number: int) -> float:
        return PHRASES / cpu_seconds(lambda: drain(run(phrases[offset + number])))

    rates = list(interleaved({name: partial(rate, *run) for name, run in runs.items()}).items())
    rows = [
        [name, f"{ours:,.0f}", f"{peer_name}: {peer:,.0f} ({ours / peer:.1f}x)"]
        for (name, ours), (peer_name, peer) in (rates[:2], rates[2:])
    ]
    return markdown_table(["three-word phrases a second", "ours", corpus.host], rows)


def _overhead(corpus: Corpus, host: Language) -> float:
    """The component is timed apart from the host, because the host's own noise is larger than its share."""
    component = host.create_pipe(corpus.name)
    drain(map(component, host.pipe(corpus.sentences[-200:])))
    docs: list = []
    texts = corpus.fresh(host, 3 * corpus.host_sample_size, long=False)
    host_seconds = cpu_seconds(lambda: docs.extend(host.pipe(texts)))
    return cpu_seconds(lambda: drain(map(component, docs))) / host_seconds


def _unseen_phrases(corpus: Corpus) -> Iterator[list[str]]:
    tagged = corpus.package.load().pipe(corpus.sentences[:5000])
    nouns = [token.text for doc in tagged for token in doc if token.tag_ in ("NN", "NNS") and token.is_alpha]
    random = Random(0)
    while True:
        yield [" ".join(random.sample(nouns, 3)) for _ in range(PHRASES)]
