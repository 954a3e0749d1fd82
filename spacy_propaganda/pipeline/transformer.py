"""spacy-transformers' component, around our trunk."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy_transformers import Transformer, install_extensions
from thinc.api import Optimizer

from ..training.optimizer import apply_gradients
from ..trunk.trunk import Trunk
from .serialization import FolderAsBytes


class TrunkComponent(FolderAsBytes, Transformer):
    _waiting_optimizer: Optimizer | None = None
    _awaits_gradient = False

    @property
    def trunk(self) -> Trunk:
        trunk: Trunk = self.model.attrs["trunk"]
        return trunk

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.trunk.initialize()
        self._announce_width()

    def _announce_width(self) -> None:
        for model in (self.model, *self.listeners):
            model.set_dim("nO", self.trunk.encoder.width, force=True)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Batches end at `max_batch_items` tokens too, so long documents never pile up."""
        install_extensions()
        batch: list[Doc] = []
        tokens = 0
        for doc in stream:
            batch.append(doc)
            tokens += len(doc)
            if len(batch) >= batch_size or tokens >= self.cfg["max_batch_items"]:
                yield from self._annotate(batch)
                batch, tokens = [], 0
        yield from self._annotate(batch)

    def _annotate(self, docs: list[Doc]) -> list[Doc]:
        try:
            self.set_annotations(docs, self.predict(docs))
        except Exception as error:
            self.get_error_handler()(self.name, self, docs, error)
            return []
        return docs

    def predict(self, docs: Iterable[Doc]) -> Any:
        return self.model.predict(list(docs))

    def update(self, examples: Iterable[Example], **options: Any) -> dict[str, float]:
        losses = super().update(examples, **options)
        if self.listeners and (last := self.listeners[-1])._backprop is not None:
            backprop = last._backprop
            self._awaits_gradient = True

            def backprop_then_step(gradients: Any) -> Any:
                result = backprop(gradients)
                self._awaits_gradient = False
                if optimizer := options.get("sgd") or self._waiting_optimizer:
                    self.finish_update(optimizer)
                return result

            last._backprop = backprop_then_step
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        """`nlp.update(sgd=...)` calls this before the heads have run; the step then waits."""
        self._waiting_optimizer = sgd if self._awaits_gradient else None
        if not self._awaits_gradient:
            apply_gradients(self.trunk.encoder, sgd, is_head=False)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.trunk.to_disk(Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        if any(Path(path).iterdir()):  # a pipeline may be saved before it is initialised
            self.trunk.from_disk(Path(path))
            self._announce_width()
        return self
