"""Compounds and their trees, read off a parse: a treebank's, or the answer of a parser to compare with."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import spacy
from spacy.tokens import Span

from spacy_nominals.treebank import read_sentences

from ..chart import best_trees
from ..finder import find_compounds
from ..labelled import Labelled
from ..repair import parsed_heads
from ..trees import Tree, heads


def nearest_tree(words: Sequence[Span]) -> Tree:
    """The tree that shares most arcs with the parse; of several, the more left-branching."""
    parsed = parsed_heads(words)
    return best_trees(len(words), lambda node: parsed[node[1]] == node[2], limit=1)[0][0]


def read_treebank(path: Path, encoding: str = "utf-8") -> Iterator[Labelled]:
    """The compounds of a CoNLL-U file, with and without adjectives, whose arcs form one of our trees."""
    vocab = spacy.blank("en").vocab
    for sentence in read_sentences(path, encoding):
        doc = sentence.to_parsed_doc(vocab)
        found = [
            words for adjectives in (False, True) for words in find_compounds(doc, adjectives=adjectives)
        ]
        for words in {(words[0].start, words[-1].end): words for words in found}.values():
            if heads(tree := nearest_tree(words)) == parsed_heads(words):
                yield Labelled(tuple("_".join(word.text.split()) for word in words), (tree,))
