"""Train the tagger's network on treebank sentences, teachers' sentences and made-up headlines."""

import random
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from spacy import blank, util
from spacy.attrs import TAG
from spacy.pipeline import TrainablePipe
from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Adam, Model, fix_random_seed, use_ops

from spacy_nominals.cli.app import progress

from .model import TaggerModel, set_tags
from .network import VECTOR, WORD, Lexicon, Sizes, build_network, extract_features
from .sentences import Headlines, Sentence, letters, recase

BATCH_SENTENCES = 128
LEARN_RATE = 0.004
GOLD_REPEATS = 2
RECASED_SHARE = 0.15
HEADLINE_SHARE = 0.25
JOINED_SHARE = 0.3
PLAIN_SILVER_SHARE = 0.25
"""The share of the teachers' sentences with no two nouns in a row that an epoch takes."""
# Hiding what is known about a word teaches the network to tag rare and unknown ones.
WORD_DROPOUT, VECTOR_DROPOUT = 0.25, 0.03


def train_tagger(
    gold: Sequence[Sentence], silver: Sequence[Sentence], lexicon: Lexicon, tags: Sequence[str], epochs: int
) -> TaggerModel:
    fix_random_seed(0)
    chance = random.Random(0)
    sizes = Sizes(word_rows=min(Sizes().word_rows, len(lexicon.table)))
    vocab = blank("en").vocab
    headlines = Headlines([*gold, *silver])
    with use_ops("numpy", use_blis=False):  # NumPy's own matrix product trains much faster.
        tagger = TaggerModel(tags, lexicon, sizes, build_network(lexicon, sizes, len(tags)))
        tagger.network.initialize()
        optimizer = Adam(LEARN_RATE, use_averages=False)
    trainee = _Trainee(vocab, tagger)
    for epoch in progress(range(epochs), "training", "epochs"):
        batches = list(util.minibatch(_draw_epoch(gold, silver, headlines, chance), BATCH_SENTENCES))
        for step, batch in enumerate(batches):
            optimizer.learn_rate = LEARN_RATE * (1 - (epoch + step / len(batches)) / epochs)
            trainee.update([_example(vocab, sentence) for sentence in batch], sgd=optimizer)
    return TaggerModel.from_bytes(tagger.to_bytes())


def _draw_epoch(
    gold: Sequence[Sentence], silver: Sequence[Sentence], headlines: Headlines, chance: random.Random
) -> list[Sentence]:
    chosen = [*gold] * GOLD_REPEATS
    chosen += [each for each in silver if chance.random() < PLAIN_SILVER_SHARE or "NN" in letters(each)]
    chosen = [recase(each, chance) if chance.random() < RECASED_SHARE else each for each in chosen]
    chosen += headlines.draw(int(HEADLINE_SHARE * len(chosen)), chance)
    chance.shuffle(chosen)
    # In running text, the network sees across the end of a sentence.
    texts = chosen[:1]
    for sentence in chosen[1:]:
        if texts[-1][-1][1] == "." and chance.random() < JOINED_SHARE:
            sentence = texts.pop() + sentence
        texts.append(sentence)
    return texts


def _example(vocab: Vocab, sentence: Sentence) -> Example:
    doc = Doc(vocab, words=[word for word, _ in sentence])
    set_tags(doc, np.array([get_string_id(tag) for _, tag in sentence], np.uint64))
    return Example(doc, doc)  # The network does not read tags, so one Doc serves as both sides.


class _Trainee(TrainablePipe):
    """spaCy's own Tagger aligns and scores each Doc apart, which costs more than this network does."""

    def __init__(self, vocab: Vocab, tagger: TaggerModel) -> None:
        model: Model = Model("tagger", _forward, layers=[tagger.network], attrs={"tagger": tagger})
        super().__init__(vocab, model, "tagger")
        self.tag_ids = np.array([get_string_id(tag) for tag in tagger.tags], np.uint64)

    def get_loss(self, examples: Iterable[Example], scores: np.ndarray) -> tuple[float, np.ndarray]:
        truths = np.concatenate([example.reference.to_array(TAG) for example in examples])[:, None] == self.tag_ids
        gradient = (scores - truths) * truths.any(axis=1, keepdims=True) / np.float32(BATCH_SENTENCES)
        return float((gradient**2).sum()), gradient


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[np.ndarray, Callable]:
    tagger = model.attrs["tagger"]
    rows, _, places = extract_features(docs, tagger.lexicon, tagger.sizes)
    draws = np.random.random(len(rows))
    rows[draws < WORD_DROPOUT, WORD] = 0
    rows[draws < VECTOR_DROPOUT, VECTOR] = 0
    scores, backprop_rows = tagger.network(rows, is_train)

    def backprop(gradient: np.ndarray) -> list[Doc]:
        row_gradient = np.zeros_like(scores)
        row_gradient[places] = gradient
        backprop_rows(row_gradient)
        return []

    return scores[places], backprop
