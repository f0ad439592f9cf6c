"""The first stage, in shards: tag the English, learn a lexicon for each language, and align the compounds."""

import pickle
import re
import tempfile
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import IO, NamedTuple

from spacy_nominals.cli.app import progress
from spacy_nominals.shards import Workers

from ..folding import fold
from .aligned import Aligned
from .aligner import Translation, align_by_lexicon, align_by_links
from .corpora import Segment
from .languages import MAX_SEGMENT_CHARACTERS, WITHOUT_SPACES, tokenize
from .lexicon import Lexicon, stems_of
from .lexicon_learning import Sample, content_words, learn_lexicon
from .phrases import Phrase, find_phrases
from .trie import Key

SHARD_SEGMENTS, SHARD_TASKS = 2000, 10_000
# The occurrences of one phrase that one corpus may give in one language. Further ones are only counted.
MAX_COMPOUND_VOTES, MAX_PAIR_VOTES = 4, 2


class Tagged(NamedTuple):
    corpus: str
    segment: Segment
    content_words: list[str]
    phrases: list[Phrase]


class Task(NamedTuple):
    """One translation, and the phrases to find in it."""

    language: str
    text: str
    keys: list[Key]
    linked: list[list[set[int]]] | None


class Alignment:
    """One run over corpora. Text waits in a temporary file, so memory follows the phrase types."""

    def __init__(self, workers: Workers, known: Mapping[str, Lexicon]) -> None:
        self.workers = workers
        self.known = known
        self.learned: dict[str, Lexicon] = {}
        self.skipped: Counter[str] = Counter()
        self._sample = Sample()

    def run(self, segments: Iterable[tuple[str, Segment]]) -> Iterator[tuple[str, list[Aligned]]]:
        """Yield each corpus's name and its compounds in alphabetical order."""
        with tempfile.TemporaryFile() as spool:
            corpora = {
                name: self._choose(items, spool)
                for name, items in groupby(self._tag(segments), key=lambda tagged: tagged.corpus)
            }
            self._learn()
            spool.seek(0)
            # One stream of shards for all corpora, so that the workers start once.
            count = sum(shards for _, shards in corpora.values())
            jobs = (self._job(pickle.load(spool)) for _ in range(count))
            results = progress(self.workers.map(_align_shard, jobs), "Aligning", "shards")
            for name, (phrases, shards) in corpora.items():
                layouts: dict[Key, dict[str, list[str]]] = defaultdict(dict)
                for result in islice(results, shards):
                    for key, language, layout in result:
                        layouts[key].setdefault(language, []).extend(filter(None, [layout]))
                compounds = (
                    Aligned(tuple(text.split()), occurrences, _in_order(layouts[_key(text.split())]))
                    for text, occurrences in phrases
                )
                yield name, sorted(compounds)

    def _tag(self, segments: Iterable[tuple[str, Segment]]) -> Iterator[Tagged]:
        usable = self._usable(progress(segments, "Tagging", "segments"))
        waiting: deque[list[tuple[str, Segment]]] = deque()

        def texts() -> Iterator[list[str]]:
            while shard := list(islice(usable, SHARD_SEGMENTS)):
                waiting.append(shard)
                yield [segment.english for _, segment in shard]

        for read in self.workers.map(_read_english, texts()):
            yield from (Tagged(*item, *english) for item, english in zip(waiting.popleft(), read, strict=True))

    def _usable(self, segments: Iterable[tuple[str, Segment]]) -> Iterator[tuple[str, Segment]]:
        for name, segment in segments:
            kept = {}
            for language, text in segment.translations.items():
                if language in WITHOUT_SPACES and segment.links is None:
                    self.skipped[f"in {language}, which has no spaces between words"] += 1
                elif max(len(text), len(segment.english)) > MAX_SEGMENT_CHARACTERS:
                    self.skipped[f"in segments of over {MAX_SEGMENT_CHARACTERS:,} characters"] += 1
                elif text != segment.english:
                    kept[language] = text
            if kept:
                yield name, segment._replace(translations=kept)

    def _choose(self, corpus: Iterable[Tagged], spool: IO[bytes]) -> tuple[list[tuple[str, int]], int]:
        """Spool one corpus's tasks. Gives each phrase with its count, and the number of shards."""
        spellings: dict[Key, str] = {}
        occurrences: Counter[Key] = Counter()
        votes: dict[str, Counter[Key]] = defaultdict(Counter)

        def tasks() -> Iterator[Task]:
            for name, segment, words, phrases in corpus:
                self._sample.offer(name, words, segment)
                by_key = {_key(phrase.words): phrase for phrase in phrases}
                occurrences.update(by_key.keys())
                for key, phrase in by_key.items():
                    spellings.setdefault(key, " ".join(phrase.words))
                for language, text in segment.translations.items() if phrases else ():
                    cast = votes[language]
                    keys = [k for k in by_key if cast[k] < (MAX_COMPOUND_VOTES if len(k) > 2 else MAX_PAIR_VOTES)]
                    if keys:
                        cast.update(keys)
                        linked = None if segment.links is None else [_linked(by_key[k], segment) for k in keys]
                        yield Task(language, text, keys, linked)

        stream, shards = tasks(), 0
        while shard := list(islice(stream, SHARD_TASKS)):
            pickle.dump(shard, spool)
            shards += 1
        return [(text, occurrences[key]) for key, text in spellings.items()], shards

    def _learn(self) -> None:
        examples = self._sample.examples
        languages = sorted(examples)
        lexicons = self.workers.map(learn_lexicon, ((language, examples.pop(language)) for language in languages))
        self.learned = dict(zip(languages, progress(lexicons, "Learning lexicons", "languages"), strict=True))

    def _job(self, tasks: list[Task]) -> tuple[list[Task], dict[str, Lexicon]]:
        """The tasks, with the part of each lexicon that they need."""
        needed: dict[str, set[str]] = defaultdict(set)
        for task in tasks:
            needed[task.language].update(*task.keys)
        return tasks, {
            language: {
                word: stems_of(word, self.learned.get(language, {}), self.known.get(language, {})) for word in words
            }
            for language, words in needed.items()
        }


def _key(words: Iterable[str]) -> Key:
    return tuple(map(fold, words))


def _in_order(layouts: dict[str, list[str]]) -> dict[str, list[str]]:
    return {language: sorted(layouts[language]) for language in sorted(layouts)}


def _linked(phrase: Phrase, segment: Segment) -> list[set[int]]:
    """For each word of the phrase, the translated words that the segment's own links give it."""
    spaced = [match.span() for match in re.finditer(r"\S+", segment.english)]
    return [
        {target for source, target in segment.links or () if spaced[source][0] < end and start < spaced[source][1]}
        for start, end in phrase.offsets
    ]


def _read_english(texts: Sequence[str]) -> list[tuple[list[str], list[Phrase]]]:
    return list(zip(map(content_words, texts), find_phrases(texts), strict=True))


def _align_shard(job: tuple[list[Task], dict[str, Lexicon]]) -> list[tuple[Key, str, str | None]]:
    tasks, lexicons = job
    results = []
    for language, text, keys, linked in tasks:
        if linked is None:
            translation, lexicon = Translation(tokenize(text), language), lexicons[language]
            layouts = [align_by_lexicon(key, [lexicon[word] for word in key], translation) for key in keys]
        else:
            layouts = [align_by_links(targets, text, language) for targets in linked]
        results += [(key, language, layout) for key, layout in zip(keys, layouts, strict=True)]
    return results
