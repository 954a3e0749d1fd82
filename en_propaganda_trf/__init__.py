"""The trained pipelines. `spacy.load("en_propaganda_trf")` gives `trf`."""

from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import load_model_from_path

PIPELINES: dict[str | Path, Path] = {name: Path(__file__).parent / name for name in ("trf", "sm")}


def load(**overrides: Any) -> Language:
    return load_model_from_path(PIPELINES["trf"], **overrides)
