"""What happens before and after `spacy train configs/finetune.cfg`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any, cast

from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.gold import read_docs, write_docs
from ..pipeline.spancat import SpanCategorizer
from ..training.fitting import Trial, fit_int8, tag
from ..training.readers import whole_documents
from ..training.teaching import teach

_PHRASE_WORDS = 5


def prepare(nlp: Language, corpus: Path, rehearsal: Sequence[str]) -> None:
    """Add the new techniques, and record the pipeline's present answers wherever the user's
    labels are silent, so that it does not forget what it knows."""
    own = read_docs(corpus / "own-train.spacy", nlp.vocab)
    for name, docs in (("own", own), ("rehearsal", [nlp.make_doc(text) for text in rehearsal])):
        for doc, seen in zip(docs, nlp.pipe(doc.text for doc in docs), strict=True):
            doc.cats = doc.cats or seen.cats
        write_docs(corpus / f"taught-{name}.spacy", teach([nlp], docs))
    spancat = cast(SpanCategorizer, nlp.get_pipe("propaganda_spancat"))
    lengths = defaultdict(list)
    for span in (span for doc in own for span in doc.spans.get("sc", ())):
        lengths[span.label_].append(len(span))
    for label in sorted(
        {label for doc in _with_spans(own) for label in doc.spans["sc"].attrs["labels"]}
    ):
        if spancat.add_label(label) and median(lengths[label] or [0]) <= _PHRASE_WORDS:
            decoder = spancat.decoder
            spancat.decoder = replace(decoder, phrase_labels=(*decoder.phrase_labels, label))


def _with_spans(docs: Iterable[Doc]) -> list[Doc]:
    return [doc for doc in docs if "sc" in doc.spans]


def refit(nlp: Language, corpus: Path) -> None:
    """Fit int8 again, and shift the scores of the user's techniques to their validation texts."""
    taught = [
        read_docs(corpus / f"taught-{name}.spacy", nlp.vocab) for name in ("own", "rehearsal")
    ]
    fit_int8(nlp, (doc.text for docs in taught for doc in docs))
    spancat = cast(SpanCategorizer, nlp.get_pipe("propaganda_spancat"))
    texts = tag(nlp, _with_spans(read_docs(corpus / "own-validation.spacy", nlp.vocab)), [])
    spancat.decoder = Trial(spancat.decoder, texts, spancat.labels, biases_only=True).decoder


def held_out_scores(nlp: Language, corpus: Path) -> dict[str, Any]:
    scores = nlp.evaluate(whole_documents([corpus / "own-test.spacy"], None)(nlp))
    names = {
        "spans_sc_p": "spans, precision",
        "spans_sc_r": "spans, recall",
        "spans_sc_f": "spans, F1",
        "credibility_auc": "credibility, AUC",
        "credibility_accuracy": "credibility, accuracy",
    }
    by_label = {
        f"{label}, F1": own["f"] for label, own in scores.get("spans_sc_per_type", {}).items()
    }
    return {title: scores[key] for key, title in names.items() if key in scores} | by_label
