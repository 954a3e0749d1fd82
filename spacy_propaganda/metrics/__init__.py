"""The shared tasks' measures, on character offsets. Nothing here imports spaCy."""

from .annotations import Annotation, merge_overlapping, to_ptc
from .intervals import Interval, bootstrap, bootstrap_auc
from .measures import (
    PRF,
    Measure,
    labelled_spans,
    per_label,
    span_identification,
    span_overlap,
    summarize,
    technique_classification,
    text_labels,
    text_labels_macro,
)
from .ranking import auc

__all__ = [
    "PRF",
    "Annotation",
    "Interval",
    "Measure",
    "auc",
    "bootstrap",
    "bootstrap_auc",
    "labelled_spans",
    "merge_overlapping",
    "per_label",
    "span_identification",
    "span_overlap",
    "summarize",
    "technique_classification",
    "text_labels",
    "text_labels_macro",
    "to_ptc",
]
