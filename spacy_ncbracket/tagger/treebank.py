"""Tags and compounds from a Universal Dependencies treebank with Penn tags in its XPOS column."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_nominals.errors import input_error
from spacy_nominals.treebank import read_sentences

from ..finder import NOUN_TAGS
from .sentences import Sentence

_INNER_RELATIONS = {"compound", "flat", "nmod:desc", "amod"}


@dataclass(frozen=True)
class GoldSentence:
    doc: Doc

    @property
    def text(self) -> str:
        return self.doc.text.rstrip()

    def retokenised(self, nlp: Language) -> Sentence:
        """The pipeline's tokens, each with the tag of the gold token in which it ends."""
        tags = {token.idx + offset: token.tag_ for token in self.doc for offset in range(len(token))}
        tokens = (token for token in nlp.make_doc(self.text) if not token.is_space)
        return [(token.text, tags[token.idx + len(token) - 1]) for token in tokens]

    def compounds(self, min_words: int = 3) -> set[tuple[int, int]]:
        """The character ranges of the longest runs of nouns that the tree joins into one phrase."""
        found = set()
        for is_noun, group in groupby(self._words(), lambda word: word[-1].tag_ in NOUN_TAGS):
            run = list(group)
            while is_noun and len(run) >= min_words:
                size = max(size for size in range(1, len(run) + 1) if _is_phrase(run[:size]))
                if size >= min_words:
                    found.add((run[0].start_char, run[size - 1].end_char))
                run = run[size:]
        return found

    def _words(self) -> list[Span]:
        """The parts of a hyphenated word stay together."""
        starts = [
            token.i
            for before, token in pairwise(self.doc)
            if before.whitespace_ or "HYPH" not in (before.tag_, token.tag_)
        ]
        return [self.doc[start:end] for start, end in pairwise([0, *starts, len(self.doc)])]


def read_treebank(path: Path) -> list[GoldSentence]:
    vocab = Vocab()
    docs = [sentence.to_parsed_doc(vocab) for sentence in read_sentences(path) if sentence.text]
    if not any(token.tag_ in NOUN_TAGS for doc in docs for token in doc):
        raise input_error(path, None, "no Penn Treebank noun tags, such as NN, in the XPOS column")
    return list(map(GoldSentence, docs))


def _is_phrase(words: list[Span]) -> bool:
    """Whether all words but one modify a word of the run, or one after it."""
    start, end = words[0].start, words[-1].end
    modifiers = sum(
        any(
            token.dep_ in _INNER_RELATIONS
            and not word.start <= token.head.i < word.end
            and token.head.i >= start
            and (token.head.i < end or word.end < end)
            for token in word
        )
        for word in words
    )
    return modifiers >= len(words) - 1
