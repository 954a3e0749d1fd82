"""Every reported figure of one pipeline, measured through the public API."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from spacy.language import Language
from spacy.tokens import Doc

from .. import metrics
from ..corpora.gold import gold_annotations, read_docs, snap
from ..metrics import Annotation, Measure
from .calibration import calibration_error, is_hit, reliability
from .probes import Half, false_alarms, read_probes, swap_effects

Split = Literal["validation", "test"]
Texts = Sequence[Sequence[Annotation]]


def _measured(measure: Measure, gold: Texts, predicted: Texts) -> dict[str, Any]:
    by_label = metrics.per_label(measure, gold, predicted)
    counts = Counter(a.label for text in gold for a in text)
    per_type = {k: {**v._asdict(), "gold": counts[k]} for k, v in by_label.items()}
    present = [scores["f"] for scores in per_type.values() if scores["gold"]]
    return {
        **measure(gold, predicted)._asdict(),
        "interval": metrics.bootstrap(measure, gold, predicted),
        "macro_f": sum(present) / max(1, len(present)),
        "per_type": per_type,
    }


def _calibration(gold: Texts, docs: Sequence[Doc], *, ptc: bool) -> dict[str, Any]:
    pairs = [
        (score, hit)
        for truth, doc in zip(gold, docs, strict=True)
        for span, score in zip(
            gold_annotations(doc, "sc"), doc.spans["sc"].attrs["scores"], strict=True
        )
        if (hit := is_hit(span, truth, ptc=ptc)) is not None
    ]
    bins = reliability([score for score, _ in pairs], [hit for _, hit in pairs])
    return {"error": calibration_error(bins), "bins": bins}


def measure_memes(nlp: Language, references: list[Doc]) -> dict[str, Any]:
    docs = list(nlp.pipe(doc.text for doc in references))
    gold, predicted = ([gold_annotations(d, "sc") for d in side] for side in (references, docs))
    return {
        "meme_spans": _measured(metrics.span_overlap, gold, predicted),
        "meme_labels": _measured(metrics.text_labels, gold, predicted),
        "meme_calibration": _calibration(gold, docs, ptc=False),
    }


def _classify(nlp: Language, references: list[Doc]) -> tuple[list[Doc], dict[str, Any]]:
    given = [gold_annotations(doc, "techniques") for doc in references]
    docs = [nlp.make_doc(doc.text) for doc in references]
    for doc, rows in zip(docs, given, strict=True):
        doc.spans["fragments"] = [span for row in rows if (span := snap(doc, row))]
    docs = list(nlp.pipe(docs))
    named = [
        [a._replace(label=s.label_) for a, s in zip(rows, doc.spans["techniques"], strict=True)]
        for rows, doc in zip(given, docs, strict=True)
    ]
    return docs, _measured(metrics.technique_classification, given, named)


def measure_fragments(nlp: Language, references: list[Doc]) -> dict[str, Any]:
    return _classify(nlp, references)[1]


def measure_news(nlp: Language, references: list[Doc]) -> dict[str, Any]:
    docs, classification = _classify(nlp, references)
    gold, predicted = ([gold_annotations(d, "sc") for d in side] for side in (references, docs))
    identification = _measured(metrics.span_identification, gold, predicted)
    return {
        "news_classification": classification,
        "news_identification": {key: identification[key] for key in ("p", "r", "f", "interval")},
        "news_spans": _measured(metrics.labelled_spans, gold, predicted),
        "news_calibration": _calibration(gold, docs, ptc=True),
    }


def measure_outlets(nlp: Language, references: list[Doc]) -> dict[str, Any]:
    spans: Counter[str] = Counter()
    words: Counter[str] = Counter()
    scores = []
    for reference, doc in zip(references, nlp.pipe(d.text for d in references), strict=True):
        scores.append(doc.cats["CREDIBLE"])
        spans[reference.user_data["orientation"]] += len(doc.spans["sc"])
        words[reference.user_data["orientation"]] += len(doc.text.split())
    truth = [doc.cats["CREDIBLE"] for doc in references]
    return {
        "credibility": {
            "auc": metrics.auc(truth, scores),
            "interval": metrics.bootstrap_auc(truth, scores),
        },
        "spans_per_1000_words": {side: 1000 * spans[side] / words[side] for side in sorted(words)},
    }


def measure_pipeline(nlp: Language, corpus: Path, probes: Path, split: Split) -> dict[str, Any]:
    figures: dict[str, Any] = {"files": []}
    for name, measure in (
        ("memes", measure_memes),
        ("ptc", measure_news),
        ("webis", measure_outlets),
    ):
        path = corpus / f"{name}-{split}.spacy"
        if name == "ptc" and not path.exists():
            print("The PTC dev gold is missing: the news figures are on the validation articles.")
            path = corpus / "ptc-validation.spacy"
        print(f"Evaluating on {path}", flush=True)
        figures["files"].append(path.name)
        figures |= measure(nlp, read_docs(path, nlp.vocab))
    half: Half = "report" if split == "test" else "steer"
    figures["neutral"] = false_alarms(nlp, read_probes(probes, "neutral", half))
    figures["swaps"] = swap_effects(nlp, read_probes(probes, "swaps", half))
    return rounded(figures)


def rounded(figures: dict[str, Any]) -> dict[str, Any]:
    plain = json.dumps(figures, default=lambda number: number.item())
    return dict(json.loads(plain, parse_float=lambda text: round(float(text), 4)))


def headline(figures: dict[str, Any]) -> dict[str, float]:
    """Under the names that `spacy evaluate` gives them, for meta.json."""
    return {
        "spans_semeval_f": figures["meme_spans"]["f"],
        "text_labels_micro_f": figures["meme_labels"]["f"],
        "fragments_micro_f": figures["news_classification"]["f"],
        "spans_si_f": figures["news_identification"]["f"],
        "spans_flc_f": figures["news_spans"]["f"],
        "credibility_auc": figures["credibility"]["auc"],
        "meme_calibration_error": figures["meme_calibration"]["error"],
        "news_calibration_error": figures["news_calibration"]["error"],
        "neutral_flagged": figures["neutral"]["flagged"],
        "swaps_changed": figures["swaps"]["changed"],
    }
