"""Compounds and their trees, read off a parse: a treebank's, or the answer of a parser to compare with."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import spacy
from spacy.tokens import Doc, Span

from spacy_nominals.treebank import read_sentences

from ..chart import best_trees
from ..finder import find_compounds
from ..labelled import Labelled
from ..repair import parsed_heads
from ..result import COMPONENT
from ..trees import Tree, format_readings, format_tree, heads


def nearest_tree(words: Sequence[Span]) -> Tree:
    """The tree that shares most arcs with the parse; of several, the more left-branching."""
    parsed = parsed_heads(words)
    return best_trees(len(words), lambda node: parsed[node[1]] == node[2], limit=1)[0][0]


def read_treebank(path: Path, encoding: str = "utf-8", *, adjectives: bool = True) -> Iterator[Doc]:
    """The sentences of a CoNLL-U file, with the compounds whose arcs form one of our trees as gold spans."""
    vocab = spacy.blank("en").vocab
    for sentence in read_sentences(path, encoding):
        doc = sentence.to_parsed_doc(vocab)
        doc.spans[COMPONENT] = [
            Span(doc, words[0].start, words[-1].end, label=format_tree(tree))
            for words in find_compounds(doc, adjectives=adjectives)
            if heads(tree := nearest_tree(words)) == parsed_heads(words)
        ]
        yield doc


def phrase_docs(items: Iterable[Labelled]) -> Iterator[Doc]:
    """Each compound as a Doc of its own, with one gold span."""
    nlp = spacy.blank("en")
    for item in items:
        doc = nlp(" ".join(item.words))
        doc.spans[COMPONENT] = [Span(doc, 0, len(doc), label=format_readings(item.readings))]
        yield doc
