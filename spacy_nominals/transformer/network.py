"""The scorer: a frozen encoder from spacy-transformers, low-rank adapters, and a head that scores arcs."""

import multiprocessing
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.vocab import Vocab
from spacy_transformers import TransformerModel
from spacy_transformers.span_getters import get_doc_spans
from thinc.api import get_torch_default_device, to_numpy
from torch import Tensor, nn
from torch.nn import functional
from transformers.utils import logging

from ..errors import UserError
from .questions import Lesson, Question

RANK = 8
HEAD_WIDTH = 128
MAX_DISTANCE = 4
_IMPOSSIBLE = -1e4
_SIGNATURE_SIZE = 8


def _use_one_thread() -> None:
    torch.set_num_threads(1)


# A forked worker that joins its parent's thread pool waits for ever, and spawned ones would crowd the cores.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_use_one_thread)
if multiprocessing.parent_process():
    _use_one_thread()


class Adapted(nn.Module):
    """A frozen linear layer plus a trained one of low rank."""

    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(frozen.in_features, RANK, bias=False)
        self.up = nn.Linear(RANK, frozen.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, inputs: Tensor) -> Tensor:
        return self.frozen(inputs) + self.up(self.down(inputs))


class ArcHead(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.roles = nn.Linear(width, 2 * HEAD_WIDTH)
        self.distances = nn.Parameter(torch.zeros(2 * MAX_DISTANCE + 1, HEAD_WIDTH))
        self.output = nn.Linear(HEAD_WIDTH, 1, bias=False)

    def forward(self, words: Tensor) -> Tensor:
        """From phrases x words x width to the score of each arc: phrases x modifiers x heads."""
        modifiers, heads = self.roles(words).chunk(2, dim=-1)
        places = torch.arange(words.shape[1], device=words.device)
        distances = (places - places[:, None]).clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE
        hidden = modifiers[:, :, None] + heads[:, None] + functional.embedding(distances, self.distances)
        return self.output(functional.gelu(hidden)).squeeze(-1) + modifiers @ heads.mT / HEAD_WIDTH**0.5


class Network(nn.Module):
    def __init__(self, encoder: str, layers: int) -> None:
        """Keeps the encoder's lowest `layers` layers. The adapters start at zero."""
        super().__init__()
        self.reader = _load_encoder(encoder)
        self.encoder = self.reader.transformer.requires_grad_(False)
        blocks = _blocks(self.encoder, encoder)
        del blocks[layers:]
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(0)
            for module in list(blocks.modules()):
                for name, child in module.named_children():
                    if isinstance(child, nn.Linear):
                        setattr(module, name, Adapted(child))
            self.head = ArcHead(self.reader.get_dim("nO"))
        # No dropout, and no walk over all the modules each time that Thinc switches the mode.
        self.encoder.eval().train = lambda mode=True: self.encoder
        device = get_torch_default_device()
        self.to(device)
        self.uses_bfloat16 = device.type == "cpu" and _has_bfloat16()
        if self.uses_bfloat16:
            for layer in self.adapted():
                layer.frozen.bfloat16()

    def adapted(self) -> list[Adapted]:
        return [layer for layer in self.modules() if isinstance(layer, Adapted)]

    @property
    def signature(self) -> list[float]:
        """A few of the encoder's own weights, which tell it from any other of the same shape."""
        embeddings = self.encoder.get_input_embeddings().weight
        return embeddings[len(embeddings) // 2, :_SIGNATURE_SIZE].tolist()

    def trained_parameters(self) -> dict[str, nn.Parameter]:
        return {name: weights for name, weights in self.named_parameters() if weights.requires_grad}

    def get_weights(self) -> dict[str, np.ndarray]:
        return {name: value.detach().cpu().half().numpy() for name, value in self.trained_parameters().items()}

    def set_weights(self, weights: Mapping[str, np.ndarray]) -> None:
        own = self.trained_parameters()
        if {name: value.shape for name, value in own.items()} != {n: w.shape for n, w in weights.items()}:
            raise UserError("the adapters do not fit the encoder's layers")
        self.load_state_dict({name: torch.tensor(value) for name, value in weights.items()}, strict=False)

    def forward(self, questions: Sequence[Question]) -> Tensor:
        """The log-probability of each option: questions x options, padded with impossible ones."""
        arc_scores = self.head(self._word_vectors(questions))
        chosen = np.zeros((len(questions), max(len(q.options) for q in questions), *arc_scores.shape[1:]), "f")
        padding = np.zeros(chosen.shape[:2], "f")
        for row, question in enumerate(questions):
            padding[row, len(question.options) :] = _IMPOSSIBLE
            for column, arcs in enumerate(question.options):
                for modifier, head in arcs:
                    chosen[row, column, modifier, head] = 1
        scores = (arc_scores.new_tensor(chosen) * arc_scores[:, None]).sum(dim=(2, 3))
        return (scores + scores.new_tensor(padding)).log_softmax(dim=1)

    def score(self, questions: Sequence[Question]) -> list[np.ndarray]:
        with torch.no_grad():
            scores = self(questions).cpu().numpy()
        return [row[: len(question.options)] for row, question in zip(scores, questions, strict=True)]

    def loss(self, lessons: Sequence[Lesson]) -> Tensor:
        """The cross-entropy, summed over the lessons."""
        scores = self([lesson.question for lesson in lessons])
        targets = np.zeros(scores.shape, "f")
        for row, lesson in zip(targets, lessons, strict=True):
            row[: len(lesson.targets)] = np.multiply(lesson.targets, lesson.weight)
        return -(scores * scores.new_tensor(targets)).sum()

    def _word_vectors(self, questions: Sequence[Question]) -> Tensor:
        """Each word's mean wordpiece: questions x words x width."""
        vocab = Vocab()  # Not the pipeline's, which would keep every string.
        docs = [_as_doc(vocab, question) for question in questions]
        with torch.autocast("cpu", torch.bfloat16, enabled=self.uses_bfloat16):
            batch = self.reader(docs, is_train=torch.is_grad_enabled())[0]
        pieces = batch.model_output.last_hidden_state.float()
        aligned = iter(np.split(to_numpy(batch.align.data).ravel(), to_numpy(batch.align.lengths).cumsum()))
        shares = np.zeros((len(docs), max(len(q.words) for q in questions), pieces.shape[1]), "f")
        for row, (question, doc) in enumerate(zip(questions, docs, strict=True)):
            tokens = [next(aligned) % pieces.shape[1] for _ in doc][bool(question.before) :]
            for word, places in enumerate(tokens[: len(question.words)]):
                shares[row, word, places] = 1 / max(1, len(places))
        return pieces.new_tensor(shares) @ pieces


def _has_bfloat16() -> bool:
    """Where a CPU has the instructions it is about three times as fast, and elsewhere far slower."""
    return getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()


def _as_doc(vocab: Vocab, question: Question) -> Doc:
    tokens = [text for text in (question.before, *question.words, question.after) if text]
    return Doc(vocab, tokens, spaces=[False] * len(tokens))


def _load_encoder(name: str) -> TransformerModel:
    reader = TransformerModel(name, get_doc_spans, {"use_fast": True}, {"trust_remote_code": False, "dtype": "float32"})
    try:
        with _quietly():
            reader.initialize()
    except Exception as error:  # The hub, the tokenizers and the weights' readers each raise their own types.
        cause = str(error).strip().partition("\n")[0]
        raise UserError(
            f"the encoder {name!r} is no folder with a model and cannot be fetched from the Hugging Face hub ({cause})"
        ) from error
    return reader


def _blocks(encoder: Any, name: str) -> nn.ModuleList:
    for module in encoder.modules():
        if isinstance(module, nn.ModuleList) and len(module) == encoder.config.num_hidden_layers:
            return module
    raise UserError(f"the encoder {name!r} has no plain stack of layers, as BERT and RoBERTa have")


@contextmanager
def _quietly() -> Iterator[None]:
    """Transformers lists the language-model head that goes unused, as if it were a fault."""
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if not os.isatty(2):
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
