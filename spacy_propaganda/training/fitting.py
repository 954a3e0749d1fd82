"""Fit what comes after training: int8 ranges, decoding, scores and thresholds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress, product
from typing import Any, cast

import numpy as np
import torch
import torch.nn.functional as F
from spacy.language import Language
from spacy.tokens import Doc

from .. import metrics
from ..corpora.gold import annotated_labels, gold_annotations, is_ptc
from ..decoding import EVIDENCE, Decoder, Probabilities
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
    annotated: set[str]  # the techniques that the gold speaks of


def tag(nlp: Language, gold: Sequence[Doc], neutral: Sequence[str]) -> list[Tagged]:
    spancat = cast(SpanCategorizer, nlp.get_pipe("propaganda_spancat"))
    trunk = cast(TrunkComponent, nlp.get_pipe("transformer"))
    references = [doc for doc in (*gold, *map(nlp.make_doc, neutral)) if doc.text.strip()]
    docs = trunk.pipe(nlp.make_doc(reference.text) for reference in references)
    tagged = []
    for reference, doc in zip(references, docs, strict=True):
        kind = "news" if is_ptc(reference) else "memes" if "sc" in reference.spans else "neutral"
        with torch.inference_mode():
            states = spancat.states_of(doc)
            probabilities = spancat.probabilities(doc, states)
        spans = gold_annotations(reference, "sc")
        annotated = annotated_labels(reference, spancat.labels)
        tagged.append(Tagged(kind, states.layouts[0], probabilities, spans, annotated))
        clear_states(doc)
    return tagged


class Trial:
    """One way of growing spans, with scores calibrated for it."""

    def __init__(
        self,
        decoder: Decoder,
        texts: Sequence[Tagged],
        labels: Sequence[str],
        biases_only: bool = False,
    ) -> None:
        self.texts = texts
        self.spans: list[list[Annotation]] = []
        rows = []
        for text in texts:
            layout, edges = text.layout, text.layout.sentence_edges
            found = decoder.candidates(text.probabilities, layout.words, edges, labels)
            rows.append(decoder.evidence(found, text.probabilities, layout.words, edges, labels))
            starts, ends = layout.starts.tolist(), layout.ends.tolist()
            self.spans.append(
                [Annotation(starts[c.start], ends[c.end - 1], labels[c.column]) for c in found]
            )
        self.decoder = self._calibrate(decoder, rows, labels, biases_only)
        self.scores = [
            self.decoder.scores(own, [span.label for span in spans]).tolist()
            for own, spans in zip(rows, self.spans, strict=True)
        ]

    def _calibrate(
        self, decoder: Decoder, rows: list[Any], labels: Sequence[str], biases_only: bool
    ) -> Decoder:
        """Logistic regression. Memes and news weigh alike; rare techniques stay near the rest."""
        known = [
            (row, labels.index(span.label), float(hit), int(text.kind == "news"))
            for text, spans, own in zip(self.texts, self.spans, rows, strict=True)
            for span, row in zip(spans, own, strict=True)
            if span.label in text.annotated
            and (hit := is_hit(span, text.gold, ptc=text.kind == "news")) is not None
        ]
        if not known:
            return decoder
        features, columns, hits, kinds = map(torch.tensor, map(np.array, zip(*known, strict=True)))
        by_kind = kinds.bincount().double()
        balance = by_kind[by_kind > 0].mean() / by_kind[kinds]
        start = decoder if biases_only else Decoder()
        old_weights = torch.tensor(start.weights).double()
        old_biases = torch.tensor([start.biases.get(label, 0.0) for label in labels]).double()
        shifts = [torch.zeros(n).double().requires_grad_() for n in (EVIDENCE, len(labels), 1)]
        by_feature, by_label, overall = shifts
        optimizer = torch.optim.LBFGS(
            [by_label] if biases_only else shifts, max_iter=100, line_search_fn="strong_wolfe"
        )

        def loss() -> Any:
            optimizer.zero_grad()
            logits = features @ (old_weights + by_feature) + (old_biases + by_label)[columns]
            value = F.binary_cross_entropy_with_logits(
                logits + overall, hits, balance, reduction="sum"
            )
            value = value + by_feature.square().sum() / 2 + overall.square().sum() / 20
            value = value + by_label.square().sum() * (0.5 if biases_only else 4)
            value.backward()
            return value

        optimizer.step(loss)
        biases = (old_biases + by_label + overall).round(decimals=4).tolist()
        return replace(
            decoder,
            weights=(old_weights + by_feature).round(decimals=4).tolist(),
            biases=dict(zip(labels, biases, strict=True)),
        )

    def figures(self, threshold: float) -> dict[str, float]:
        by_kind: dict[str, tuple[list[Any], list[Any]]] = {}
        for text, spans, scores in zip(self.texts, self.spans, self.scores, strict=True):
            gold, predicted = by_kind.setdefault(text.kind, ([], []))
            gold.append(text.gold)
            predicted.append(list(compress(spans, (score >= threshold for score in scores))))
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

    def merit(self, threshold: float) -> float:
        """The mean F1, less whatever is flagged beyond the allowance on neutral text."""
        figures = self.figures(threshold)
        excess = max(0.0, figures.pop("neutral", 0.0) - _MAX_NEUTRAL_FLAGGED)
        return float(np.mean(list(figures.values()))) - excess


def search(texts: Sequence[Tagged], labels: Sequence[str]) -> tuple[Trial, float]:
    """One pass of coordinate ascent over few, coarse settings: the validation sets are small."""

    def merit(trial: Trial) -> float:
        return sum(map(trial.merit, (0.22, 0.28, 0.34)))

    best = Trial(Decoder(), texts, labels)
    best_merit = merit(best)
    for kind, (setting, values) in product(("phrases", "clauses"), _GROWTH_CHOICES.items()):
        for value in values:
            growth = replace(getattr(best.decoder, kind), **{setting: value})
            trial = Trial(replace(best.decoder, **{kind: growth}), texts, labels)
            if (own := merit(trial)) > best_merit:
                best, best_merit = trial, own
        print(f"{kind}: {setting} = {getattr(getattr(best.decoder, kind), setting)}")
    # Scores are calibrated, so one threshold serves all techniques. Smoothing keeps it off a spike.
    smoothed = np.convolve([best.merit(value) for value in _THRESHOLDS], np.ones(5), "same")
    threshold = _THRESHOLDS[smoothed.argmax()]
    figures = ", ".join(f"{name} {value:.3f}" for name, value in best.figures(threshold).items())
    print(f"threshold {threshold}: {figures}")
    return best, threshold


def fit_decoding(nlp: Language, gold: Sequence[Doc], neutral: Sequence[str]) -> None:
    spancat = cast(SpanCategorizer, nlp.get_pipe("propaganda_spancat"))
    best, threshold = search(tag(nlp, gold, neutral), spancat.labels)
    spancat.decoder = best.decoder
    spancat.cfg["thresholds"] = dict.fromkeys(spancat.labels, threshold)
