"""Repairing another tool's parse, from CoNLL-U to CoNLL-U."""

from ..arcs import reattach
from ..treebank import Sentence
from .runner import Job


def repair_shard(job: Job, min_probability: float | None, sentences: list[Sentence]) -> str:
    nlp = job.nlp
    component = job.task.component(nlp)
    if min_probability is not None:
        component.min_head_probability = min_probability
    lines = []
    with job.scratch_memory():
        for sentence in sentences:
            doc = sentence.to_parsed_doc(nlp.vocab)
            for span in job.task.predict_parsed(nlp, doc):
                reattach(doc, component.repair(span))
            lines += sentence.with_arcs(doc)
    return "".join(f"{line}\n" for line in lines)
