"""Results as HTML, for Jupyter and for self-contained pages. The templates escape all text."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from jinja2 import Environment

DOUBTFUL_BELOW = 0.8


def render(package: str, template: str, **values: Any) -> str:
    """Fill one of a package's templates, which can use the shared ones."""
    return _environment(package).get_template(template).render(**values)


def draw_passage(place: str, doc: Doc, results: Sequence[tuple[Span, Any]], reasons: Sequence[str] = ()) -> str:
    """The text with its phrases marked, then a picture of each result and, if given, the reasons for it."""
    text, pieces, done = doc.text, [], 0
    for span, result in results:
        start, end = max(done, span.start_char), max(done, span.end_char)  # Chained phrases overlap.
        pieces += [(text[done:start], None), (text[start:end], result)]
        done = end
    return render(
        __package__,
        "passage.html",
        place=place,
        language=doc.lang_,
        pieces=[*pieces, (text[done:], None)],
        results=[result for _, result in results],
        reasons=reasons,
    )


def page(title: str, passages: Iterable[str]) -> Iterator[str]:
    return _environment(__package__).get_template("page.html").generate(title=title, passages=passages)


@cache
def _environment(package: str) -> "Environment":
    from jinja2 import ChoiceLoader, Environment, PackageLoader

    loader = ChoiceLoader([PackageLoader(package), PackageLoader(__package__)])
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.globals["doubtful_below"] = DOUBTFUL_BELOW
    return environment
