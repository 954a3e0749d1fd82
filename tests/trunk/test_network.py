import numpy as np
import pytest
import torch
import transformers

from spacy_propaganda.trunk.network import Encoder
from spacy_propaganda.trunk.pretrained import CheckpointError, read_shape, read_tensors
from spacy_propaganda.trunk.torch_ops import TorchOps
from spacy_propaganda.trunk.windows import Window


@pytest.mark.parametrize("family", ["Bert", "Roberta"])
@pytest.mark.parametrize("with_gradients", [False, True])
def test_packed_windows_match_transformers(family, with_gradients, tmp_path):
    torch.manual_seed(0)
    config = getattr(transformers, f"{family}Config")(
        vocab_size=50,
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=48,
        initializer_range=0.2,
    )
    reference = getattr(transformers, f"{family}ForMaskedLM")(config).eval()
    reference.save_pretrained(tmp_path)
    shape, first_position = read_shape(tmp_path / "config.json")
    encoder = Encoder(shape, read_tensors(tmp_path / "model.safetensors", shape, first_position))
    rng = np.random.default_rng(0)
    windows = [Window(rng.integers(5, 50, n), np.arange(1, n)) for n in (90, 3, 41, 70, 17, 17)]
    with torch.set_grad_enabled(with_gradients):
        states = TorchOps(encoder, windows, torch.float32).states()
    expected = [reference.base_model(torch.tensor(w.pieces)[None])[0][0] for w in windows]
    torch.testing.assert_close(states, torch.cat(expected), atol=1e-4, rtol=1e-4)


def test_another_kind_of_checkpoint_is_refused(tmp_path):
    transformers.GPT2Config().save_pretrained(tmp_path)
    with pytest.raises(CheckpointError, match="BERT and RoBERTa checkpoints, not gpt2"):
        read_shape(tmp_path / "config.json")
