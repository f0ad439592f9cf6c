"""Read tags and compounds from a Universal Dependencies treebank with Penn tags in its XPOS column."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import conllu
from conllu.exceptions import ParseException
from spacy.language import Language

from spacy_nominals.errors import input_error
from spacy_nominals.files import read_lines

from ..finder import NOUN_TAGS
from .sentences import Sentence

_INNER_RELATIONS = {"compound", "flat", "nmod:desc", "amod"}


class GoldToken(NamedTuple):
    start: int
    end: int
    tag: str
    head: int
    relation: str


class GoldSentence(NamedTuple):
    text: str
    tokens: list[GoldToken]

    def retokenised(self, nlp: Language) -> Sentence:
        """The pipeline's tokens, each with the tag of the gold token in which it ends."""
        tags = {end: token.tag for token in self.tokens for end in range(token.start + 1, token.end + 1)}
        return [
            (token.text, tags[token.idx + len(token)])
            for token in nlp.make_doc(self.text)
            if not token.is_space
        ]

    def compounds(self, min_words: int = 3) -> set[tuple[int, int]]:
        """The character ranges of the longest runs of nouns that the tree joins into one phrase."""
        found = set()
        for is_noun, group in groupby(self._words(), lambda word: self.tokens[word[-1]].tag in NOUN_TAGS):
            run = list(group)
            while is_noun and len(run) >= min_words:
                size = max(
                    size for size in range(1, len(run) + 1) if size == 1 or self._is_phrase(run[:size])
                )
                if size >= min_words:
                    found.add((self.tokens[run[0][0]].start, self.tokens[run[size - 1][-1]].end))
                run = run[size:]
        return found

    def _words(self) -> list[list[int]]:
        """Token indices, with the parts of a hyphenated word together."""
        words: list[list[int]] = []
        for index, token in enumerate(self.tokens):
            before = self.tokens[index - 1]
            if index and before.end == token.start and "HYPH" in (before.tag, token.tag):
                words[-1].append(index)
            else:
                words.append([index])
        return words

    def _is_phrase(self, words: list[list[int]]) -> bool:
        """Whether all words but one modify a word of the run, or one after it."""
        first, last = words[0][0], words[-1][-1]
        heads = 0
        for word in words:
            outward = [self.tokens[index] for index in word if self.tokens[index].head not in word]
            heads += not any(
                token.relation in _INNER_RELATIONS
                and token.head >= first
                and (token.head <= last or word[-1] < last)
                for token in outward
            )
        return heads <= 1


def read_treebank(path: Path) -> list[GoldSentence]:
    sentences = []
    for has_text, group in groupby(read_lines(path), lambda line: bool(line[1].strip())):
        if has_text:
            numbers, lines = zip(*group, strict=True)
            try:
                sentences += [_gold_sentence(tokens) for tokens in conllu.parse("\n".join(lines)) if tokens]
            except (ParseException, KeyError) as error:
                raise input_error(path, numbers[0], f"this sentence is not CoNLL-U ({error})") from error
    if not any(token.tag in NOUN_TAGS for sentence in sentences for token in sentence.tokens):
        raise input_error(path, None, "no Penn Treebank noun tags, such as NN, in the XPOS column")
    return sentences


def _gold_sentence(tokens: conllu.TokenList) -> GoldSentence:
    text, gold = "", []
    for token, spaced in _spaced_words(tokens):
        head = (token["head"] or 0) - 1
        gold.append(
            GoldToken(len(text), len(text) + len(token["form"]), token["xpos"] or "", head, token["deprel"])
        )
        text += token["form"] + " " * spaced
    return GoldSentence(text.rstrip(), gold)


def _spaced_words(tokens: conllu.TokenList) -> Iterator[tuple[conllu.Token, bool]]:
    """Each word and whether a space follows. The words of a range such as "don't" are written together."""
    range_end, range_spaced = 0, True
    for token in tokens:
        number, spaced = token["id"], (token["misc"] or {}).get("SpaceAfter") != "No"
        if isinstance(number, int):
            yield token, spaced if number > range_end else range_spaced and number == range_end
        elif number and number[1] == "-":
            range_end, range_spaced = number[2], spaced
