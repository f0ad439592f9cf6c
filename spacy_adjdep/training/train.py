"""Training a model by any of the methods, from scratch or on top of another."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from ..counts import Pair
from ..knowledge import Knowledge
from ..model import Method, Model
from ..phrases import Phrase, word_facts
from .examples import Example, Origin, pack_examples, unpack_examples
from .graded import induce_graded
from .induction import bootstrap, by_likelihood, by_type

# The graded method learns only from the raw phrases of which it is this sure, and only once.
MIN_RAW_PROBABILITY = 0.9
# Of more raw phrases it takes an even sample, which bounds the time and memory.
MAX_RAW_PHRASES = 20_000


def train(
    examples: Sequence[Example],
    knowledge: Knowledge,
    method: Method = Method.GRADED,
    raw: Sequence[Phrase] = (),
    log: Callable[[str], object] = lambda _: None,
) -> Model:
    packed = pack_examples(examples)
    if method == Method.GRADED:
        rules, grader = induce_graded(examples, knowledge)
        model = Model(method, rules, knowledge, grader, packed)
        if not raw:
            return model
        answers = ((phrase, model.decide(phrase)) for phrase in raw[:: math.ceil(len(raw) / MAX_RAW_PHRASES)])
        sure = [
            Example(phrase, rule.label, Origin.RAW)
            for phrase, rule in answers
            if rule.probability >= MIN_RAW_PROBABILITY
        ]
        log(f"bootstrapping took {len(sure):,} of {len(raw):,} raw phrases")
        rules, grader = induce_graded([*examples, *sure], knowledge)
        return replace(model, rules=rules, grader=grader)
    induce = by_likelihood if method == Method.DL_L else by_type
    cases = [(word_facts(example.phrase), example.side) for example in examples]
    if not raw:
        return Model(method, induce(cases), Knowledge.empty(), None, packed)
    result = bootstrap(induce, cases, [word_facts(phrase) for phrase in raw])
    log(f"bootstrapping {result.outcome} after {result.iterations} iterations")
    return Model(method, result.rules, Knowledge.empty(), None, packed)


def add_own(
    examples: Iterable[Example],
    knowledge: Knowledge,
    labelled: Iterable[tuple[Phrase, str]],
    pairs: Mapping[Pair, int],
) -> tuple[list[Example], Knowledge]:
    """Add the user's word counts, and their labels in place of any others for the same phrases."""
    own = [Example(phrase, label, Origin.USER) for phrase, label in labelled]
    relabelled = {example.phrase for example in own}
    kept = [example for example in examples if example.phrase not in relabelled]
    return [*kept, *own], replace(knowledge, counts=knowledge.counts.plus(pairs)) if pairs else knowledge


def adapt(base: Model, labelled: Iterable[tuple[Phrase, str]]) -> Model:
    return train(*add_own(unpack_examples(base.packed_examples), base.knowledge, labelled, {}), base.method)
