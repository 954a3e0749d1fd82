"""What the three heads share: listening, masking by annotation, and saving."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

import srsly
import torch
from safetensors.torch import load, save
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer
from torch import Tensor, nn

from ..models.states import States, concatenate, read_states
from ..training.optimizer import apply_gradients
from .listening import as_gradients
from .scores import install_score_extension
from .serialization import FolderAsBytes


class Head(FolderAsBytes, TrainablePipe):
    """`model` is the listener, and `model.attrs["build"](width, labels)` makes the torch network.

    Each document is scored alone, so that its result cannot depend on its batch.
    """

    default_labels: Sequence[str]
    network: nn.Module

    def __init__(self, vocab: Vocab, model: Model[Any, Any], name: str, loss_weight: float) -> None:
        self.vocab, self.model, self.name = vocab, model, name
        self.cfg: dict[str, Any] = {"labels": list(self.default_labels), "width": None}
        self.loss_weight = loss_weight
        install_score_extension()

    def annotate(self, doc: Doc, states: States) -> None:
        raise NotImplementedError

    def is_annotated(self, example: Example) -> bool:
        raise NotImplementedError

    def loss(self, examples: list[Example], states: States) -> Tensor:
        """Summed over the batch, in which every example is annotated and has words."""
        raise NotImplementedError

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
    ) -> None:
        if not self.model.has_dim("nO") and nlp is not None:
            # A trunk sourced from another pipeline is disabled here, and has not met this head.
            for _, component in nlp.components:
                if hasattr(component, "find_listeners"):
                    component.find_listeners(self)
        if not self.model.has_dim("nO"):
            raise ValueError(f'"{self.name}" needs a transformer component before it.')
        self.cfg.update(labels=list(labels or self.labels), width=self.model.get_dim("nO"))
        self._build()

    def _build(self) -> None:
        self.network = self.model.attrs["build"](self.cfg["width"], len(self.labels)).eval()
        for label in self.labels:
            self.vocab.strings.add(label)  # now, since a memory zone would free it

    def states_of(self, doc: Doc) -> States:
        data = doc._.trf_data if Doc.has_extension("trf_data") else None
        if data is None:
            raise ValueError(
                f'"{self.name}" got no states from the trunk: keep "transformer" enabled and '
                'before it, and "trunk_cleaner" after it.'
            )
        return read_states(doc, data)

    def __call__(self, doc: Doc) -> Doc:
        with torch.inference_mode():
            self.annotate(doc, self.states_of(doc))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for doc in stream:
            try:
                self(doc)
            except Exception as error:
                self.get_error_handler()(self.name, self, [doc], error)
            else:
                yield doc

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if not any(len(example.predicted) for example in examples):
            return losses
        outputs, backprop = self.model.begin_update([example.predicted for example in examples])
        inputs: dict[int, Tensor] = {}

        def track(number: int, hidden: Tensor) -> Tensor:
            return inputs.setdefault(number, hidden.requires_grad_())

        chosen = [
            (example, read_states(example.predicted, outputs[i], partial(track, i)))
            for i, example in enumerate(examples)
            if example.predicted.text.strip() and self.is_annotated(example)
        ]
        if chosen:
            self.network.train()
            loss = self.loss([eg for eg, _ in chosen], concatenate([part for _, part in chosen]))
            # Per word of the whole batch: a task that fills little of it does not take it over.
            loss = self.loss_weight * loss / sum(len(example.predicted) for example in examples)
            loss.backward()
            self.network.eval()
            losses[self.name] += loss.item()
        backprop(as_gradients(outputs, {i: hidden.grad for i, hidden in inputs.items()}))
        if sgd:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        apply_gradients(self.network, sgd, is_head=True)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        srsly.write_json(Path(path) / "cfg.json", self.cfg)
        if self.cfg["width"] is not None:
            (Path(path) / "weights.safetensors").write_bytes(save(self.network.state_dict()))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.cfg.update(srsly.read_json(Path(path) / "cfg.json"))
        if self.cfg["width"] is not None:
            self._build()
            self.network.load_state_dict(load((Path(path) / "weights.safetensors").read_bytes()))
        return self
