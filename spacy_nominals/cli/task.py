"""What a component tells the shared commands."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple

import typer
from spacy.language import Language
from spacy.tokens import Doc, Span

from ..errors import UserError
from ..files import MAX_LINE_LENGTH
from ..hosts import load_pipeline


class Finding(NamedTuple):
    """Something to count or list. Findings with the same `key` are the same thing."""

    key: tuple[str, ...]
    cells: tuple[str, ...]
    span: Span
    probability: float


@dataclass(frozen=True)
class Task:
    """The fields are command-line options; a subclass for each component fills in the rest."""

    pipeline: Annotated[
        str | None,
        typer.Option(help="A spaCy pipeline to run on, by name or folder. Default: the built-in one."),
    ] = None
    model: Annotated[Path | None, typer.Option(help="A model from `train`, in place of the shipped one.")] = None
    overrides: Annotated[Path | None, typer.Option(help="A UTF-8 file of your own answers, which win.")] = None
    transformer: Annotated[
        bool, typer.Option("--transformer", help="Ask a transformer where the fast model is in doubt.")
    ] = False
    encoder: Annotated[
        str | None,
        typer.Option(help="A folder with the transformer's encoder. Default: fetch it from the hub."),
    ] = None
    adapters: Annotated[
        Path | None, typer.Option(help="The transformer's trained weights, in place of the shipped ones.")
    ] = None

    name: ClassVar[str]
    line_joiner: ClassVar[str]
    """What stands between the lines of a wrapped paragraph."""
    mined_columns: ClassVar[tuple[str, ...]]
    sheet_columns: ClassVar[tuple[str, ...]]

    def own_pipeline(self) -> Language:
        """The package's `load()`, with `config()`."""
        raise NotImplementedError

    def config(self) -> dict[str, Any]:
        """The component's settings that the options change."""
        options = {"transformer": self.transformer, "encoder": self.encoder}
        return {name: value for name, value in options.items() if value}

    def summary(self, span: Span) -> str:
        """A result as one line to read."""
        return str(self.result(span))

    def record(self, span: Span) -> dict[str, Any]:
        """A result as JSON, with offsets into the Doc's text."""
        raise NotImplementedError

    def mined(self, span: Span) -> Iterable[Finding]:
        """What `mine` lists for a result, under `mined_columns`."""
        raise NotImplementedError

    def to_label(self, span: Span) -> Finding:
        """A result as a row of a labelling sheet, under `sheet_columns`."""
        raise NotImplementedError

    def predict_parsed(self, nlp: Language, doc: Doc) -> list[Span]:
        """The results for a Doc whose tokens, tags and parse come from another tool."""
        return self.component(nlp).predict(doc)

    def doc_to_explain(self, nlp: Language, text: str) -> Doc:
        return nlp(text)

    def load(self) -> Language:
        if self.pipeline:
            nlp = self._host_pipeline(self.pipeline)
        else:
            nlp = self.own_pipeline()
            nlp.max_length = MAX_LINE_LENGTH
        if self.model:
            self.component(nlp).load_model(self.model)
        if self.overrides:
            self.component(nlp).load_overrides(self.overrides)
        if self.adapters:
            self.component(nlp).load_adapters(self.adapters)
        if opinion := self.component(nlp).second_opinion:
            opinion.load()  # Now, so that a failure is not blamed on a line of the input.
        return nlp

    def component(self, nlp: Language) -> Any:
        factories = nlp.pipe_factories
        return next(pipe for name, pipe in nlp.components if factories[name] == self.name)

    def result(self, span: Span) -> Any:
        return span._.get(self.name)

    def _host_pipeline(self, name: str) -> Language:
        nlp = load_pipeline(name)
        if self.name not in nlp.pipe_factories.values():
            nlp.add_pipe(self.name, config=self.config())
        elif self.config():
            raise UserError(f"{name} holds its own {self.name} settings; {', '.join(self.config())} cannot change")
        return nlp
