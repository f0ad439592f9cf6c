"""CoNLL-U sentences as spaCy Docs, and back with only their changed arcs rewritten."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc
from spacy.vocab import Vocab

from .errors import input_error
from .files import read_lines, source_name

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
MAX_SENTENCE_LINES = 10_000
_NUMBER = re.compile(r"[0-9]{1,9}")
_RANGE_OR_EMPTY_NODE = re.compile(r"([0-9]{1,9})([-.])([0-9]{1,9})")


@dataclass(frozen=True)
class Sentence:
    """A sentence's lines as the file has them, with the comments before it and the blank lines after it."""

    file: str
    line: int
    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        words = self._words()
        return "".join(fields[FORM] + " " * space for _, fields, space in words)

    def to_doc(self, vocab: Vocab) -> Doc:
        """One token for each word line, with the file's lemmas, tags and parse."""
        words = self._words()
        rows = [fields for _, fields, _ in words]
        parsed = any(fields[HEAD] != "_" for fields in rows)
        return Doc(
            vocab,
            words=[fields[FORM] for fields in rows],
            spaces=[space for _, _, space in words],
            lemmas=[fields[LEMMA] for fields in rows],
            pos=[fields[UPOS] if fields[UPOS] in UNIVERSAL_TAGS else "" for fields in rows],
            tags=["" if fields[XPOS] == "_" else fields[XPOS] for fields in rows],
            heads=self._heads(words) if parsed else None,
            deps=[_label(fields) for fields in rows] if parsed else None,
        )

    def to_parsed_doc(self, vocab: Vocab) -> Doc:
        doc = self.to_doc(vocab)
        if not doc.has_annotation("DEP"):
            raise input_error(self.file, self.line, "this sentence has no parse: its HEAD column is empty")
        return doc

    def with_arcs(self, doc: Doc) -> list[str]:
        """The sentence's lines with the HEAD and DEPREL of a Doc that came from `to_doc`."""
        lines = list(self.lines)
        for token, (index, fields, _) in zip(doc, self._words(), strict=True):
            if token.head.i != token.i:
                fields[HEAD], fields[DEPREL] = str(token.head.i + 1), token.dep_
                lines[index] = "\t".join(fields)
        return lines

    def _words(self) -> list[tuple[int, list[str], bool]]:
        """Each word's line index, its fields, and whether a space follows it."""
        words: list[tuple[int, list[str], bool]] = []
        token_end, token_space = 0, False
        for index, line in enumerate(self.lines):
            if not line.strip() or line.startswith("#"):
                continue
            fields = line.split("\t")
            if len(fields) != MISC + 1 or not all(fields):
                raise input_error(self.file, self.line + index, "expected 10 tab-separated CoNLL-U fields")
            space = "SpaceAfter=No" not in fields[MISC]
            number = len(words) + 1
            if other := _RANGE_OR_EMPTY_NODE.fullmatch(fields[ID]):
                if other[2] == "-":
                    token_end, token_space = int(other[3]), space
            elif fields[ID] == str(number):
                words.append((index, fields, space if number > token_end else number == token_end and token_space))
            else:
                raise input_error(self.file, self.line + index, f"expected word {number}, not {fields[ID]!r}")
        return words

    def _heads(self, words: list[tuple[int, list[str], bool]]) -> list[int]:
        heads = {}
        for word, (index, fields, _) in enumerate(words):
            if not _NUMBER.fullmatch(fields[HEAD]) or int(fields[HEAD]) > len(words):
                raise input_error(self.file, self.line + index, f"HEAD {fields[HEAD]!r} is no word of this sentence")
            heads[word] = [int(fields[HEAD]) - 1]
        try:
            TopologicalSorter(heads).prepare()
        except CycleError as error:
            raise input_error(self.file, self.line + words[error.args[1][0]][0], "the heads form a cycle") from error
        return [word if head < 0 else head for word, (head,) in heads.items()]


def read_sentences(path: Path, encoding: str = "utf-8") -> Iterator[Sentence]:
    """Together, the sentences hold every line of the file."""
    name = source_name(path)
    start, ended = 1, False
    lines: list[str] = []
    for number, line in read_lines(path, encoding):
        if ended and line.strip():
            yield Sentence(name, start, tuple(lines))
            start, lines = number, []
        ended = not line.strip()
        lines.append(line)
        if len(lines) > MAX_SENTENCE_LINES:
            raise input_error(name, start, f"a CoNLL-U sentence may have {MAX_SENTENCE_LINES:,} lines at most")
    if lines:
        yield Sentence(name, start, tuple(lines))


def _label(fields: list[str]) -> str:
    return "ROOT" if fields[HEAD] == "0" else fields[DEPREL]
