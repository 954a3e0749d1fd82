"""`fragment_textcat` with trunks of its own, which read each fragment without its context."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self, cast

import torch
import torch.nn.functional as F
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, Optimizer
from torch import Tensor

from ..models.fragments import VotingFragments
from ..models.states import States, without_rows
from ..text.layout import read_layout
from ..training.optimizer import apply_gradients
from ..trunk.trunk import Trunk
from ..trunk.windows import Window
from .fragments import FragmentCategorizer, Offsets


class FragmentsAlone(FragmentCategorizer):
    """`model.attrs["trunks"]` holds one trunk for each member of the ensemble."""

    def __init__(
        self, nlp: Language, model: Model[Any, Any], name: str, *, loss_weight: float
    ) -> None:
        super().__init__(nlp, model, name, loss_weight=loss_weight)
        self.trunks: list[Trunk] = model.attrs["trunks"]

    def initialize(
        self, get_examples: Any, *, nlp: Language | None = None, labels: list[str] | None = None
    ) -> None:
        for trunk in self.trunks:
            trunk.initialize()
        self.model.set_dim("nO", self.trunks[0].encoder.width, force=True)
        super().initialize(get_examples, nlp=nlp, labels=labels)

    def adopt(self, members: list[Self]) -> None:
        """Become the ensemble of classifiers that were trained on their own."""
        self.trunks[:] = [trunk for member in members for trunk in member.trunks]
        self.cfg.update(members[0].cfg)
        self._build()
        cast(VotingFragments, self.network).outputs = torch.nn.ModuleList(
            output for member in members for output in cast(VotingFragments, member.network).outputs
        )

    def states_of(self, doc: Doc) -> States:
        return without_rows(read_layout(doc))

    def _windows(self, docs: list[Doc], offsets: list[Offsets]) -> list[Window]:
        return [
            self.trunks[0].windower.truncated(text[start:end].lower())
            for text, own in zip((doc.text for doc in docs), offsets, strict=True)
            for start, end in own
        ]

    def logits(self, docs: list[Doc], offsets: list[Offsets], states: States) -> Tensor:
        windows = self._windows(docs, offsets)
        openings = [torch.from_numpy(trunk.predict(windows)) for trunk in self.trunks]
        return cast(VotingFragments, self.network).vote(openings)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if annotated := list(filter(self.is_annotated, examples)):
            offsets, targets = self.gold(annotated)
            windows = self._windows([example.predicted for example in annotated], offsets)
            by_member = self.network.train()([trunk.train_states(windows) for trunk in self.trunks])
            self.network.eval()
            loss = torch.stack([F.cross_entropy(logits, targets) for logits in by_member]).sum()
            (self.loss_weight * loss).backward()
            losses[self.name] += loss.item()
        if sgd:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        super().finish_update(sgd)
        for trunk in self.trunks:
            apply_gradients(trunk.encoder, sgd, is_head=False)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        super().to_disk(path)
        for number, trunk in enumerate(self.trunks):
            trunk.to_disk(Path(path) / f"trunk-{number}")

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        super().from_disk(path)
        if self.cfg["width"] is not None:
            for number, trunk in enumerate(self.trunks):
                trunk.from_disk(Path(path) / f"trunk-{number}")
        return self
