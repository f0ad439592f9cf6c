"""The commands that make models and training data."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from spacy_nominals.cli.app import Encoding, Processes, Scheduler, progress
from spacy_nominals.cli.inputs import Source
from spacy_nominals.errors import UserError
from spacy_nominals.files import write_bytes
from spacy_nominals.hosts import load_pipeline
from spacy_nominals.shards import Workers

from ..model import Method, Model, shipped_model
from ..phrases import Phrase
from ..result import COMPONENT
from .assets import ADJECTIVES, NOUNS, Assets, without_pairs
from .examples import unpack_examples
from .labels import read_labels
from .mining import Mined, mine

AssetsFolder = Annotated[Path, typer.Option(help="Folder of training data.")]
DEFAULT_ASSETS = Path("assets/ja")
log = partial(typer.echo, err=True)


def train(
    output: Annotated[Path, typer.Option("--output", "-o", help="Model file to write.")],
    labels: Annotated[
        list[Path] | None, typer.Option(help="Your label sheet or CoNLL-U treebank. Can be repeated.")
    ] = None,
    raw: Annotated[
        list[Path] | None,
        typer.Option(help="Your raw text to bootstrap on, a file or folder. Can be repeated."),
    ] = None,
    column: Annotated[str | None, typer.Option(help="Take the raw text from this column of CSV files.")] = None,
    method: Annotated[
        Method, typer.Option(case_sensitive=False, help="dl-L and dl-T are the paper's lists.")
    ] = Method.GRADED,
    assets: Annotated[
        Path | None, typer.Option(help="Start from this folder of data, not from the shipped model's.")
    ] = None,
    hold_out: Annotated[
        Path | None, typer.Option(help="Leave out the phrases whose N1 and adjective are in this test sheet.")
    ] = None,
    encoding: Encoding = "utf-8",
    processes: Processes = None,
) -> None:
    """Train a model on the shipped data and your own.

    \b
    adjdep train --labels sheet.csv --raw reviews/ -o mine.zip
    adjdep train --assets assets/ja -o model.zip
    """
    from .train import add_own, train

    own = [pair for path in labels or [] for pair in _usable_labels(path, encoding)]
    mined = _mine(Source(raw, column=column, encoding=encoding), Workers(processes)) if raw else Mined()
    if assets:
        examples, knowledge = Assets(assets).examples(), Assets(assets).knowledge()
    else:
        examples, knowledge = unpack_examples(shipped_model().packed_examples), shipped_model().knowledge
    examples, knowledge = add_own(examples, knowledge, own, mined.pairs)
    if hold_out:
        examples = without_pairs(examples, (phrase for phrase, _ in _usable_labels(hold_out, encoding)))
    log(f"training on {len(examples):,} labelled phrases, {len(own):,} of them yours")
    model: Model = train(examples, knowledge, method, list(mined.phrases.values()), log)
    write_bytes(output, model.to_bytes())
    log(f"wrote {len(model.rules.rules):,} rules to {output}")


def convert(
    labels: Annotated[Path, typer.Argument(help="A label sheet or a CoNLL-U treebank.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="DocBin file to write.")],
    encoding: Encoding = "utf-8",
) -> None:
    """Turn labels into a corpus for `spacy train` and `spacy evaluate`.

    \b
    adjdep convert sheet.csv -o train.spacy
    """
    from spacy.tokens import DocBin, Span

    from .. import load

    nlp, docs = load(), DocBin()
    for item in read_labels(labels, encoding):
        doc = nlp.make_doc(item.text)
        # The span starts at the end of N1, in case the cell for N1 holds another の.
        start = doc.char_span(len(item.parts[0]) - 1, len(item.parts[0]), alignment_mode="expand")
        doc.spans[COMPONENT] = [Span(doc, start.start if start else 0, len(doc), label=item.label)]
        docs.add(doc)
    write_bytes(output, docs.to_bytes())


def extract(
    corpus: Annotated[list[Path], typer.Argument(help="Files or folders of raw text.")],
    assets: AssetsFolder = DEFAULT_ASSETS,
    encoding: Encoding = "utf-8",
    processes: Processes = None,
    scheduler: Scheduler = None,
) -> None:
    """Mine raw text for the unlabelled phrases and word counts of an assets folder.

    \b
    adjdep extract corpora/ja/*.txt.xz --assets assets/ja
    """
    mined = _mine(Source(corpus, encoding=encoding), Workers(processes, scheduler))
    Assets(assets).write_mined(mined.phrases, mined.pairs)
    log(f"wrote {len(mined.phrases):,} phrases and {len(mined.pairs):,} word pairs to {assets}")


def vectors(
    pipeline: Annotated[str, typer.Argument(help="A spaCy pipeline with word vectors.")] = "ja_ginza",
    assets: AssetsFolder = DEFAULT_ASSETS,
) -> None:
    """Make the word vectors of an assets folder, from its lexicons and a pipeline's vectors.

    \b
    adjdep vectors ja_ginza --assets assets/ja
    """
    from .vectors import reduce_vectors

    folder, vocab = Assets(assets), load_pipeline(pipeline).vocab
    if not vocab.vectors.size:
        raise UserError(f"the pipeline {pipeline!r} has no word vectors")
    folder.write_vectors(reduce_vectors(vocab, folder.lexicon(NOUNS), folder.lexicon(ADJECTIVES)))


def _mine(source: Source, workers: Workers) -> Mined:
    mined = mine(progress((passage.text for passage in source.passages("")), "mining", "lines"), workers)
    if not mined.phrases:
        raise UserError("the raw text holds no phrase of the form N1 の Adj N2")
    return mined


def _usable_labels(path: Path, encoding: str) -> list[tuple[Phrase, str]]:
    items = read_labels(path, encoding)
    for item in items:
        if not item.phrase:
            log(f"{path}:{item.line}: skipped {item.text}, which is not read as N1 の Adj N2")
    return [(item.phrase, item.label) for item in items if item.phrase]
