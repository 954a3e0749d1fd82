"""Train a paper's system stage by stage with `spacy train`, and measure it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import spacy
import srsly
from spacy.cli.train import train
from spacy.language import Language

from ..corpora.gold import read_docs
from ..evaluation.figures import measure_fragments, measure_memes
from ..pipeline.fragments_alone import FragmentsAlone
from .curve import CURVE_FILE
from .readers import fragments

Figures = dict[str, Any]
_MARKER = "finished"


@dataclass
class Run:
    """One system at one budget."""

    corpus: Path
    output: Path
    budget: Mapping[str, Any]
    device: str

    def __post_init__(self) -> None:
        # The [budget] values of its stages so far: as they ran, and as the configs have them.
        self.settings: dict[str, Any] = {}
        self.paper_settings: dict[str, Any] = {}

    def stage(self, config: Path, name: str, after: Path | None = None, **overrides: Any) -> Path:
        """Train, unless this stage has finished with the same config, corpora and earlier stage."""
        paper = spacy.util.load_config(config)["budget"]
        settings = {key: self.budget.get(key, value) for key, value in paper.items()}
        self.settings |= settings
        self.paper_settings |= paper
        overrides |= {f"budget.{key}": value for key, value in settings.items()}
        overrides |= {"paths.corpus": str(self.corpus), "system.device": self.device}
        digest = hashlib.sha256(repr(overrides).encode() + config.read_bytes())
        if after:
            overrides["paths.first_stage"] = str(after / "model-last")
            digest.update((after / _MARKER).read_bytes())
        for corpus in ("memes", "ptc", "webis"):
            for path in sorted(self.corpus.glob(f"{corpus}-*.spacy")):
                digest.update(path.read_bytes())
        folder = self.output / name
        marker = folder / _MARKER
        if marker.exists() and marker.read_text("utf8") == digest.hexdigest():
            print(f"{folder} is already trained")
        else:
            marker.unlink(missing_ok=True)
            train(config, folder, overrides=overrides)
            marker.write_text(digest.hexdigest(), "utf8")
        return folder

    def tagger(self, config: Path, first: Path | None) -> Figures:
        """The epoch that is best on dev, measured on dev and test."""
        folder = self.stage(config, "memes", self.stage(first, "first") if first else None)
        nlp = spacy.load(folder / "model-best")
        figures = {"curve": srsly.read_json(folder / CURVE_FILE)}
        for split in ("dev", "test"):
            docs = read_docs(self.corpus / f"memes-{split}.spacy", nlp.vocab)
            figures[split] = measure_memes(nlp, docs)["meme_spans"]
        return figures

    def classifier(self, config: Path, members: int, folds: int) -> Figures:
        """Trained on all training fragments, and before that, if asked, cross-validated."""
        held_out = []
        for fold in range(folds if folds > 1 else 0):
            split = {"corpora.train.folds": folds, "corpora.train.fold": fold}
            nlp = self._ensemble(config, members, f"fold-{fold}/", split)
            scores = nlp.evaluate(fragments(self.corpus, folds, fold, True, None)(nlp))
            held_out.append(scores["fragments_micro_f"])
            print(f"fold {fold + 1} of {folds}: micro F1 {held_out[-1]:.3f}")
        self._ensemble(config, members, "", {}).to_disk(self.output / "model")
        figures: Figures = {"members": members, "folds": held_out}
        if (path := self.corpus / "ptc-test.spacy").exists():
            nlp = spacy.load(self.output / "model")
            figures["test"] = measure_fragments(nlp, read_docs(path, nlp.vocab))
        else:
            print("The PTC dev gold is missing, so only cross-validation can measure this system.")
        return figures

    def _ensemble(self, config: Path, members: int, prefix: str, split: Figures) -> Language:
        folders = [
            self.stage(config, f"{prefix}member-{seed}", None, **split | {"system.seed": seed})
            for seed in range(members)
        ]
        return combine([spacy.load(folder / "model-last") for folder in folders])


def combine(members: list[Language]) -> Language:
    """One pipeline in which these fragment classifiers vote."""
    config = members[0].config.copy()
    config["components"]["fragment_textcat"]["model"]["members"] = len(members)
    nlp = spacy.util.load_model_from_config(config)
    whole, *parts = (cast(FragmentsAlone, n.get_pipe("fragment_textcat")) for n in (nlp, *members))
    whole.adopt(parts)
    return nlp
