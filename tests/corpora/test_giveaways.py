from collections import Counter

import pytest

from spacy_propaganda.corpora.giveaways import clean_news
from spacy_propaganda.corpora.webis import NewsArticle

BODY = " ".join(["word"] * 40)


def clean(*texts):
    report = Counter()
    articles = [NewsArticle("1", text, outlet="daily-bugle", orientation="left") for text in texts]
    return [article.text for article in clean_news(articles, report)], +report


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("PORT SALLOW — It rained.", "It rained."),
        ("BRINDLE, Veldania -- It rained.", "It rained."),
        ("Port Sallow (Wire)It rained.", "It rained."),
        ("Daily Bugle's Ann Pell asked @DailyBugleLive why.", "Ann Pell asked why."),
        ("See DailyBugle.com or https://example.org/a today.", "See or today."),
        ("Featured image via Ann Pell\n\nIt rained.", "It rained."),
        ("Itâ\x80\x99s wet.", "It’s wet."),
        ("It rained — a lot.", "It rained — a lot."),
        ("Mayor Ann Pell (Green) spoke.", "Mayor Ann Pell (Green) spoke."),
    ],
)
def test_strips_giveaways_and_nothing_else(opening, expected):
    assert clean(f"{opening} {BODY}")[0] == [f"{expected} {BODY}"]


def test_cuts_paragraphs_that_an_outlet_repeats():
    bodies = [f"{name} {BODY}" for name in "abcd"]
    texts, _ = clean(*(f"{body}\n\nUpdated at {hour}:00" for hour, body in enumerate(bodies)))
    assert texts == bodies


def test_drops_and_counts_empties_stubs_and_duplicates():
    assert clean("", "The page has moved.", *[BODY] * 5) == (
        [BODY],
        {"empty articles dropped": 1, "stubs dropped": 1, "duplicates dropped": 4},
    )
