"""First stage: the held-out compounds found and bracketed in their sentences, and the arcs that repair changes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language

from spacy_nominals.hosts import load_pipeline
from spacy_nominals.reports import markdown_table
from spacy_nominals.stats import paired_p_value, proportion

from .. import load
from ..repair import parsed_heads
from ..result import COMPONENT, get_result
from ..trees import from_lists, heads
from .extract import gold_words, read_gold

Record = dict[str, Any]


def raw_text_report(corpora: Path, host: str) -> Iterator[str]:
    records = read_gold(corpora, "dev")
    found_rows, repair_rows = [], []
    for adjectives in (False, True):
        members = [record for record in records if ("A" in record["pattern"]) == adjectives]
        group = "with adjectives" if adjectives else "nouns and names"
        nlp = load_pipeline(host, exclude=["ner"])
        nlp.add_pipe(COMPONENT, config={"adjectives": adjectives, "set_heads": True})
        for name, pipeline in (("load()", load(adjectives=adjectives)), (host, nlp)):
            found_rows.append([group, name, len(members), *_found_and_right(pipeline, members)])
        repair_rows.append([group, *_repair_scores(nlp, members)])
    header = ["compounds", "tags from", "n", "span found", "right, of those found", "right, of all"]
    yield f"### From raw text\n\n{markdown_table(header, found_rows)}\n"
    header = ["compounds", "arcs", "before", "after", "changed", "changed: before", "changed: after", "p"]
    yield f"### Repairing {host}\n\n{markdown_table(header, repair_rows)}"


def _found_and_right(nlp: Language, records: list[Record]) -> list[object]:
    outcomes = []
    for record, doc in zip(records, nlp.pipe(record["text"] for record in records), strict=True):
        results = {(span.start_char, span.end_char): get_result(span) for span in doc.spans[COMPONENT]}
        result = results.get(tuple(record["span"]))
        outcomes.append(result and result.tree in map(from_lists, record["trees"]))
    found = [bool(outcome) for outcome in outcomes if outcome is not None]
    return [
        proportion([o is not None for o in outcomes]),
        proportion(found),
        proportion(list(map(bool, outcomes))),
    ]


def _repair_scores(nlp: Language, records: list[Record]) -> list[object]:
    """Unlabelled attachment of the words that have a choice of head."""
    component = nlp.get_pipe(COMPONENT)
    before, after, changed = [], [], []
    for record, doc in zip(records, nlp.pipe((r["text"] for r in records), disable=[COMPONENT]), strict=True):
        gold, words = heads(from_lists(record["trees"][0])), gold_words(doc, record)
        old = parsed_heads(words)
        component(doc)
        new = parsed_heads(words)
        for word in range(len(words) - 2):
            before.append(old[word] == gold[word])
            after.append(new[word] == gold[word])
            changed.append(old[word] != new[word])
    moved = ([right for right, differs in zip(run, changed, strict=True) if differs] for run in (before, after))
    p_value = f"{paired_p_value(before, after):.4f}"
    return [
        len(before),
        proportion(before),
        proportion(after),
        sum(changed),
        *map(proportion, moved),
        p_value,
    ]
