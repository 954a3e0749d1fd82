"""The trunk as a thinc layer that spacy-transformers' component and listeners understand."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, cast

import numpy as np
import torch
from numpy.typing import NDArray
from spacy.tokens import Doc
from spacy_transformers.data_classes import TransformerData, WordpieceBatch
from thinc.api import Model, Ragged
from thinc.types import Ints1d
from transformers.utils import ModelOutput

from ..text.layout import Indices, Layout, read_layout
from .trunk import Trunk
from .windows import Window


@dataclass
class WordData(TransformerData):
    """`doc._.trf_data` with a row per word rather than per wordpiece, and one per window."""

    layout: Layout
    window_rows: Indices  # for each word, its window's row


@dataclass
class _Batch:
    doc_data: list[WordData]

    def unsplit_by_doc(self, arrays: list[list[NDArray[np.float32]]]) -> NDArray[np.float32]:
        return np.concatenate([gradient[0] for gradient, *_ in arrays])


def build_layer(trunk: Trunk) -> Model[list[Doc], Any]:
    return Model("propaganda_trunk", _forward, dims={"nO": None}, attrs={"trunk": trunk})


def _forward(model: Model[Any, Any], docs: list[Doc], is_train: bool) -> tuple[Any, Callable]:
    trunk: Trunk = model.attrs["trunk"]
    if not trunk.is_ready:
        raise ValueError("The trunk has no weights: call nlp.initialize() or load a pipeline.")
    layouts = [read_layout(doc) for doc in docs]
    by_doc = [trunk.windower(layout) for layout in layouts]
    windows = [window for own in by_doc for window in own]
    tracked = trunk.train_states(windows) if is_train and windows else None
    states = trunk.predict(windows) if tracked is None else tracked.detach().numpy()

    def backprop(gradient: NDArray[np.float32]) -> list[Doc]:
        if tracked is not None and tracked.requires_grad and gradient.any():
            tracked.backward(torch.from_numpy(gradient))
        return []

    sizes = (len(layout) + len(own) for layout, own in zip(layouts, by_doc, strict=True))
    parts = (states[start:end] for start, end in pairwise(np.cumsum([0, *sizes])))
    return _Batch(list(map(_word_data, docs, layouts, by_doc, parts))), backprop


def _word_data(
    doc: Doc, layout: Layout, windows: list[Window], states: NDArray[np.float32]
) -> WordData:
    sizes = np.array([len(window.rows) for window in windows], np.int64)
    numbers = np.repeat(np.arange(len(windows)), sizes)
    rows = np.arange(len(layout)) + numbers + 1
    lengths = np.zeros(len(doc), np.int32)
    lengths[layout.tokens] = 1
    return WordData(
        wordpieces=WordpieceBatch.empty(),
        model_output=ModelOutput(last_hidden_state=states[None]),
        align=Ragged(cast(Ints1d, rows.astype(np.int32)), cast(Ints1d, lengths)),
        layout=layout,
        window_rows=(np.cumsum(sizes + 1) - sizes - 1)[numbers],
    )
