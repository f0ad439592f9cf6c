"""The commands that make each component's adapters."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from ..cli.app import new_app, progress
from ..files import plain_suffix, read_jsonl, read_lines, write_bytes, write_lines
from .adapters import Adapters
from .opinion import SecondOpinion

AdaptersOutput = Annotated[Path, typer.Option("--output", "-o", help="The file of adapters to write.")]
AssetsFolder = Annotated[Path, typer.Option(help="The folder of training data.")]
Encoder = Annotated[str | None, typer.Option(help="The encoder, by its name on the hub or its folder.")]


@dataclass(frozen=True)
class Subject:
    """What the commands need to know of a component."""

    untrained: Adapters
    language: str
    course: str
    """The module with its `lessons(assets)` and `trials(assets, gold, context)`, imported when needed."""

    def opinion(self, adapters: Path | None, encoder: str | None) -> SecondOpinion:
        opinion = SecondOpinion(self.untrained.untrained(encoder), encoder)
        if adapters:
            opinion.read(adapters)
        opinion.load()
        return opinion


def transformer_app(subject: Subject) -> typer.Typer:
    app = new_app("Train the transformer's second opinion. For your own labels, see docs/transformers.md.")
    default_assets = Path("assets") / subject.language

    @app.command()
    def train(
        output: AdaptersOutput,
        assets: AssetsFolder = default_assets,
        sentences: Annotated[
            list[Path] | None,
            typer.Option(help="Text or JSONL in which to find the labelled phrases. Repeatable."),
        ] = None,
        adapters: Annotated[Path | None, typer.Option(help="Go on from this file.")] = None,
        encoder: Encoder = None,
        epochs: Annotated[int, typer.Option(min=1, help="Passes over the labels, some minutes each.")] = 2,
    ) -> None:
        """Train adapters on the labels in the assets, except those that `weigh` holds out."""
        from . import training

        opinion = subject.opinion(adapters, encoder)
        lines = (line for path in sentences or [] for line in _sentences(path, subject.language))
        lessons = import_module(subject.course).lessons(assets)
        write_bytes(output, training.train(opinion, lessons, epochs, progress(lines, "reading", "lines")).to_bytes())

    @app.command()
    def weigh(
        adapters: Annotated[Path, typer.Argument(help="A file from `train`.")],
        output: AdaptersOutput,
        assets: AssetsFolder = default_assets,
        gold: Annotated[
            Path | None, typer.Option(help="The treebanks' training phrases in their sentences, as JSONL.")
        ] = None,
        encoder: Encoder = None,
    ) -> None:
        """Weigh the encoder against the fast model on held-out phrases, and print how both do there."""
        from . import training

        opinion = subject.opinion(adapters, encoder)
        fitted, report = training.weigh(opinion, import_module(subject.course).trials(assets, gold, opinion.context))
        write_bytes(output, fitted.to_bytes())
        write_lines(None, [report])

    return app


def _sentences(path: Path, language: str) -> Iterator[str]:
    if plain_suffix(path) == ".jsonl":
        return (str(record.get(language, record.get("text", ""))) for _, record in read_jsonl(path))
    return (line for _, line in read_lines(path))
