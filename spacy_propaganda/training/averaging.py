"""Average the weights of two stages of one training (Wortsman et al. 2022)."""

from collections.abc import Iterator

from spacy.language import Language
from torch import nn

from ..pipeline.head import Head
from ..pipeline.transformer import TrunkComponent


def _parameters(nlp: Language) -> Iterator[nn.Parameter]:
    for _, component in nlp.pipeline:
        if isinstance(component, TrunkComponent):
            yield from component.trunk.encoder.parameters()
        elif isinstance(component, Head):
            yield from component.network.parameters()


def average_into(nlp: Language, earlier: Language) -> None:
    for own, other in zip(_parameters(nlp), _parameters(earlier), strict=True):
        own.data = (own.data + other.data) / 2
