from itertools import count, islice

import pandas
import pytest
import spacy

from spacy_propaganda.analysis import Text, analyze, streaming
from spacy_propaganda.analysis.records import MAX_LENGTH
from spacy_propaganda.errors import InputError


def test_records_match_the_docs_inside_memory_zones(tiny, sample_texts, monkeypatch):
    monkeypatch.setattr(streaming, "WARM_VOCABULARY", 0)
    monkeypatch.setattr(streaming, "BATCH_TEXTS", 5)
    records = list(analyze(sample_texts, nlp=tiny))
    assert any(record["spans"] for record in records)
    for position, (record, doc) in enumerate(zip(records, tiny.pipe(sample_texts), strict=True)):
        group = doc.spans["sc"]
        assert (record["id"], record["text"]) == (str(position + 1), doc.text)
        assert record["credibility"] == pytest.approx(doc.cats["CREDIBLE"], abs=1e-3)
        assert {
            (s["start"], s["end"], s["label"], s["text"]): s["score"] for s in record["spans"]
        } == pytest.approx(
            {
                (s.start_char, s.end_char, s.label_, s.text): score
                for s, score in zip(group, group.attrs["scores"], strict=True)
            },
            abs=1e-3,
        )


def test_blank_text(tiny):
    assert list(analyze([Text("x", " \n", {"row": 1})], nlp=tiny)) == [
        {
            "id": "x",
            "text": " \n",
            "spans": [],
            "credibility": None,
            "english": True,
            "meta": {"row": 1},
        }
    ]


def test_one_string_is_one_text_and_surrogates_are_replaced(tiny):
    assert [record["text"] for record in analyze("a\ud83d b", nlp=tiny)] == ["a\ufffd b"]


@pytest.mark.parametrize(("text", "batch"), [("a", 256), ("a" * 100_000, 2)], ids=["many", "long"])
def test_reads_only_one_batch_ahead(text, batch):
    taken = count()
    next(analyze((text for _ in taken), nlp=spacy.blank("xx")))
    assert next(taken) == batch


@pytest.mark.parametrize("dtype", [object, "string", "str"])
def test_a_series_with_gaps_gives_a_row_each(dtype, marker):
    series = pandas.Series(["liars", None, float("nan"), "fine"], [9, 8, 7, 6], dtype)
    table = pandas.DataFrame(analyze(series, marker))
    assert list(table) == ["id", "text", "spans", "credibility", "english", "meta"]
    assert list(table["text"]) == ["liars", "", "", "fine"]
    assert list(table["spans"].map(len)) == [1, 0, 0, 0]


@pytest.mark.parametrize("texts", [pandas.DataFrame({"text": ["a"]}), {"text": "a"}, b"a", [["a"]]])
def test_what_is_not_texts_is_refused(texts, marker):
    with pytest.raises(InputError, match="not a (DataFrame|dict|bytes|list)"):
        list(analyze(texts, marker))


def test_the_default_pipeline_loads_once(marker, monkeypatch):
    monkeypatch.setattr(streaming, "load", [marker].pop)
    assert list(analyze("liars")) == list(analyze("liars"))
    streaming._default_pipeline.cache_clear()


def test_vocabulary_stops_growing(monkeypatch):
    monkeypatch.setattr(streaming, "WARM_VOCABULARY", 500)
    nlp = spacy.blank("xx")
    records = analyze((f"word{number}" for number in count()), nlp=nlp)
    list(islice(records, 1000))
    size = len(nlp.vocab.strings)
    assert list(islice(records, 1000))[-1]["text"] == "word1999"
    assert len(nlp.vocab.strings) == size


def test_a_text_over_the_pipelines_limit_is_named():
    nlp = spacy.blank("xx")
    assert nlp.max_length == MAX_LENGTH
    nlp.max_length = 3
    with pytest.raises(InputError, match="text 2: 4 characters, but the limit is 3"):
        list(analyze(["abc", "abcd"], nlp=nlp))
