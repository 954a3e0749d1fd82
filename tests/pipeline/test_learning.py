from itertools import permutations

import pytest
import spacy
import torch
from spacy.tokens import SpanGroup
from spacy.training import Example
from spacy.training.initialize import init_nlp

from spacy_propaganda.pipeline.tag_targets import tag_targets
from spacy_propaganda.techniques import TECHNIQUES
from spacy_propaganda.text.layout import read_layout
from spacy_propaganda.training.optimizer import FusedAdamW

TEXT = "Those vile traitors must go. The bus leaves at noon."
GOLD = {
    "propaganda_spancat": {"spans": {"sc": [(6, 19, "Name calling/Labeling")]}},
    "fragment_textcat": {"spans": {"techniques": [(6, 19, "Name_Calling,Labeling")]}},
    "credibility_textcat": {"cats": {"CREDIBLE": 0.0, "NON_CREDIBLE": 1.0}},
}


def build(checkpoint, order, stock=False):
    nlp = spacy.blank("en")
    factory = "transformer" if stock else "propaganda_transformer"
    nlp.add_pipe(factory, "transformer", config={"model": {"name": str(checkpoint)}})
    for name in (*order, "trunk_cleaner"):
        nlp.add_pipe(name)
    nlp.initialize()
    return nlp


def example(nlp, head):
    return Example.from_dict(nlp.make_doc(TEXT), GOLD[head])


def weights(nlp, name):
    pipe = nlp.get_pipe(name)
    if name != "transformer":
        module = pipe.network
    else:
        module = pipe.trunk.encoder if hasattr(pipe, "trunk") else pipe.model.transformer
    return {key: value.clone() for key, value in module.state_dict().items()}


def moved_by(nlp, step):
    before = {name: weights(nlp, name) for name in ("transformer", *GOLD)}
    step()
    return {
        name
        for name, old in before.items()
        if any(not torch.equal(value, weights(nlp, name)[key]) for key, value in old.items())
    }


def optimizer():
    return FusedAdamW(
        learn_rate=0.01,
        head_learn_rate=0.01,
        steps=None,
        warmup=0,
        weight_decay=0.1,
        head_l1=0,
        grad_clip=1,
    )


@pytest.mark.parametrize("order", list(permutations(GOLD)))
def test_an_example_moves_its_own_head_and_the_trunk_in_any_order(tiny_checkpoint, order):
    nlp = build(tiny_checkpoint, order)
    for head in GOLD:
        sgd = optimizer()  # no momentum from the step before
        moved = moved_by(nlp, lambda head=head, sgd=sgd: nlp.update([example(nlp, head)], sgd=sgd))
        assert moved == {"transformer", head}


def test_momentum_does_not_move_a_head_that_saw_nothing(tiny_checkpoint):
    nlp, sgd = build(tiny_checkpoint, GOLD), optimizer()
    nlp.update([example(nlp, head) for head in GOLD], sgd=sgd)
    bare = Example.from_dict(nlp.make_doc(TEXT), {})
    blank = Example.from_dict(nlp.make_doc(" "), GOLD["credibility_textcat"])
    assert moved_by(nlp, lambda: nlp.update([bare, blank], sgd=sgd)) == set()


@pytest.mark.parametrize("stock", [False, True])
def test_a_frozen_last_head_does_not_cost_the_trunk_its_gradient(tiny_checkpoint, stock):
    nlp = build(tiny_checkpoint, GOLD, stock)

    def step():
        batch = [example(nlp, head) for head in GOLD]
        nlp.update(batch, sgd=False, exclude=["credibility_textcat"])
        for name in ("transformer", *GOLD):
            nlp.get_pipe(name).finish_update(nlp.create_optimizer())

    assert moved_by(nlp, step) == {"transformer", "propaganda_spancat", "fragment_textcat"}
    assert set(nlp(TEXT).cats) == {"CREDIBLE", "NON_CREDIBLE"}


def test_a_head_trains_alone(tiny_config):
    config = tiny_config()
    config["nlp"]["pipeline"] = ["transformer", "credibility_textcat"]
    nlp = init_nlp(config)
    losses = nlp.update([example(nlp, "credibility_textcat")])
    assert losses["credibility_textcat"] > 0 and losses["transformer"] > 0


def test_ptc_gold_supervises_unions_and_leaves_unknown_techniques_alone():
    doc = spacy.blank("en")(TEXT)
    offsets = [[6, 19, "Bandwagon,Reductio_ad_hitlerum"], [0, 5, "Doubt"]]
    doc.spans["sc"] = SpanGroup(doc, attrs={"scheme": "ptc", "offsets": offsets})
    targets = tag_targets([doc], [read_layout(doc)], TECHNIQUES, span_weight=5)
    column = TECHNIQUES.index
    assert targets.weights[:, column("Smears")].tolist() == [0] * 6 + [1] * 6
    assert targets.truth.nonzero().tolist() == [[0, column("Doubt")]]
    assert targets.weights[0, column("Doubt")] == 5
    [(members, by_word)] = targets.unions
    assert {TECHNIQUES[i] for i in members} == {"Bandwagon", "Reductio ad hitlerum"}
    assert by_word.nonzero().ravel().tolist() == [1, 2]
    assert not targets.weights[1:3, members].any()


def test_an_unknown_gold_label_is_an_error(tiny_checkpoint):
    nlp = build(tiny_checkpoint, GOLD)
    with pytest.raises(ValueError, match='"Sarcasm" is not among'):
        nlp.update([Example.from_dict(nlp.make_doc(TEXT), {"spans": {"sc": [(0, 5, "Sarcasm")]}})])
