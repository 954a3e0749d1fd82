"""The scores of `spacy evaluate` and `spacy train`. Each counts only texts with its own gold."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from spacy.training import Example

from .. import metrics
from ..corpora.gold import annotated_labels, gold_annotations, is_ptc
from ..metrics import Annotation, Measure

Texts = Sequence[Sequence[Annotation]]


def _report(prefix: str, measure: Measure, gold: Texts, predicted: Texts) -> dict[str, Any]:
    return {f"{prefix}_{key}": value for key, value in measure(gold, predicted)._asdict().items()}


def _per_type(measure: Measure, gold: Texts, predicted: Texts) -> dict[str, Any]:
    by_label = metrics.per_label(measure, gold, predicted)
    return {label: scores._asdict() for label, scores in by_label.items()}


def score_spans(examples: Iterable[Example]) -> dict[str, Any]:
    """`spans_sc_*` is the partial-overlap measure over all texts, each in its corpus's labels."""
    memes: tuple[list[Any], list[Any]] = ([], [])
    news: tuple[list[Any], list[Any]] = ([], [])
    for example in examples:
        if "sc" in example.reference.spans:
            gold = gold_annotations(example.reference, "sc")
            predicted = gold_annotations(example.predicted, "sc")
            annotated = annotated_labels(example.reference, {span.label for span in predicted})
            predicted = [span for span in predicted if span.label in annotated]
            side = memes
            if is_ptc(example.reference):
                gold, predicted = metrics.merge_overlapping(gold), metrics.to_ptc(predicted)
                side = news
            side[0].append(gold)
            side[1].append(predicted)
    both = memes[0] + news[0], memes[1] + news[1]
    scores: dict[str, Any] = {}
    if both[0]:
        scores |= _report("spans_sc", metrics.span_overlap, *both)
        scores["spans_sc_per_type"] = _per_type(metrics.span_overlap, *both)
    if memes[0]:
        scores |= _report("spans_semeval", metrics.span_overlap, *memes)
        scores["text_labels_micro_f"] = metrics.text_labels(*memes).f
        scores["text_labels_macro_f"] = metrics.text_labels_macro(*memes).f
    if news[0]:
        scores |= _report("spans_flc", metrics.labelled_spans, *news)
        scores |= _report("spans_si", metrics.span_identification, *news)
    return scores


def score_fragments(gold: Texts, predicted: Texts) -> dict[str, Any]:
    if not gold:
        return {}
    by_label = _per_type(metrics.technique_classification, gold, predicted)
    return {
        "fragments_micro_f": metrics.technique_classification(gold, predicted).f,
        "fragments_macro_f": sum(scores["f"] for scores in by_label.values()) / len(by_label),
        "fragments_per_type": by_label,
    }


def score_credibility(examples: Iterable[Example]) -> dict[str, Any]:
    pairs = [
        (example.reference.cats["CREDIBLE"] >= 0.5, example.predicted.cats["CREDIBLE"])
        for example in examples
        if "CREDIBLE" in example.reference.cats and "CREDIBLE" in example.predicted.cats
    ]
    if not pairs:
        return {}
    accuracy = sum(truth == (score >= 0.5) for truth, score in pairs) / len(pairs)
    auc = metrics.auc(*zip(*pairs, strict=True))
    if math.isnan(auc):  # one class only
        return {"credibility_accuracy": accuracy}
    return {
        "credibility_accuracy": accuracy,
        "credibility_auc": auc,
        "cats_score": auc,
        "cats_score_desc": "credibility AUC",
    }
