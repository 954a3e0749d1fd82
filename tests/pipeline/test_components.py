import shutil

import pytest
import spacy
import srsly
from spacy.cli.evaluate import evaluate
from spacy.training import Example

import spacy_propaganda
from spacy_propaganda.techniques import PTC_TECHNIQUES


def scored(nlp, texts):
    return {
        (number, span.start, span.end, span.label_, span._.score)
        for number, doc in enumerate(nlp.pipe(texts))
        for span in doc.spans["sc"]
    }


def test_lowering_the_threshold_only_adds_spans(tiny_path, sample_texts):
    low, high = (
        scored(spacy_propaganda.load(tiny_path, threshold=t), sample_texts) for t in (0, 0.5)
    )
    assert set() < high < low
    assert high == {row for row in low if row[-1] >= 0.5}


def test_a_threshold_for_one_technique_beats_the_overall_one(tiny_path, sample_texts):
    nlp = spacy_propaganda.load(tiny_path, threshold=1, thresholds={"Name calling/Labeling": 0.1})
    assert {row[3] for row in scored(nlp, sample_texts)} == {"Name calling/Labeling"}


def test_thresholds_are_saved(tiny_path, tmp_path):
    spacy_propaganda.load(tiny_path, thresholds={"Name calling/Labeling": 0.9}).to_disk(tmp_path)
    assert (
        spacy.load(tmp_path).get_pipe("propaganda_spancat").threshold_for("Name calling/Labeling")
        == 0.9
    )


@pytest.mark.parametrize(
    "options, message",
    [({"threshold": 35}, "from 0 to 1"), ({"thresholds": {"Smear": 0.5}}, "no technique 'Smear'")],
)
def test_a_bad_threshold_is_refused(tiny_path, options, message):
    with pytest.raises(ValueError, match=message):
        spacy_propaganda.load(tiny_path, **options)


def test_fragments_keep_their_order_and_a_repeat_gets_another_label(tiny):
    doc = tiny.make_doc("Those vile traitors must go.\n\nNow.")
    doc.spans["fragments"] = [doc[3:5], doc[1:3], doc[1:3], doc[6:7]]
    named = tiny(doc).spans["techniques"]
    assert [(span.start, span.end) for span in named] == [(3, 5), (1, 3), (1, 3), (6, 7)]
    assert {span.label_ for span in named} <= set(PTC_TECHNIQUES)
    assert named[1].label_ != named[2].label_
    assert named.attrs["scores"][1] >= named.attrs["scores"][2]


def test_a_head_can_be_disabled_but_not_the_trunk(tiny_path):
    doc = spacy.load(tiny_path, disable=["propaganda_spancat"])("Vote now.")
    assert "sc" not in doc.spans and sum(doc.cats.values()) == pytest.approx(1)
    with pytest.raises(ValueError, match="no states from the trunk"):
        spacy.load(tiny_path, disable=["transformer"])("Vote now.")


def test_bytes_hold_the_whole_pipeline(tiny, sample_texts):
    copy = spacy.util.load_model_from_config(tiny.config).from_bytes(tiny.to_bytes())
    assert scored(copy, sample_texts) == scored(tiny, sample_texts) != set()


def test_stock_components_can_listen_to_the_trunk(tiny_path):
    nlp = spacy.load(tiny_path)
    listener = {
        "@architectures": "spacy-transformers.TransformerListener.v1",
        "pooling": {"@layers": "reduce_mean.v1"},
    }
    model = {"@architectures": "spacy.Tagger.v2", "tok2vec": listener}
    tagger = nlp.add_pipe("tagger", before="trunk_cleaner", config={"model": model})
    example = Example.from_dict(nlp.make_doc("Vote now"), {"tags": ["V", "R"]})
    tagger.initialize(lambda: [example], nlp=nlp)
    for _ in range(5):
        nlp.update([example])
    assert [token.tag_ for token in nlp("Vote now")] == ["V", "R"]


@pytest.mark.parametrize(
    "name, present, absent",
    [
        ("memes-train", "spans_semeval_f", "fragments_micro_f"),
        ("ptc-train", "fragments_micro_f", "credibility_auc"),
        ("webis-train", "credibility_auc", "spans_sc_f"),
    ],
)
def test_spacy_evaluate_reports_what_the_corpus_has_gold_for(
    tiny_path, sample_corpus, tmp_path, capsys, name, present, absent
):
    evaluate(str(tiny_path), sample_corpus / f"{name}.spacy", tmp_path / "out.json", silent=False)
    scores = srsly.read_json(tmp_path / "out.json")
    assert scores[present] > 0.5 and absent not in scores
    assert ("SPANS (per type)" in capsys.readouterr().out) == (name != "webis-train")


def test_tagging_in_blocks_changes_nothing(tiny, sample_texts, monkeypatch):
    text = ["\n\n".join(sample_texts)]
    whole = {row[:4] for row in scored(tiny, text)}
    monkeypatch.setattr("spacy_propaganda.pipeline.spancat._BLOCK_SENTENCES", 3)
    assert {row[:4] for row in scored(tiny, text)} == whole != set()


def test_a_decoder_stored_by_0_1_0_keeps_its_scores(tiny_path, sample_texts, tmp_path):
    """It has seven weights, which ignore the text's length."""
    folder = shutil.copytree(tiny_path, tmp_path / "stored")
    cfg = srsly.read_json(path := folder / "propaganda_spancat/cfg.json")
    cfg["decoder"] = {
        "phrase_labels": ["Loaded Language", "Name calling/Labeling", "Repetition"],
        "phrases": {"extend": 0.3, "cross": 0.9, "snap": 1.0},
        "clauses": {"extend": 0.2, "cross": 0.5, "snap": 0.5},
        "weights": [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0],  # the odds are the number of words
        "biases": {},
    }
    srsly.write_json(path, cfg)
    text = " ".join(" ".join(sample_texts).split())
    found = scored(spacy_propaganda.load(folder, threshold=0), [text])
    assert found and all(
        score == round((end - start) / (end - start + 1), 4) for _, start, end, _, score in found
    )
