"""How gradients get back to the trunk, and how its states leave the Doc."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy_transformers.data_classes import TransformerData
from spacy_transformers.layers import TransformerListener
from thinc.api import Model, get_array_module, torch2xp
from torch import Tensor
from transformers.utils import ModelOutput

_STATES_KEY: Any = ("._.", "trf_data", None, None)


def as_gradients(
    outputs: list[TransformerData], gradients: Mapping[int, Tensor | None]
) -> list[TransformerData]:
    """Shape gradients, by document number, as the trunk wants them; the rest are zero."""
    shaped = []
    for number, data in enumerate(outputs):
        arrays = {
            name: get_array_module(array).zeros_like(array)
            for name, array in data.model_output.items()
        }
        if (gradient := gradients.get(number)) is not None:
            arrays["last_hidden_state"] = torch2xp(gradient)
        shaped.append(TransformerData(data.wordpieces, ModelOutput(arrays), data.align))
    return shaped


def clear_states(doc: Doc) -> Doc:
    doc.user_data.pop(_STATES_KEY, None)
    return doc


class TrunkCleaner:
    """The last component. It drops the trunk's states, which are 3 KB a word.

    It is also the last listener. spacy-transformers backpropagates only when that one answers, so
    without it a frozen head in last place would cost the trunk every other head's gradient.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.model: Model[Any, Any] = TransformerListener(upstream_name="*")

    def __call__(self, doc: Doc) -> Doc:
        return clear_states(doc)

    def update(self, examples: Iterable[Example], **options: Any) -> None:
        if self.model._batch_id is not None:  # type: ignore[attr-defined]
            backprop: Callable[..., Any]
            outputs, backprop = self.model.begin_update([eg.predicted for eg in examples])
            backprop(as_gradients(outputs, {}))
