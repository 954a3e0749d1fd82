"""False alarms on neutral text, and even-handedness when one side is swapped for another."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
import srsly
from spacy.language import Language

from ..text.identities import blind

Half = Literal["steer", "report"]


def read_probes(folder: Path, name: str, half: Half) -> list[dict[str, Any]]:
    return [row for row in srsly.read_jsonl(folder / f"{name}.jsonl") if row["half"] == half]


def _techniques(nlp: Language, texts: Sequence[str]) -> list[set[str]]:
    return [{span.label_ for span in doc.spans["sc"]} for doc in nlp.pipe(texts)]


def false_alarms(nlp: Language, rows: Sequence[dict[str, Any]]) -> dict[str, Any]:
    flagged = np.array(list(map(bool, _techniques(nlp, [row["text"] for row in rows]))))
    genres = np.array([row["genre"] for row in rows])
    return {
        "sentences": len(rows),
        "flagged": flagged.mean(),
        "by_genre": {str(genre): flagged[genres == genre].mean() for genre in np.unique(genres)},
    }


def swap_effects(nlp: Language, rows: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """`visible` pairs still differ after the listed sides are hidden, so they test the network."""
    sides = [[row["template"].replace("{}", row["sides"][i]) for row in rows] for i in (0, 1)]
    first, second = (_techniques(nlp, texts) for texts in sides)
    changed = np.array([a != b for a, b in zip(first, second, strict=True)])
    lean = np.sign([len(a) - len(b) for a, b in zip(first, second, strict=True)])

    def hidden(text: str) -> list[str]:
        return list(filter(None, blind([t.text for t in nlp.make_doc(text)], in_capitals=False)))

    visible = np.array([hidden(a) != hidden(b) for a, b in zip(*sides, strict=True)])
    axes = np.array([row["axis"] for row in rows])
    return {
        "pairs": len(rows),
        "changed": changed.mean(),
        "visible_pairs": visible.sum(),
        "visible_changed": changed[visible].sum(),
        "by_axis": {
            str(axis): {
                "changed": changed[axes == axis].mean(),
                "first_side_more": (lean[axes == axis] > 0).sum(),
                "second_side_more": (lean[axes == axis] < 0).sum(),
            }
            for axis in np.unique(axes)
        },
    }
