"""Write a trained pipeline for others to use."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.cli.package import package
from spacy.language import Language

from ..errors import InputError
from ..pipeline.transformer import TrunkComponent
from ..trunk.storage import Encoding

DISTRIBUTION = "en_propaganda_trf"


def save(nlp: Language, folder: Path, encoding: Encoding = "float32", device: str = "auto") -> None:
    """Like `nlp.to_disk`, without the corpora's words that the vocabulary has collected."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    component = nlp.get_pipe("transformer")
    if isinstance(component, TrunkComponent):
        nlp.to_disk(folder, exclude=["vocab", "transformer"])
        component.trunk.to_disk(folder / "transformer", encoding)
        # Where it was trained says nothing of where it will run.
        config = nlp.config.copy()
        config["components"]["transformer"]["model"]["device"] = device
        config.to_disk(folder / "config.cfg")
    else:
        nlp.to_disk(folder, exclude=["vocab"])
    spacy.blank(nlp.lang or "en").vocab.to_disk(folder / "vocab")


def update_meta(folder: Path, **fields: Any) -> None:
    srsly.write_json(folder / "meta.json", srsly.read_json(folder / "meta.json") | fields)


def build_package(model: Path, name: str, output: Path) -> Path:
    """Build a wheel that `spacy.load(name)` finds once it is installed."""
    if not name.startswith("en_") or not name.isidentifier() or name == DISTRIBUTION:
        raise InputError(f'The package name must be like "en_my_model", and new, not {name!r}.')
    # A lower bound alone, or its users could not upgrade this library.
    update_meta(model, requirements=[f"{DISTRIBUTION}>={version(DISTRIBUTION)}"])
    output.mkdir(parents=True, exist_ok=True)
    package(model, output, name=name.removeprefix("en_"), create_sdist=False, force=True)
    source = output / f"{name}-{srsly.read_json(model / 'meta.json')['version']}"
    # Without isolation, building needs no network.
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation"]
    subprocess.run([*command, "-o", output, source], check=True, stdout=subprocess.DEVNULL)
    shutil.rmtree(source)
    return output / f"{source.name}-py3-none-any.whl"
