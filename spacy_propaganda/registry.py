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
from thinc.api import Model, noop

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


@registry.architectures("spacy_propaganda.LinearTagger.v1")
def linear_tagger() -> Model:
    from .models.tagger import LinearTagger

    return _listener(LinearTagger)


@registry.architectures("spacy_propaganda.PooledFragments.v1")
def pooled_fragments(hidden_width: int = 128, dropout: float = 0.2) -> Model:
    from .models.fragments import PooledFragments

    return _listener(PooledFragments, hidden_width=hidden_width, dropout=dropout)


@registry.architectures("spacy_propaganda.FragmentAlone.v1")
def fragment_alone(trunk: Model, members: int = 1, dropout: float = 0.1) -> Model:
    """`trunk` is a Trunk.v1 block. Each member gets a trunk with its settings."""
    from .models.fragments import VotingFragments
    from .trunk.trunk import Trunk

    attrs = {
        "trunks": [Trunk(trunk.attrs["trunk"].settings) for _ in range(members)],
        "build": partial(VotingFragments, members=members, dropout=dropout),
    }
    return Model("fragment_alone", noop()._func, dims={"nO": None}, attrs=attrs)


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
        "join_adjacent": False,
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
    join_adjacent: bool,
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
        join_adjacent=join_adjacent,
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
    from .pipeline.fragments_alone import FragmentsAlone

    component = FragmentsAlone if "trunks" in model.attrs else FragmentCategorizer
    return component(nlp, model, name, loss_weight=loss_weight)


@Language.factory(
    "single_label_spancat",
    assigns=["doc.spans"],
    default_config={**_model("LinearTagger"), "loss_weight": 1.0},
    default_score_weights={"spans_ptc_f": 1.0},
)
def make_single_label_spancat(nlp: Language, name: str, model: Model, loss_weight: float) -> Any:
    from .pipeline.single_label import SingleLabelCategorizer

    return SingleLabelCategorizer(nlp.vocab, model, name, loss_weight)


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
    head_l1: float = 0.0,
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


@registry.readers("spacy_propaganda.Memes.v1")
def memes(folder: Path) -> Callable[..., Any]:
    from .papers import readers

    return readers.memes(Path(folder))


@registry.readers("spacy_propaganda.PTCSentences.v1")
def ptc_sentences(folder: Path) -> Callable[..., Any]:
    from .papers import readers

    return readers.ptc_sentences(Path(folder))


@registry.readers("spacy_propaganda.CredibilitySentences.v1")
def credibility_sentences(folder: Path, size: int, balanced: bool) -> Callable[..., Any]:
    from .papers import readers

    return readers.credibility_sentences(Path(folder), size, balanced)


@registry.readers("spacy_propaganda.Epochs.v1")
def epochs(
    main: Callable[..., Any],
    auxiliary: Callable[..., Any] | None = None,
    parts: int = 1,
    per_batch: int = 4,
) -> Callable[..., Any]:
    from .papers import readers

    return readers.epochs(main, auxiliary, parts, per_batch)


@registry.readers("spacy_propaganda.Fragments.v1")
def fragments(
    folder: Path,
    folds: int = 1,
    fold: int = 0,
    held_out: bool = False,
    per_class: int | None = None,
) -> Callable[..., Any]:
    from .papers import readers

    return readers.fragments(Path(folder), folds, fold, held_out, per_class)


@registry.loggers("spacy_propaganda.CurveLogger.v1")
def curve_logger(report_on: Path, score: str = "spans_semeval_f") -> Callable[..., Any]:
    from .papers.curve import curve_logger

    return curve_logger(Path(report_on), score)
