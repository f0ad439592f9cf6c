"""The `ncbracket table` commands. Each imports what it needs, so that --help stays quick."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_nominals.cli.app import Encoding, Output, Processes, Scheduler, new_app, progress
from spacy_nominals.errors import UserError, input_error
from spacy_nominals.files import write_bytes, write_lines
from spacy_nominals.shards import Workers

if TYPE_CHECKING:
    from .aligned import Aligned
    from .alignment import Alignment
    from .table import Table
    from .trust import Trust

app = new_app("Learn from translations how English compounds are bracketed.")

Corpora = Annotated[list[Path], typer.Argument(help="JSONL, TMX, PO or Moses files, or folders of them.")]
AlignedFiles = Annotated[list[Path], typer.Argument(help="Files that `align` wrote, or folders of them.")]
Alignments = Annotated[Path | None, typer.Option(help="Pharaoh links for a pair of Moses files.")]
TableOutput = Annotated[Path, typer.Option("--output", "-o", help="The table to write.")]
WithShipped = Annotated[bool, typer.Option("--with-shipped", help="Add the shipped table to the result.")]
Labels = Annotated[
    list[Path], typer.Option(help="A sheet with the columns compound and trees, or a folder. Repeatable.")
]
HeldOut = Annotated[list[Path] | None, typer.Option(help="Labelled compounds to leave out. Repeatable.")]

# A word goes into a saved lexicon if it is in this many phrases.
MIN_PHRASES_FOR_LEXICON = 5


@app.command()
def build(
    corpora: Corpora,
    output: TableOutput,
    with_shipped: WithShipped = False,
    alignments: Alignments = None,
    encoding: Encoding = "utf-8",
    processes: Processes = None,
    scheduler: Scheduler = None,
) -> None:
    """Make a table from parallel text: `align` and `accumulate` in one go.

    \b
    ncbracket table build memory.tmx --with-shipped -o table.zip
    ncbracket table build corpus.de-en.en corpus.de-en.de -o table.zip
    """
    from .alignment import Alignment
    from .lexicon import shipped_lexicons
    from .table import shipped_table

    alignment = Alignment(Workers(processes, scheduler), shipped_lexicons())
    aligned = (compound for _, found in _align(alignment, corpora, encoding, alignments) for compound in found)
    table = _accumulate(aligned, shipped_table().trust)
    _save(output, shipped_table().merge(table) if with_shipped else table)


@app.command()
def align(
    corpora: Corpora,
    output: Annotated[Path, typer.Option("--output", "-o", help="Folder for one aligned file a corpus.")],
    new_lexicon: Annotated[
        Path | None, typer.Option(help="Do without the shipped lexicon, and save the one learned here.")
    ] = None,
    alignments: Alignments = None,
    encoding: Encoding = "utf-8",
    processes: Processes = None,
    scheduler: Scheduler = None,
) -> None:
    """Find the compounds of parallel text, and where their words stand in each translation.

    \b
    ncbracket table align corpora/ -o aligned/
    """
    from ..folding import fold
    from .aligned import SUFFIX, write_aligned
    from .alignment import Alignment
    from .lexicon import pack_lexicons, shipped_lexicons

    if output.exists() and not output.is_dir():
        raise input_error(output, None, "is a file; give a folder to write into")
    if any(output.resolve() in (path.resolve(), path.resolve().parent) for path in corpora):
        raise input_error(output, None, "holds the corpora; give another folder to write into")
    alignment = Alignment(Workers(processes, scheduler), {} if new_lexicon else shipped_lexicons())
    phrases: Counter[str] = Counter()
    for name, compounds in _align(alignment, corpora, encoding, alignments):
        write_aligned(output / f"{name}{SUFFIX}", compounds)
        phrases.update(fold(word) for compound in compounds for word in compound.words)
    if new_lexicon:
        common = {word for word, count in phrases.items() if count >= MIN_PHRASES_FOR_LEXICON}
        write_bytes(new_lexicon, pack_lexicons(alignment.learned, common))


@app.command()
def accumulate(
    aligned: AlignedFiles,
    output: TableOutput,
    trust: Annotated[Path | None, typer.Option(help="Weights from `trust`. Default: the shipped ones.")] = None,
) -> None:
    """Make a table from aligned files. The same input always gives the same bytes.

    \b
    ncbracket table accumulate aligned/ -o table.zip
    """
    from .aligned import read_aligned
    from .table import shipped_table
    from .trust import read_trust

    weights = read_trust(trust) if trust else shipped_table().trust
    _save(output, _accumulate(progress(read_aligned(aligned), "Accumulating", "phrases"), weights))


@app.command()
def merge(
    tables: Annotated[list[Path], typer.Argument(help="Tables from separate runs.")],
    output: TableOutput,
    with_shipped: WithShipped = False,
) -> None:
    """Add tables together, under the trust weights of the first.

    \b
    ncbracket table merge legal.zip medical.zip --with-shipped -o table.zip
    """
    from .table import read_table, shipped_table

    first, *others = [read_table(path) for path in tables] + ([shipped_table()] if with_shipped else [])
    _save(output, first.merge(*others))


@app.command()
def trust(
    aligned: AlignedFiles,
    labels: Labels,
    output: Annotated[Path, typer.Option("--output", "-o", help="The sheet of weights to write.")],
    held_out: HeldOut = None,
) -> None:
    """Learn from labelled compounds how far each language and each layout can be trusted.

    \b
    ncbracket table trust aligned/ --labels labels.tsv --held-out test.tsv -o trust.tsv
    """
    from .aligned import read_aligned
    from .counts import Counts
    from .labels import read_types
    from .trust import write_trust
    from .trust_learning import learn_trust

    training = read_types(labels, held_out or [])
    compounds = (compound for compound in read_aligned(aligned) if len(compound.words) > 2)
    write_trust(output, learn_trust(training, Counts().add(progress(compounds, "Reading", "phrases")).translations))


@app.command()
def evaluate(
    test: Annotated[Path, typer.Argument(help="A sheet with the columns compound and trees.")],
    labels: Labels,
    sample: Annotated[
        Path | None, typer.Option(help="Labels drawn at random, to count shapes in. Default: --labels.")
    ] = None,
    human: Annotated[Path | None, typer.Option(help="A sheet of treebank labels, or a folder.")] = None,
    table: Annotated[Path | None, typer.Option(help="Default: the shipped table.")] = None,
    ranker: Annotated[Path | None, typer.Option(help="A model from `ncbracket train`, to score too.")] = None,
    plot: Annotated[Path | None, typer.Option(help="A picture of accuracy by number of languages.")] = None,
    output: Output = None,
) -> None:
    """Compare the slides' systems and ours. --labels teaches the weights of pairs.

    \b
    ncbracket table evaluate test.tsv --labels labels.tsv --plot languages.png
    """
    from ..bracketer import Bracketer
    from ..ranker import read_ranker
    from .contenders import RANKER, contenders
    from .evaluation import judge, plot_by_languages, report
    from .labels import read_types
    from .table import read_table, shipped_table

    sheets = [test, human] if human else [test]
    tested = [read_types([sheet]) for sheet in sheets]
    if not tested[0]:
        raise input_error(test, None, "holds no labelled compound")
    chosen = read_table(table) if table else shipped_table()
    training = read_types(labels, held_out=sheets)
    systems = contenders(chosen, training, read_types([sample], held_out=sheets) if sample else training)
    results = [judge(chosen, compounds, systems) for compounds in tested]
    if ranker:  # Not on the treebanks, which it was trained on.
        bracketer = Bracketer(own_ranker=read_ranker(ranker), own_table=chosen)
        whole = {RANKER: lambda label: bracketer.bracket(label.words).ranking}
        results[0] = judge(chosen, tested[0], systems | whole)
    if plot:
        plot_by_languages(plot, results[0])
    write_lines(output, ["\n\n".join(report(chosen, *results))])


def _align(
    alignment: "Alignment", corpora: list[Path], encoding: str, alignments: Path | None
) -> Iterator[tuple[str, list["Aligned"]]]:
    from .corpora import open_corpora

    found = False
    for name, compounds in alignment.run(open_corpora(corpora, encoding, alignments)):
        found |= any(layouts for compound in compounds for layouts in compound.layouts.values())
        yield name, compounds
    for reason, count in alignment.skipped.items():
        typer.echo(f"Skipped {count:,} translations {reason}.", err=True)
    if not found:
        raise UserError("no compound was found in a translation; check that the languages are named rightly")


def _accumulate(compounds: Iterable["Aligned"], weights: "Trust") -> "Table":
    from .counts import Counts
    from .table import Table

    counts = Counts().add(compounds)
    if not counts.pairs and not counts.translations:
        raise UserError("the input holds no compound that was found in a translation")
    return Table.from_counts(counts, weights)


def _save(path: Path, table: "Table") -> None:
    write_bytes(path, table.to_bytes())
    typer.echo(f"{path}: " + ", ".join(f"{count:,} {name}" for name, count in table.sizes.items()), err=True)
