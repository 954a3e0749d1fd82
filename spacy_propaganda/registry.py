"""Everything that a config can name.

spaCy imports this module for every pipeline in the environment, so each function imports what it
needs only when it is called.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal

from spacy.language import Language
from spacy.util import registry
from thinc.api import Model

ROBERTA_REVISION = "e2da8e2f811d1448a5b465c236feacd80ffbac7b"


@registry.tokenizers("spacy_propaganda.Tokenizer.v1")
def tokenizer() -> Callable[[Language], Any]:
    from .text.tokenizer import create_tokenizer

    return create_tokenizer


@registry.architectures("spacy_propaganda.Trunk.v1")
def trunk(
    name: str = "FacebookAI/roberta-base",
    revision: str | None = None,
    window: int = 96,
    normalize: bool = True,
    hide_sides: bool = True,
    adapter_rank: int = 32,
    frozen_layers: int = 0,
    dropout: float = 0.0,
    runtime: Literal["auto", "int8", "float32"] = "auto",
    device: str = "auto",
    threads: int | None = None,
) -> Model:
    settings = dict(locals())
    from .trunk.layer import build_layer
    from .trunk.trunk import Trunk, TrunkSettings

    if name == "FacebookAI/roberta-base" and revision is None:
        settings["revision"] = ROBERTA_REVISION
    return build_layer(Trunk(TrunkSettings(**settings)))


def _listener(network: Callable[..., Any], **settings: Any) -> Model:
    from spacy_transformers.layers import TransformerListener

    model = TransformerListener(upstream_name="*")
    model.attrs["build"] = partial(network, **settings)
    return model


@registry.architectures("spacy_propaganda.Tagger.v1")
def tagger(hidden_width: int = 64) -> Model:
    from .models.tagger import Tagger

    return _listener(Tagger, hidden_width=hidden_width)


@registry.architectures("spacy_propaganda.PooledFragments.v1")
def pooled_fragments(hidden_width: int = 128, dropout: float = 0.2) -> Model:
    from .models.fragments import PooledFragments

    return _listener(PooledFragments, hidden_width=hidden_width, dropout=dropout)


@registry.architectures("spacy_propaganda.SentenceCredibility.v1")
def sentence_credibility(pooling: Literal["mean", "cls"] = "mean") -> Model:
    from .models.credibility import SentenceCredibility

    return _listener(SentenceCredibility, pooling=pooling)


def _model(architecture: str) -> dict[str, Any]:
    return {"model": {"@architectures": f"spacy_propaganda.{architecture}.v1"}}


@Language.factory(
    "propaganda_transformer",
    assigns=["doc._.trf_data"],
    default_config={**_model("Trunk"), "max_batch_items": 16384},
)
def make_transformer(nlp: Language, name: str, model: Model, max_batch_items: int) -> Any:
    from .pipeline.transformer import TrunkComponent

    return TrunkComponent(nlp.vocab, model, name=name, max_batch_items=max_batch_items)


@Language.factory(
    "propaganda_spancat",
    assigns=["doc.spans"],
    default_config={
        **_model("Tagger"),
        "threshold": None,
        "thresholds": {},
        "span_weight": 5.0,
        "loss_weight": 1.0,
    },
    default_score_weights={"spans_sc_f": 1.0},
)
def make_spancat(
    nlp: Language,
    name: str,
    model: Model,
    threshold: float | None,
    thresholds: dict[str, float],
    span_weight: float,
    loss_weight: float,
) -> Any:
    from .pipeline.spancat import SpanCategorizer

    return SpanCategorizer(
        nlp.vocab,
        model,
        name,
        threshold=threshold,
        thresholds=thresholds,
        span_weight=span_weight,
        loss_weight=loss_weight,
    )


@Language.factory(
    "fragment_textcat",
    assigns=["doc.spans"],
    default_config={**_model("PooledFragments"), "loss_weight": 6.0},
    default_score_weights={"fragments_micro_f": 1.0},
)
def make_fragment_textcat(nlp: Language, name: str, model: Model, loss_weight: float) -> Any:
    from .pipeline.fragments import FragmentCategorizer

    return FragmentCategorizer(nlp, model, name, loss_weight=loss_weight)


@Language.factory(
    "credibility_textcat",
    assigns=["doc.cats"],
    default_config={**_model("SentenceCredibility"), "loss_weight": 6.0},
    default_score_weights={"credibility_auc": 1.0},
)
def make_credibility_textcat(nlp: Language, name: str, model: Model, loss_weight: float) -> Any:
    from .pipeline.credibility import CredibilityCategorizer

    return CredibilityCategorizer(nlp.vocab, model, name, loss_weight)


@Language.factory("trunk_cleaner")
def make_trunk_cleaner(nlp: Language, name: str) -> Any:
    from .pipeline.listening import TrunkCleaner

    return TrunkCleaner(name)


@registry.optimizers("spacy_propaganda.AdamW.v1")
def adamw(
    learn_rate: float = 4e-4,
    head_learn_rate: float = 1e-3,
    steps: int | str | None = None,
    warmup: float = 0.06,
    weight_decay: float = 0.01,
    grad_clip: float = 1.0,
) -> Any:
    settings = dict(locals())
    from .training.optimizer import FusedAdamW

    # Only `spacy train` fills in "${training.max_steps}". A loop of the user's own has no known
    # end, so there the rate stays constant.
    settings["steps"] = steps if isinstance(steps, int) else None
    return FusedAdamW(**settings)


@registry.readers("spacy_propaganda.Mix.v1")
def mix(folder: Path, corpora: dict[str, dict[str, Any]]) -> Callable[..., Any]:
    from .training import readers

    return readers.mix([readers.Excerpts(Path(folder), **own) for own in corpora.values()])


@registry.readers("spacy_propaganda.Documents.v1")
def documents(folder: Path, names: list[str], limit: int | None = None) -> Callable[..., Any]:
    from .training.readers import whole_documents

    return whole_documents([Path(folder) / f"{name}.spacy" for name in names], limit)
