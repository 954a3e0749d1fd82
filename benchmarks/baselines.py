"""What people would build without this package."""

import re
from collections.abc import Callable, Sequence

import spacy
import torch
from spacy.cli.init_config import init_config
from spacy.language import Language
from thinc.api import Config
from transformers import AutoModel, AutoTokenizer

from spacy_propaganda.techniques import TECHNIQUES
from spacy_propaganda.trunk.torch_ops import fastest_dtype

TRUNK = "FacebookAI/roberta-base"


def stock_config() -> Config:
    """`spacy init config --pipeline spancat --gpu`: a transformer and a spancat, all defaults."""
    config = init_config(pipeline=["spancat"], optimize="accuracy", gpu=True)
    config["components"]["transformer"]["model"]["name"] = TRUNK
    return config


def stock_pipeline() -> Language:
    config = stock_config()
    config["components"]["spancat"]["threshold"] = 0.99  # untrained, it would return every n-gram
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    for label in TECHNIQUES:
        nlp.get_pipe("spancat").add_label(label)  # type: ignore[attr-defined]
    nlp.initialize()
    return nlp


def transformers_loop() -> Callable[[Sequence[str]], None]:
    """The trunk alone, in bfloat16 if the CPU has it, on sentences sorted by length."""
    tokenizer = AutoTokenizer.from_pretrained(TRUNK)
    model = AutoModel.from_pretrained(TRUNK, dtype=fastest_dtype(torch.device("cpu"))).eval()

    @torch.inference_mode()
    def run(texts: Sequence[str]) -> None:
        sentences = [part for text in texts for part in re.split(r"(?<=[.!?])\s+", text)]
        pieces = sorted(tokenizer(sentences, truncation=True)["input_ids"], key=len)
        for start in range(0, len(pieces), 16):
            model(**tokenizer.pad({"input_ids": pieces[start : start + 16]}, return_tensors="pt"))

    return run
