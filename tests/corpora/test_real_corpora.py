from pathlib import Path

import pytest

from spacy_propaganda.corpora import ptc
from spacy_propaganda.corpora.fetch import fetch
from spacy_propaganda.corpora.splits import load_corpora
from spacy_propaganda.metrics import span_identification
from spacy_propaganda.techniques import PTC_TECHNIQUES, TECHNIQUES

DATA = Path(__file__).parents[3] / "shared/data"

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the corpora are not in ../shared/data")


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    fetch(downloads, DATA)
    return load_corpora(downloads)


def test_techniques_are_spelled_as_in_the_corpora(corpora):
    listed = (DATA / "semeval2021/techniques_list_task1-2.txt").read_text(encoding="utf-8")
    assert tuple(listed.strip().splitlines()) == TECHNIQUES
    rows = (DATA / "ptc/dev-task-flc-tc.labels").read_text().splitlines()
    assert tuple(sorted({row.split("\t")[1] for row in rows})) == PTC_TECHNIQUES


@pytest.mark.parametrize(("name", "texts", "spans"), [("memes", 200, 403), ("ptc", 75, 1063)])
def test_reporting_splits_are_whole(corpora, name, texts, spans):
    test = corpora[name].splits["test"]
    assert (len(test), sum(len(text.annotations) for text in test)) == (texts, spans)


def test_technique_rows_give_the_official_si_gold(corpora):
    articles = corpora["ptc"].splits["test"]
    official = ptc.read_labels(DATA / "ptc/dev-task-si.labels")
    gold = [official.get(article.id, []) for article in articles]
    assert span_identification(gold, [article.annotations for article in articles]).f > 0.99


def test_no_long_ptc_test_line_is_learnt_from(corpora):
    def lines(texts):
        return {line for t in texts for line in t.text.split("\n") if len(line.split()) >= 10}

    splits = corpora["ptc"].splits
    assert not lines(splits["test"]) & lines([*splits["train"], *splits["validation"]])
