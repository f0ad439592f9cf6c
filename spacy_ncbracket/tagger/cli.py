"""The commands that train and evaluate the tagger."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_nominals.cli.app import Output, new_app, progress
from spacy_nominals.errors import input_error

app = new_app("Train and evaluate the tagger that finds compounds in raw text.")

Treebank = Annotated[Path, typer.Argument(help="CoNLL-U file with Penn Treebank tags in its XPOS column.")]


@app.command()
def train(
    treebank: Treebank,
    corpora: Annotated[Path, typer.Argument(help='Folder of JSONL files with English text under "en".')],
    output: Annotated[Path, typer.Option("--output", "-o", help="Model file to write.")],
    teacher: Annotated[
        list[str],
        typer.Option(help="Pipeline that tags the corpora; may be repeated. The first needs vectors."),
    ] = ["en_core_web_lg", "en_core_web_sm"],  # noqa: B006
    terms: Annotated[
        list[str],
        typer.Option(help="A corpus that lists terms, by its name without suffixes; may be repeated."),
    ] = [],  # noqa: B006
    words: Annotated[int, typer.Option(min=0, help="Words to take from each corpus, at most.")] = 250_000,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the training sentences.")] = 6,
) -> None:
    """Train a tagger on a treebank and on raw text that other pipelines tag.

    \b
    ncbracket tagger train ewt-train.conllu corpora/ --terms cpv -o tagger.zip
    """
    from spacy import blank

    from spacy_nominals.files import plain_suffix, write_bytes

    from .hosts import load_host
    from .lexicon import build_lexicon
    from .silver import sample_segments, teach
    from .training import train_tagger
    from .treebank import read_treebank

    paths = {path: path.name.split(".")[0] for path in sorted(corpora.iterdir()) if plain_suffix(path) == ".jsonl"}
    if not paths:
        raise input_error(corpora, None, "holds no .jsonl file")
    if unknown := sorted(set(terms) - set(paths.values())):
        raise input_error(corpora, None, f"holds no corpus named {unknown[0]!r}")
    english = blank("en")
    gold = [sentence.retokenised(english) for sentence in read_treebank(treebank)]
    samples = {path: sample_segments(path, words) for path in paths}
    teachers = [load_host(name, exclude=["parser", "ner", "lemmatizer", "attribute_ruler"]) for name in teacher]
    if not teachers[0].vocab.vectors.n_keys:
        raise input_error(teacher[0], None, "the first teacher needs word vectors, as en_core_web_lg has")
    silver = [
        sentence
        for path, name in progress(paths.items(), "tagging", "corpora")
        for sentence in teach(samples[path], teachers, are_terms=name in terms)
    ]
    tags = sorted({tag for sentence in gold for _, tag in sentence if tag})
    lexicon = build_lexicon(teachers[0].vocab, [*gold, *silver], tags)
    write_bytes(output, train_tagger(gold, silver, lexicon, tags, epochs).to_bytes())


@app.command()
def evaluate(
    treebank: Treebank,
    host: Annotated[str | None, typer.Option(help="Pipeline to compare with, such as en_core_web_sm.")] = None,
    model: Annotated[Path | None, typer.Option(help="Model file. Default: the shipped tagger.")] = None,
    phrases: Annotated[
        Path | None, typer.Option(help='JSONL of known compounds: "text", "span" and "pattern", such as ANN.')
    ] = None,
    output: Output = None,
) -> None:
    """Report how well and how fast compounds are found in a treebank's raw text.

    \b
    ncbracket tagger evaluate ewt-dev.conllu --host en_core_web_sm
    """
    from spacy_nominals.files import write_lines

    from . import tagging_pipeline
    from .evaluation import read_phrases, report
    from .hosts import load_host
    from .treebank import read_treebank

    sentences = read_treebank(treebank)
    known = read_phrases(phrases) if phrases else []
    pipelines = {"ncbracket_tagger": tagging_pipeline(model=model)}
    if host:
        pipelines[f"{host}, tags"] = load_host(host, exclude=["parser", "ner", "lemmatizer"])
        pipelines[host] = load_host(host)
    write_lines(output, [report(pipelines, sentences, known)])
