"""Find propaganda techniques in English text with spaCy."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

# ONNX Runtime reports usage by default, and reads this only when it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def __getattr__(name: str) -> Any:
    """`analyze` is imported on first use: every spaCy pipeline here imports this package."""
    if name != "analyze":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .analysis import analyze

    return analyze


def load(
    name: str | Path = "trf",
    *,
    threshold: float | None = None,
    thresholds: Mapping[str, float] | None = None,
    threads: int | None = None,
    device: str | None = None,
) -> "Language":
    """Load "trf", "sm", an installed package or a folder.

    `threshold` replaces the fitted thresholds of all techniques, and `thresholds` those it names.
    """
    import spacy

    import en_propaganda_trf

    settings = {
        "components.propaganda_spancat.threshold": threshold,
        "components.propaganda_spancat.thresholds": dict(thresholds) if thresholds else None,
        "components.transformer.model.threads": threads,
        "components.transformer.model.device": device,
    }
    config = {key: value for key, value in settings.items() if value is not None}
    return spacy.load(en_propaganda_trf.PIPELINES.get(name, name), config=config)
