"""Inputs that broke other pipelines, on both shipped models."""

import gc
import subprocess
import sys
import textwrap
import tracemalloc
from pathlib import Path

import pytest
from spacy.tokens import Doc, DocBin, Span, SpanGroup

import spacy_propaganda

LOADED = "These treasonous vermin are waging war on our great nation."
ARTICLE = (Path(__file__).parent.parent / "assets/demo.txt").read_text("utf8")


@pytest.fixture(scope="module", params=["trf", "sm"])
def nlp(request):
    return spacy_propaganda.load(request.param)


def found(doc):
    return [(s.start_char, s.end_char, s.label_, s._.score) for s in doc.spans["sc"]]


@pytest.mark.parametrize(
    "odd",
    [
        pytest.param("", id="nothing"),
        pytest.param("\n" * 5000, id="blank lines"),
        pytest.param("a" * 600, id="long word"),
        pytest.param("https://example.org/" + "p4th/" * 200, id="long URL"),
        pytest.param("👩‍👩‍👧‍👦🇳🇴 😀\u200b\0 Привет мир 你好世界 مرحبا", id="emoji and scripts"),
        pytest.param("half an emoji \ud83d", id="lone surrogate"),
        pytest.param("!" * 100_000, id="exclamation marks"),
        pytest.param("=" * 100_000, id="equals signs"),
        pytest.param("</s> <s> [SEP] <mask> <pad>", id="control tokens"),
        pytest.param("İİİ İSTANBUL İLE İZMİR", id="longer in lower case"),
        pytest.param("the bus leaves at noon and " * 300, id="no punctuation"),
    ],
)
def test_a_loaded_sentence_is_found_after_an_odd_part(nlp, odd):
    text = f"{odd} {LOADED}"
    doc = nlp(text)
    assert doc.text == text.replace("\ud83d", "\ufffd")
    vermin = text.index("vermin")
    assert any(
        start <= vermin < end <= len(text) for start, end, *_ in found(doc) if start > len(odd)
    )
    assert all(span.text == span.text.strip() for span in doc.spans["sc"])


@pytest.mark.parametrize("blank", ["", " ", "\n\t \r\n"])
def test_a_blank_document_has_no_spans_and_no_score(nlp, blank):
    first, middle, last = nlp.pipe([LOADED, blank, LOADED])
    for doc in (nlp(blank), middle):
        assert (found(doc), doc.cats) == ([], {})
    assert found(first) == found(last) == found(nlp(LOADED))


def test_two_techniques_on_the_same_offsets_keep_their_own_scores(nlp):
    doc = nlp.make_doc(LOADED)
    spans = [Span(doc, 1, 3, "Doubt"), Span(doc, 1, 3, "Smears")]
    doc.spans["sc"] = SpanGroup(doc, spans=spans, attrs={"scores": [0.25, 0.75]})
    assert [span._.score for span in doc.spans["sc"]] == [0.25, 0.75]
    assert doc[1:3]._.score is None


@pytest.mark.parametrize(
    "reshape",
    [
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(
            lambda text: "\n".join(
                textwrap.fill(line, 72, break_on_hyphens=False) for line in text.split("\n")
            ),
            id="hard-wrapped",
        ),
        pytest.param(lambda text: " ".join(text.split()), id="one line"),
    ],
)
def test_the_same_prose_gives_the_same_spans_however_it_is_wrapped(nlp, reshape):
    body = ARTICLE.partition("\n\n")[2]
    clean, reshaped = (
        [(span.text.split(), span.label_, span._.score) for span in doc.spans["sc"]]
        for doc in nlp.pipe([body, reshape(body)])
    )
    assert clean == reshaped != []


@pytest.mark.parametrize("batch_size", [1, 3, 100])
def test_any_batch_size_gives_the_same_results(nlp, sample_texts, batch_size):
    texts = [ARTICLE, *sample_texts]
    alone = [(found(doc), doc.cats) for doc in map(nlp, texts)]
    assert [(found(doc), doc.cats) for doc in nlp.pipe(texts, batch_size=batch_size)] == alone


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.parametrize("runtime", ["int8", "float32"])
def test_two_processes_after_the_parent_has_run(method, runtime, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        textwrap.dedent(f"""
        import multiprocessing, spacy, en_propaganda_trf
        def found(docs):
            return [[(s.start, s.end, s.label_, round(s._.score, 2)) for s in d.spans["sc"]] for d in docs]
        if __name__ == "__main__":
            multiprocessing.set_start_method({method!r})
            config = {{"components.transformer.model.runtime": {runtime!r}}}
            nlp = spacy.load(en_propaganda_trf.PIPELINES["sm"], config=config)
            texts = [{ARTICLE!r}, {LOADED!r}, "", "The bus leaves at noon."] * 2
            expected = found(nlp.pipe(texts))
            assert expected[0] and found(nlp.pipe(texts, n_process=2, batch_size=2)) == expected
        """),  # noqa: E501
        "utf8",
    )
    subprocess.run([sys.executable, script], check=True, timeout=120)


def test_memory_is_flat_over_many_documents(tiny):
    def held_after(documents):
        for _ in tiny.pipe(f"Vote for number {i % 100} now." for i in range(documents)):
            pass
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        warm = held_after(300)
        assert held_after(1500) - warm < 100_000
    finally:
        tracemalloc.stop()


def test_stored_docs_are_small_and_whole(nlp):
    doc = nlp(ARTICLE)
    packed = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    [unpacked] = DocBin(store_user_data=True).from_bytes(packed).get_docs(nlp.vocab)
    assert len(doc.to_bytes()) < 40 * len(ARTICLE)
    for copy in (unpacked, Doc(nlp.vocab).from_bytes(doc.to_bytes())):
        assert (found(copy), copy.cats) == (found(doc), doc.cats)


def test_other_pipelines_import_nothing_heavy_of_ours():
    code = (
        "import sys, spacy; spacy.blank('en')('text');"
        "print(*sorted(m for m in sys.modules if m.startswith(('spacy_propaganda', 'onnx'))))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert loaded == ["spacy_propaganda", "spacy_propaganda.registry"]
