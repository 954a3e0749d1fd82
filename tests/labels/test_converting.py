import pytest
import spacy
import srsly

from spacy_propaganda.cli import main
from spacy_propaganda.corpora.gold import read_docs
from spacy_propaganda.errors import InputError
from spacy_propaganda.labels.converting import SPLITS
from spacy_propaganda.labels.reading import LabelReader
from spacy_propaganda.metrics import Annotation

TEXT = "😀 Vile liars!"


def read(tmp_path, *rows):
    srsly.write_jsonl(tmp_path / "labels.jsonl", rows)
    return list(LabelReader().read([tmp_path / "labels.jsonl"]))


def converted(tmp_path, path, *options):
    assert main(["convert", str(path), "--output", str(tmp_path / "own"), *options]) == 0
    vocab = spacy.blank("en").vocab
    return [read_docs(tmp_path / f"own/own-{name}.spacy", vocab) for name in SPLITS]


@pytest.mark.parametrize(
    "row",
    [
        {
            "text": TEXT,
            "spans": [{"start": 2, "end": 6, "label": "Loaded Language", "text": "Vile"}],
        },
        {
            "text": TEXT,
            "answer": "accept",
            "spans": [{"start": 2, "end": 6, "label": "LOADED_LANGUAGE"}],
        },
        {"text": TEXT, "label": [[2, 6, "loaded language"]]},
        {"data": TEXT, "labels": [[2, 6, "Loaded_Language"]]},
        {
            "text": TEXT,
            "entities": [{"start_offset": 2, "end_offset": 6, "label": "Loaded Language"}],
        },
    ],
)
def test_every_export_gives_the_same_span(tmp_path, row):
    [text] = read(tmp_path, row)
    assert text.annotations == [Annotation(2, 6, "Loaded Language")]


def test_prodigy_answers(tmp_path):
    texts = read(tmp_path, *({"text": a, "answer": a} for a in ("accept", "reject", "ignore")))
    assert [(text.text, text.annotations) for text in texts] == [("accept", [])]


@pytest.mark.parametrize(
    "row, message",
    [
        ({"text": TEXT, "label": [[2, 60, "Doubt"]]}, "beyond the text"),
        ({"text": TEXT, "label": ["Doubt"]}, "needs a start, an end and a label"),
        (
            {"text": TEXT, "spans": [{"start": 3, "end": 7, "label": "X", "text": "Vile"}]},
            "code points",
        ),
        ({"text": TEXT}, "expected a list of spans"),
        ({"text": TEXT, "label": "so-so", "source": "a"}, "CREDIBLE or NON_CREDIBLE"),
        ({"text": TEXT, "label": "credible", "source": ""}, "source is empty"),
    ],
)
def test_a_bad_row_names_its_line(tmp_path, row, message):
    with pytest.raises(InputError, match=f"labels.jsonl, line 2: .*{message}"):
        read(tmp_path, {"text": "Fine.", "spans": []}, row)


def test_copies_stay_together_and_only_used_techniques_count(tmp_path, capsys):
    rows = [{"text": f"Sure, plan {i % 20}.", "label": [[0, 4, "Sarcasm"]]} for i in range(40)]
    srsly.write_jsonl(tmp_path / "spans.jsonl", rows)
    splits = converted(tmp_path, tmp_path / "spans.jsonl")
    assert [len({doc.text for doc in docs}) for docs in splits] == [14, 3, 3]
    assert list(splits[0][0].spans["sc"].attrs["labels"]) == ["Sarcasm"]
    assert "Sarcasm: 40 spans (a new technique)" in capsys.readouterr().out
    assert main(["convert", str(tmp_path / "spans.jsonl"), "-o", str(tmp_path / "own")]) == 1
    [doc, *_], *_ = converted(tmp_path, tmp_path / "spans.jsonl", "--force", "--all-techniques")
    assert len(doc.spans["sc"].attrs["labels"]) == 21


def write_table(path, sources):
    rows = [
        f"{s} wrote {i}.;{'Credible' if s < 'd' else 'non-credible'};{s}"
        for s in sources
        for i in (1, 2)
    ]
    path.write_text("\n".join(["Text;LABEL;Source", *rows]), "utf-8-sig")
    return path


def test_credibility_is_held_out_by_source(tmp_path):
    splits = converted(tmp_path, write_table(tmp_path / "rated.csv", "abcdef"))
    for docs in splits:
        assert len({doc.text[0] for doc in docs}) == 2
        assert sorted(doc.cats["CREDIBLE"] for doc in docs) == [0, 0, 1, 1]
        assert all(doc.cats["CREDIBLE"] == (doc.text < "d") and not doc.spans for doc in docs)


def test_too_few_sources_are_refused(tmp_path, capsys):
    path = write_table(tmp_path / "rated.csv", "abcd")
    assert main(["convert", str(path), "-o", str(tmp_path / "own")]) == 1
    assert "1 different non-credible sources" in capsys.readouterr().err
