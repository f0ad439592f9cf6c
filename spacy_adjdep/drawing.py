"""A phrase as HTML: displaCy's arc from the adjective to the noun that it describes."""

import zlib
from typing import TYPE_CHECKING, Any

from spacy.displacy.render import DependencyRenderer

from spacy_nominals.drawing import render

from .phrases import N1, N2, OTHER

if TYPE_CHECKING:
    from .result import AdjectiveDependency

_PIXELS_PER_CHARACTER, _MIN_DISTANCE = 17, 80


def draw(result: "AdjectiveDependency") -> str:
    between = result.n1.doc[result.n1.end : result.adj.start].text
    words = [(result.n1.text, N1), (between, ""), (result.adj.text, "Adj"), (result.n2.text, N2)]
    adjective = 2
    if result.label == OTHER:
        words.append(("…" if result.head is None else result.head.text, ""))
    head = 0 if result.label == N1 else len(words) - 1
    arc: dict[str, Any] = {"start": min(head, adjective), "end": max(head, adjective), "label": ""}
    arc["dir"] = "left" if head < adjective else "right"
    distance = max(_MIN_DISTANCE, _PIXELS_PER_CHARACTER * max(len(text) for text, _ in words))
    options = {
        "compact": True,
        "distance": distance,
        "offset_x": distance // 2,
        "word_spacing": 18,
        "bg": "#fff",
    }
    renderer = DependencyRenderer(options)
    renderer.lang = "ja"
    # displaCy escapes the words. Its own ids are random, which would make every page differ.
    picture = renderer.render_svg(
        f"{zlib.crc32(str(result).encode()):x}", [{"text": text, "tag": tag} for text, tag in words], [arc]
    )
    return render(__package__, "phrase.html", result=result, picture=picture)
