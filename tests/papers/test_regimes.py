from collections import Counter
from itertools import islice

import numpy as np
import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Span
from spacy.training.initialize import init_nlp

from spacy_propaganda.decoding import adjacent_words
from spacy_propaganda.papers import readers
from spacy_propaganda.pipeline.single_label import word_labels
from spacy_propaganda.registry import adamw
from spacy_propaganda.text.layout import read_layout
from spacy_propaganda.training.optimizer import apply_gradients


def tasks(example):
    """The layers that would learn from it."""
    return "+".join([*example.reference.spans, *["cats"] * bool(example.reference.cats)])


def trunk_weights(nlp):
    return torch.nn.utils.parameters_to_vector(
        nlp.get_pipe("transformer").trunk.encoder.parameters()
    ).detach()


@pytest.mark.parametrize(
    ("config", "make_up"),
    [
        ("single", {"sc": 4}),
        ("sequential", {"sc": 4}),
        ("ptc", {"techniques": 4}),
        ("credibility", {"cats": 4}),
        ("parallel-ptc", {"sc": 4, "techniques": 4}),
        ("parallel-credibility", {"sc": 4, "cats": 4}),
    ],
)
def test_every_batch_has_its_regimes_make_up(training_data, config, make_up):
    *batches, _possibly_short = islice(training_data(config), 60)
    assert len(batches) >= 3
    assert all(Counter(map(tasks, batch)) == make_up for batch in batches)


@given(st.integers(1, 30), st.integers(9, 200))
def test_an_epoch_covers_the_memes_and_the_next_ninth(memes, sentences):
    stream = readers.epochs(lambda _: range(memes), lambda _: range(-sentences, 0), 9, 4)(None)
    seen = []
    for part in range(9):
        size = len(range(part, sentences, 9))
        epoch = set(islice(stream, 8 * -(-max(memes, size) // 4)))
        assert {n for n in epoch if n >= 0} == set(range(memes))
        seen += [n for n in epoch if n < 0]
    assert sorted(seen) == list(range(-sentences, 0))


def test_auxiliary_sentences_are_annotated_or_balanced(sample_corpus):
    nlp = spacy.blank("en")
    ptc = list(readers.ptc_sentences(sample_corpus)(nlp))
    assert ptc and all(eg.reference.spans["techniques"].attrs["offsets"] for eg in ptc)
    sample = readers.credibility_sentences(sample_corpus, 10, True)(nlp)
    assert Counter(eg.reference.cats["CREDIBLE"] for eg in sample) == {0: 5, 1: 5}


def test_overlaps_go_to_the_earlier_row_of_the_label_file():
    doc = spacy.blank("en")("a b c d e")
    doc.spans["techniques"] = [Span(doc, 2, 4, "Doubt"), Span(doc, 1, 3, "Slogans")]
    assert word_labels(doc, read_layout(doc)) == ["none", "Slogans", "Doubt", "Doubt", "none"]


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=20))
def test_adjacent_words_of_one_label_join(marks):
    found = adjacent_words(np.where(marks, 0.8, 0.3).astype(np.float32), [0, len(marks)])
    covered = np.zeros((len(marks) + 1, 2), bool)
    for span in found:
        assert not covered[max(0, span.start - 1) : span.end + 1, span.column].any()
        covered[span.start : span.end, span.column] = True
    assert (covered[:-1] == marks).all()


@pytest.mark.parametrize("is_head", [True, False])
def test_l1_shrinks_the_output_layers_only(is_head):
    layer = torch.nn.Linear(2, 1)
    layer.weight.data = torch.tensor([[1.0, -1.0]])
    (0 * layer(torch.ones(2))).backward()
    optimizer = adamw(learn_rate=0.1, head_learn_rate=0.1, weight_decay=0, head_l1=0.01)
    apply_gradients(layer, optimizer, is_head=is_head)
    assert layer.weight.abs()[0].tolist() == pytest.approx([0.9 if is_head else 1.0] * 2, abs=1e-4)


@pytest.mark.parametrize("first", ["ptc", "credibility"])
def test_the_second_stage_starts_from_the_first_stages_trunk(new_run, configs, first):
    run = new_run()
    figures = run.tagger(configs / "sequential.cfg", configs / f"{first}.cfg")
    assert set(figures) == {"curve", "dev", "test"}
    trained = spacy.load(run.output / "first/model-last")
    untrained = init_nlp(trained.config)
    assert not torch.equal(trunk_weights(trained), trunk_weights(untrained))
    overrides = {
        "paths.corpus": str(run.corpus),
        "paths.first_stage": str(run.output / "first/model-last"),
    }
    second = init_nlp(spacy.util.load_config(configs / "sequential.cfg", overrides))
    assert torch.equal(trunk_weights(second), trunk_weights(trained))
    # Two steps of Adam later it has moved, by no more than two steps can.
    moved = trunk_weights(spacy.load(run.output / "memes/model-last")) - trunk_weights(trained)
    assert 0 < moved.abs().max() < 0.02


@pytest.mark.parametrize(
    ("config", "head"),
    [("parallel-ptc", "single_label_spancat"), ("parallel-credibility", "credibility_textcat")],
)
def test_both_parallel_layers_learn(new_run, configs, config, head):
    folder = new_run().stage(configs / f"{config}.cfg", "memes")
    losses = spacy.load(folder / "model-best").meta["performance"]
    assert losses["propaganda_spancat_loss"] > 0 and losses[f"{head}_loss"] > 0


def test_the_checkpoint_is_chosen_on_dev(new_run, configs):
    run = new_run(meme_steps=344)
    figures = run.tagger(configs / "single.cfg", None)
    assert len(figures["curve"]) == 3
    chosen = spacy.load(run.output / "memes/model-best").meta["performance"]["spans_semeval_f"]
    assert chosen == max(point["dev"] for point in figures["curve"]) > 0


def test_a_stage_is_trained_again_only_if_its_settings_change(new_run, configs):
    run = new_run()

    def trained_at():
        return (run.stage(configs / "single.cfg", "memes") / "finished").stat().st_mtime_ns

    first = trained_at()
    assert trained_at() == first
    run.budget["meme_steps"] = 1
    assert trained_at() > first
