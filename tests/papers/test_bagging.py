from collections import Counter

import pytest
import spacy
import srsly
import torch
from spacy.cli.evaluate import evaluate

from spacy_propaganda.models.fragments import VotingFragments
from spacy_propaganda.papers.readers import fragments


def rows(examples):
    return [(eg.text, eg.reference.spans["techniques"][0].label_) for eg in examples]


def classify(nlp, text, *ranges):
    doc = nlp.make_doc(text)
    doc.spans["fragments"] = [doc[start:end] for start, end in ranges]
    found = nlp(doc).spans["techniques"]
    return [(span.label_, score) for span, score in zip(found, found.attrs["scores"], strict=True)]


@pytest.fixture(scope="module")
def bagged(new_run, configs):
    run = new_run()
    return run, run.classifier(configs / "bagging.cfg", members=3, folds=1)


def test_each_class_is_resampled_to_400_in_batches_of_32(training_data):
    plain = [row for batch in training_data("fragments") for row in rows(batch)]
    batches = list(training_data("bagging"))
    drawn = [row for batch in batches for row in rows(batch)]
    assert Counter(label for _, label in drawn) == {label: 400 for _, label in plain}
    assert set(drawn) <= set(plain)
    assert {len(batch) for batch in batches[:-1]} == {32}


def test_large_classes_are_drawn_down_and_members_get_their_own_sample(sample_corpus):
    def draw(seed):
        spacy.util.fix_random_seed(seed)
        return rows(fragments(sample_corpus, 1, 0, False, 2)(spacy.blank("en")))

    assert set(Counter(label for _, label in draw(0)).values()) == {2}
    assert draw(0) == draw(0) != draw(1)


def test_folds_hold_out_every_fragment_once(sample_corpus):
    def read(*split):
        return Counter(rows(fragments(sample_corpus, *split, None)(spacy.blank("en"))))

    everything = read(1, 0, False)
    assert read(3, 0, True) + read(3, 1, True) + read(3, 2, True) == everything
    assert read(3, 1, True) + read(3, 1, False) == everything != read(3, 1, False)


@pytest.mark.parametrize(
    ("members", "winner"),
    [
        ([[0.4, 0.3, 0.3], [0.4, 0.3, 0.3], [0.01, 0.98, 0.01]], 0),  # votes beat confidence
        ([[0.5, 0.4, 0.1], [0.1, 0.8, 0.1], [0.3, 0.3, 0.4]], 1),  # a tie
    ],
)
def test_the_vote(members, winner):
    network = VotingFragments(3, 3, len(members), 0.0)
    network.outputs = torch.nn.ModuleList(torch.nn.Identity() for _ in members)
    assert network.vote(list(torch.tensor(members).log()[:, None])).argmax() == winner


def test_the_ensemble_is_an_ordinary_pipeline(bagged):
    run, figures = bagged
    nlp = spacy.load(run.output / "model")
    case = ("These vile traitors must go now.", (1, 3), (3, 6))
    members = [classify(spacy.load(run.output / f"member-{n}/model-last"), *case) for n in range(3)]
    assert members[0] != members[1]
    for (label, score), *votes in zip(classify(nlp, *case), *members, strict=True):
        counts = Counter(vote for vote, _ in votes)
        assert counts[label] == max(counts.values()) == int(4 * score)

    copy = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert classify(copy, *case) == classify(nlp, *case)
    scores = evaluate(str(run.output / "model"), run.corpus / "ptc-test.spacy")
    assert scores["fragments_micro_f"] == pytest.approx(figures["test"]["f"])


def test_a_fragment_is_read_alone_lower_cased_and_cut_at_64(bagged):
    nlp = spacy.load(bagged[0].output / "member-0/model-last")
    alone = classify(nlp, "vile traitors", (0, 2))
    assert classify(nlp, "These VILE Traitors must go.", (1, 3)) == alone
    assert classify(nlp, "kind friends", (0, 2)) != alone
    assert classify(nlp, "the " * 70 + "end", (0, 71)) == classify(nlp, "the " * 80, (0, 80))


def test_cross_validation_scores_each_fold(new_run, configs):
    figures = new_run(fragment_epochs=30).classifier(configs / "fragments.cfg", members=1, folds=2)
    assert len(figures["folds"]) == 2 and all(0 < score <= 1 for score in figures["folds"])


def test_bytes_cannot_write_outside_their_component(bagged):
    component = spacy.load(bagged[0].output / "model").get_pipe("fragment_textcat")
    with pytest.raises(ValueError, match="outside"):
        component.from_bytes(srsly.msgpack_dumps({"../stray": b""}))
