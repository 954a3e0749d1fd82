import shutil
from pathlib import Path

import pytest

from spacy_propaganda.corpora.webis import read_news
from spacy_propaganda.errors import InputError

SAMPLE = Path(__file__).parents[2] / "assets/sample/webis"
XML = """<article><mainText>One here. Two here.</mainText>
<portal>bugle</portal><orientation>left</orientation>
<paragraph><start>11</start></paragraph></article>"""


def test_zip_and_folder_read_alike(tmp_path):
    articles = read_news(Path(shutil.make_archive(tmp_path / "articles", "zip", SAMPLE)))
    assert articles == read_news(SAMPLE)
    assert [article.credible for article in articles] == [True, False, False] * 3


def test_paragraphs_lose_no_text_and_split_no_word(tmp_path):
    (tmp_path / "1.xml").write_text(XML)
    assert read_news(tmp_path)[0].text == "One here.\n\nTwo here."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("</portal>", "", "line 3: not valid XML"), ("left", "up", "needs a"), ("11", "x", "whole")],
)
def test_mistakes_name_the_file(tmp_path, old, new, message):
    (tmp_path / "1.xml").write_text(XML.replace(old, new))
    with pytest.raises(InputError, match=f"1.xml.*{message}"):
        read_news(tmp_path)
