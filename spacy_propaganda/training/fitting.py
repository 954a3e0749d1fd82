"""Fit what comes after training: int8 ranges, decoding, scores and thresholds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import product
from typing import Any, cast

import numpy as np
import torch
import torch.nn.functional as F
from spacy.language import Language
from spacy.tokens import Doc

from .. import metrics
from ..corpora.gold import gold_annotations
from ..decoding import PHRASE_TECHNIQUES, Decoder, Probabilities, evidence
from ..evaluation.calibration import is_hit
from ..metrics import Annotation
from ..pipeline.listening import clear_states
from ..pipeline.spancat import SpanCategorizer
from ..pipeline.transformer import TrunkComponent
from ..text.layout import Layout, read_layout
from ..trunk.quantization import fit_input_ranges
from ..trunk.trunk import batch_windows

_RANGE_WINDOWS = 200
_MAX_NEUTRAL_FLAGGED = 0.03
_THRESHOLDS = np.arange(0.12, 0.61, 0.02).round(2).tolist()
_GROWTH_CHOICES = {
    "extend": (0.1, 0.2, 0.3, 0.5),
    "cross": (0.3, 0.5, 0.7, 0.9),
    "snap": (0.3, 0.5, 0.7, 1.0),
}


def fit_int8(nlp: Language, texts: Iterable[str]) -> None:
    """From here on, the pipeline runs in int8 on a CPU."""
    component = nlp.get_pipe("transformer")
    if isinstance(component, TrunkComponent):
        trunk = component.trunk
        windows = [w for text in texts for w in trunk.windower(read_layout(nlp.make_doc(text)))]
        sample = windows[:: max(1, len(windows) // _RANGE_WINDOWS)]
        fit_input_ranges(trunk.encoder.cpu(), batch_windows(sample, 1024))
        trunk.forget_export()


@dataclass(frozen=True)
class Tagged:
    """A text that the network has seen, so that decoders can be tried on it quickly."""

    kind: str  # "memes", "news" or "neutral"
    layout: Layout
    probabilities: Probabilities
    gold: list[Annotation]


def tag(nlp: Language, gold: Sequence[Doc], neutral: Sequence[str]) -> list[Tagged]:
    spancat = cast(SpanCategorizer, nlp.get_pipe("propaganda_spancat"))
    items = [
        ("news" if doc.spans["sc"].attrs.get("scheme") == "ptc" else "memes", doc.text, doc)
        for doc in gold
        if doc.text.strip()
    ]
    answers = [gold_annotations(doc, "sc") for *_, doc in items] + [[] for _ in neutral]
    kinds = [kind for kind, *_ in items] + ["neutral"] * len(neutral)
    docs = map(nlp.make_doc, [text for _, text, _ in items] + list(neutral))
    tagged = []
    trunk = cast(TrunkComponent, nlp.get_pipe("transformer"))
    for kind, doc, answer in zip(kinds, trunk.pipe(docs), answers, strict=True):
        with torch.inference_mode():
            states = spancat.states_of(doc)
            tagged.append(
                Tagged(kind, states.layouts[0], spancat.probabilities(doc, states), answer)
            )
        clear_states(doc)
    return tagged


class Trial:
    """One way of growing spans, with scores calibrated for it."""

    def __init__(self, decoder: Decoder, texts: Sequence[Tagged], labels: Sequence[str]) -> None:
        self.texts = texts
        self.spans: list[list[Annotation]] = []
        rows = []
        for text in texts:
            layout, edges = text.layout, text.layout.sentence_edges
            found = decoder.candidates(text.probabilities, layout.words, edges, labels)
            rows.append(evidence(found, text.probabilities, edges, labels))
            starts, ends = layout.starts.tolist(), layout.ends.tolist()
            self.spans.append(
                [Annotation(starts[c.start], ends[c.end - 1], labels[c.column]) for c in found]
            )
        self.decoder = self._calibrate(decoder, rows, labels)
        self.scores = [
            self.decoder.scores(own, [span.label for span in spans]).tolist()
            for own, spans in zip(rows, self.spans, strict=True)
        ]

    def _calibrate(self, decoder: Decoder, rows: list[Any], labels: Sequence[str]) -> Decoder:
        """Logistic regression. Memes and news weigh alike; rare techniques stay near the rest."""
        known = [
            (row, labels.index(span.label), hit, text.kind == "news")
            for text, spans, own in zip(self.texts, self.spans, rows, strict=True)
            if text.kind != "neutral"
            for span, row in zip(spans, own, strict=True)
            if (hit := is_hit(span, text.gold, ptc=text.kind == "news")) is not None
        ]
        if not known:
            return decoder
        features, columns, hits, is_news = (
            torch.tensor(np.array(x)) for x in zip(*known, strict=True)
        )
        by_kind = is_news.long().bincount(minlength=2).double()
        balance = by_kind[by_kind > 0].mean() / by_kind[is_news.long()]
        inputs = torch.cat([features, F.one_hot(columns, len(labels)), torch.ones(len(hits), 1)], 1)
        prior = torch.zeros(inputs.shape[1], dtype=torch.float64)
        prior[0] = 1
        stiffness = torch.tensor([1.0] * features.shape[1] + [8.0] * len(labels) + [0.1]).double()
        fitted = prior * 0
        for _ in range(12):  # Newton's method
            chance = (inputs @ fitted).sigmoid()
            gradient = inputs.T @ (balance * (chance - hits.double())) + stiffness * (
                fitted - prior
            )
            curvature = inputs.T * (balance * chance * (1 - chance)) @ inputs + stiffness.diag()
            fitted = fitted - torch.linalg.solve(curvature, gradient)
        weights, biases = fitted[: features.shape[1]], fitted[features.shape[1] : -1] + fitted[-1]
        return replace(
            decoder,
            weights=weights.round(decimals=4).tolist(),
            biases=dict(zip(labels, biases.round(decimals=4).tolist(), strict=True)),
        )

    def figures(self, phrases: float, clauses: float) -> dict[str, float]:
        """The validation figures at a threshold for each kind of technique."""
        by_kind: dict[str, tuple[list[Any], list[Any]]] = {}
        for text, spans, scores in zip(self.texts, self.spans, self.scores, strict=True):
            gold, predicted = by_kind.setdefault(text.kind, ([], []))
            gold.append(text.gold)
            predicted.append(
                [
                    span
                    for span, score in zip(spans, scores, strict=True)
                    if score >= (phrases if span.label in PHRASE_TECHNIQUES else clauses)
                ]
            )
        figures = {
            name: measure(*by_kind[kind]).f
            for name, kind, measure in (
                ("memes", "memes", metrics.span_overlap),
                ("meme_labels", "memes", metrics.text_labels),
                ("flc", "news", metrics.labelled_spans),
                ("si", "news", metrics.span_identification),
            )
            if kind in by_kind
        }
        if "neutral" in by_kind:
            figures["neutral"] = float(np.mean(list(map(bool, by_kind["neutral"][1]))))
        return figures

    def merit(self, phrases: float, clauses: float) -> float:
        """The mean F1, less whatever is flagged beyond the allowance on neutral text."""
        figures = self.figures(phrases, clauses)
        excess = max(0.0, figures.pop("neutral", 0.0) - _MAX_NEUTRAL_FLAGGED)
        return float(np.mean(list(figures.values()))) - excess


def search(
    texts: Sequence[Tagged], labels: Sequence[str], log: Callable[[str], Any] = print
) -> tuple[Trial, tuple[float, float]]:
    """One pass of coordinate ascent over few, coarse settings: the validation sets are small."""

    def merit(trial: Trial) -> float:
        return sum(trial.merit(threshold, threshold) for threshold in (0.22, 0.28, 0.34))

    best = Trial(Decoder(), texts, labels)
    best_merit = merit(best)
    for kind, (setting, values) in product(("phrases", "clauses"), _GROWTH_CHOICES.items()):
        for value in values:
            growth = replace(getattr(best.decoder, kind), **{setting: value})
            trial = Trial(replace(best.decoder, **{kind: growth}), texts, labels)
            if (own := merit(trial)) > best_merit:
                best, best_merit = trial, own
        log(f"{kind}: {setting} = {getattr(getattr(best.decoder, kind), setting)}")
    overall = max(_THRESHOLDS, key=lambda t: best.merit(t, t))
    clauses = max(_THRESHOLDS, key=lambda t: best.merit(overall, t))
    phrases = max(_THRESHOLDS, key=lambda t: best.merit(t, clauses))
    log(f"thresholds: {phrases} for phrases, {clauses} for clauses")
    log(", ".join(f"{k} {v:.3f}" for k, v in best.figures(phrases, clauses).items()))
    return best, (phrases, clauses)


def fit_decoding(nlp: Language, gold: Sequence[Doc], neutral: Sequence[str]) -> None:
    spancat = cast(SpanCategorizer, nlp.get_pipe("propaganda_spancat"))
    best, (phrases, clauses) = search(tag(nlp, gold, neutral), spancat.labels)
    spancat.cfg["decoder"] = asdict(best.decoder)
    spancat.cfg["thresholds"] = {
        label: phrases if label in PHRASE_TECHNIQUES else clauses for label in spancat.labels
    }
