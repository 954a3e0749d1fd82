"""Find a Hugging Face checkpoint and read it into the encoder's own tensor names."""

import sys
from pathlib import Path

import srsly
import torch
from safetensors.torch import load_file
from torch import Tensor

from .network import Shape

WEIGHTS_FILE = "model.safetensors"
_LAYER_NAMES = {
    "attended": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "output_norm": "output.LayerNorm",
}


class CheckpointError(OSError):
    """The pretrained checkpoint cannot be had, or is the wrong one."""


def find_file(name: str, revision: str | None, filename: str) -> Path:
    """A file of a checkpoint folder or hub model. The network is used only if it is not cached."""
    if Path(name).is_dir():
        if not (Path(name) / filename).is_file():
            raise CheckpointError(f"The checkpoint folder {name} has no {filename}.")
        return Path(name) / filename
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, filename, revision=revision)
        if isinstance(cached, str):
            return Path(cached)
        print(f"Downloading {filename} of {name} from huggingface.co, once.", file=sys.stderr)
        constants.HF_HUB_DISABLE_TELEMETRY = True
        return Path(hf_hub_download(name, filename, revision=revision))
    except Exception as error:  # the hub client raises its own, OS and HTTP errors alike
        raise CheckpointError(
            f"{filename} of {name} is not cached and could not be downloaded "
            f"({type(error).__name__}). Connect to huggingface.co once, or copy "
            f"https://huggingface.co/{name}/resolve/{revision or 'main'}/{filename} into a folder "
            "and name that folder in SPACY_PROPAGANDA_CHECKPOINT. The small model needs no "
            'network: use spacy_propaganda.load("sm") or --model sm.'
        ) from error


def read_shape(config_path: Path) -> tuple[Shape, int]:
    """The encoder's shape, and the first position that it uses."""
    config = srsly.read_json(config_path)
    kind = config.get("model_type")
    if kind not in ("bert", "roberta") or config.get("hidden_act") != "gelu":
        raise CheckpointError(
            f"This trunk runs BERT and RoBERTa checkpoints, not {kind}. For others, put "
            'spacy-transformers\' own "transformer" component under the heads.'
        )
    shape = Shape(
        config["num_hidden_layers"], config["num_attention_heads"], config["layer_norm_eps"]
    )
    return shape, config["pad_token_id"] + 1 if kind == "roberta" else 0


def read_tensors(path: Path, shape: Shape, first_position: int) -> dict[str, Tensor]:
    source = {
        key.removeprefix("roberta.")
        .removeprefix("bert.")
        .replace(".gamma", ".weight")
        .replace(".beta", ".bias"): tensor.float()
        for key, tensor in load_file(path).items()
    }
    tensors = {
        "pieces": source["embeddings.word_embeddings.weight"],
        # There is only ever one segment, so its embedding is a constant.
        "positions": source["embeddings.position_embeddings.weight"][first_position:]
        + source["embeddings.token_type_embeddings.weight"][0],
    }
    for part in ("weight", "bias"):
        tensors[f"input_norm.{part}"] = source[f"embeddings.LayerNorm.{part}"]
        for i in range(shape.layers):
            layer = f"encoder.layer.{i}"
            tensors[f"layers.{i}.qkv.{part}"] = torch.cat(
                [source[f"{layer}.attention.self.{x}.{part}"] for x in ("query", "key", "value")]
            )
            for ours, theirs in _LAYER_NAMES.items():
                tensors[f"layers.{i}.{ours}.{part}"] = source[f"{layer}.{theirs}.{part}"]
    return tensors
