"""Our answers from raw text, beside parsers' answers on the same sentences."""

from collections.abc import Mapping, Sequence

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_nominals.reports import markdown_table
from spacy_nominals.stats import calibration_error, paired_p_value, proportion

from ..gold import parsed_label, tokens_at
from ..phrases import N1, OTHER
from ..result import COMPONENT, AdjectiveDependency
from .sentences import GoldSentence


def comparison_table(nlp: Language, gold: Sequence[GoldSentence], parses: Mapping[str, Sequence[Doc]]) -> str:
    """`nlp` repairs parses. A phrase that it misses, or labels OTHER, is an error."""
    reader = nlp.get_pipe(COMPONENT)
    scored = [index for index, sentence in enumerate(gold) if sentence.label != OTHER]
    docs = [nlp.make_doc(sentence.text) for sentence in gold]
    results = [result_for(reader.predict(doc), sentence) for doc, sentence in zip(docs, gold, strict=True)]  # type: ignore[attr-defined]
    right = [
        result is not None and result.label == sentence.label for result, sentence in zip(results, gold, strict=True)
    ]
    ours = [right[index] for index in scored]
    rows: list[list[object]] = [[COMPONENT, proportion(ours), ours.count(False), "", ""]]
    for name, parsed in parses.items():
        before = [arc_is_right(parsed[index], gold[index]) for index in scored]
        after = [arc_is_right(reader(parsed[index]), gold[index]) for index in scored]
        p_value = f"{paired_p_value(ours, before):.4f}"
        rows.append([name, proportion(before), before.count(False), p_value, proportion(after)])
    header = ["system", f"accuracy (n = {len(scored)})", "errors", "p against adjdep", "after set_heads"]
    found = [(result.probability, right[index]) for index in scored if (result := results[index])]
    error = calibration_error([probability for probability, _ in found], [hit for _, hit in found])
    others = [hit for hit, sentence in zip(right, gold, strict=True) if sentence.label == OTHER]
    return (
        f"{markdown_table(header, rows)}\n\n"
        f"Found {len(gold) - results.count(None)} of {len(gold)} phrases. "
        f"Expected calibration error {error:.3f}. "
        f"OTHER recognised in {sum(others)} of {len(others)}."
    )


def result_for(spans: Sequence[Span], sentence: GoldSentence) -> AdjectiveDependency | None:
    start, end = sentence.adj
    results = (span._.adjdep for span in spans)
    return next((result for result in results if result.adj.start_char < end and start < result.adj.end_char), None)


def arc_is_right(doc: Doc, sentence: GoldSentence) -> bool:
    n1, adj, n2 = (tokens_at(doc, part) for part in (sentence.n1, sentence.adj, sentence.n2))
    return (parsed_label(n1, adj, n2) == N1) == (sentence.label == N1)
