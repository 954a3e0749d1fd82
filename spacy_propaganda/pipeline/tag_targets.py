"""Turn gold spans of either corpus, or a teacher's probabilities, into the tagger's targets."""

from collections.abc import Sequence

import numpy as np
import torch
from spacy.tokens import Doc

from ..corpora.gold import annotated_labels, gold_annotations, is_ptc
from ..models.tagger import TagTargets
from ..techniques import PTC_TECHNIQUES, TO_PTC
from ..text.layout import Layout

TEACHER_TAGS = "teacher_tags"
_MEMBERS = {name: [t for t in TO_PTC if TO_PTC[t] == name] for name in PTC_TECHNIQUES}


def tag_targets(
    references: Sequence[Doc], layouts: Sequence[Layout], labels: Sequence[str], span_weight: float
) -> TagTargets:
    """A gold span of n words weighs max(1, span_weight/√n) a word: the metrics count spans."""
    columns = {label: i for i, label in enumerate(labels)}
    truth = np.zeros((sum(map(len, layouts)), len(labels)), np.float32)
    weights = np.ones_like(truth)
    unions = []
    shift = 0
    for reference, layout in zip(references, layouts, strict=True):
        own_truth, own_weights = (array[shift : shift + len(layout)] for array in (truth, weights))
        gold = gold_annotations(reference, "sc")
        ranges = [(*layout.word_range(start, end), label) for start, end, label in gold]
        from_ptc = is_ptc(reference)
        annotated = annotated_labels(reference, labels)
        silent = np.array([label not in annotated for label in labels])
        taught = reference.user_data.get(TEACHER_TAGS, own_truth[:, :0])
        known = taught.shape[1]  # labels added since are unknown to the teacher too
        own_truth[:, :known] = taught * silent[:known]
        own_weights[:, known:] = ~silent[known:]
        if from_ptc:
            # PTC says nothing of some techniques, but a sentence with no span at all is clean.
            unknown = [i for label, i in columns.items() if label not in TO_PTC]
            for start, end in layout.sentences:
                if any(first < end and start < last for first, last, _ in ranges):
                    own_weights[start:end, unknown] = 0
        for first, last, label in ranges:
            names = _MEMBERS[label] if from_ptc else [label]
            if not columns.keys() >= set(names):
                raise ValueError(f'The gold label "{label}" is not among: {", ".join(labels)}.')
            members = [columns[name] for name in names]
            weight = max(1.0, span_weight / max(1, last - first) ** 0.5)
            if len(members) == 1:
                own_truth[first:last, members], own_weights[first:last, members] = 1, weight
            else:
                own_weights[first:last, members] = 0
                by_word = torch.zeros(len(truth))
                by_word[shift + first : shift + last] = weight
                unions.append((members, by_word))
        shift += len(layout)
    return TagTargets(torch.from_numpy(truth), torch.from_numpy(weights), unions)
