import shutil
from pathlib import Path

import pytest

from spacy_propaganda.corpora import ptc
from spacy_propaganda.errors import InputError
from spacy_propaganda.metrics import Annotation

SAMPLE = Path(__file__).parents[2] / "assets/sample/ptc"
ROWS = "7\tName_Calling,Labeling\t5\t9\n7\tDoubt\t0\t4\n"
LABELS = {"7": [Annotation(5, 9, "Name_Calling,Labeling"), Annotation(0, 4, "Doubt")]}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rows.labels"


@pytest.fixture
def release(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "ptc")


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        "\ufeff" + ROWS.replace("\n", " \t\r\n\r\n"),
        ROWS.lower().replace("\t", "  "),
        ROWS.replace("Name_Calling,Labeling", '"Name_Calling,Labeling"'),
    ],
    ids=["clean", "windows", "typed", "spreadsheet"],
)
def test_reads_rows_however_they_were_saved(path, rows):
    path.write_bytes(rows.encode())
    assert ptc.read_labels(path) == LABELS


@pytest.mark.parametrize(
    ("row", "label"), [("7\t?\t0\t4", ptc.TEMPLATE_LABEL), ("7\t0\t4", ptc.SI_LABEL)]
)
def test_reads_templates_and_unlabelled_spans(path, row, label):
    path.write_text(row)
    assert ptc.read_labels(path) == {"7": [Annotation(0, 4, label)]}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("7\tDoubt\t0", "expected the tab-separated"),
        ("7\tDoubts\t0\t4", "unknown technique"),
        ("7\tDoubt\t-1\t4", "offsets -1 and 4"),
        ("7\tDoubt\t0\t10", "end 10 is beyond"),
        ("8\tDoubt\t0\t4", "there is no article with id '8'"),
    ],
)
def test_mistakes_are_reported_with_file_and_line(path, row, message):
    path.write_text(f"{ROWS}\n{row}")
    with pytest.raises(InputError, match=f"rows.labels, line 4: {message}"):
        ptc.read_labels(path, {"7": "nine long"})


@pytest.mark.parametrize(
    ("write", "expected"),
    [
        (ptc.write_labels, "7\tDoubt\t2\t6\n7\tDoubt\t0\t4\n7\tFlag-Waving\t5\t9\n"),
        (ptc.write_labelled_spans, "7\tDoubt\t0\t6\n7\tFlag-Waving\t5\t9\n"),
        (ptc.write_spans, "7\t0\t9\n"),
    ],
)
def test_writes_submissions(path, write, expected):
    rows = [(2, 6, "Doubt"), (0, 4, "Doubt"), (5, 9, "Flag-waving"), (20, 30, "Smears")]
    write(path, {"7": [Annotation(*row) for row in rows]})
    assert path.read_bytes().decode() == expected


def test_both_releases_read_alike_packed_or_not(release, tmp_path):
    labels = release / "datasets/train-task2-TC.labels"
    labels.rename(labels.with_name("train-task-flc-tc.labels"))
    archive = Path(shutil.make_archive(tmp_path / "packed", "gztar", release))
    articles = ptc.read_split(SAMPLE, "train")
    assert ptc.read_split(archive, "train") == articles
    assert [len(article.annotations) for article in articles].count(0) == 1


def test_a_truncated_archive_is_named(release, tmp_path):
    archive = Path(shutil.make_archive(tmp_path / "packed", "gztar", release))
    archive.write_bytes(archive.read_bytes()[:500])
    with pytest.raises(InputError, match="packed.tar.gz: neither a folder nor an intact archive"):
        ptc.read_split(archive, "train")


def test_articles_keep_every_character_that_offsets_count(tmp_path):
    text = "\ufeffTitle\r\nText"
    (tmp_path / "article7.txt").write_bytes(text.encode())
    assert [(a.id, a.text) for a in ptc.read_articles(tmp_path)] == [("7", text)]


def test_a_release_with_converted_line_endings_is_refused(release):
    article = release / "datasets/dev-articles/article901.txt"
    article.write_bytes(article.read_bytes().replace(b"\n", b"\r\n"))
    with pytest.raises(InputError, match="article901.txt has Windows line endings"):
        ptc.read_split(release, "dev")
