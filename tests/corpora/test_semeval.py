import json

import pytest

from spacy_propaganda.corpora import semeval
from spacy_propaganda.corpora.semeval import Meme
from spacy_propaganda.errors import InputError
from spacy_propaganda.metrics import Annotation

SOURCE = """[
 {"id": "1", "text": "a \\"{brace", "labels": []},
 {"id": "2", "text": "🐌 so be it", "labels": [
  {"start": 2, "end": 10, "technique": "Thought-terminating cliché", "text_fragment": "wrong"}
 ]}
]"""
CLICHE = "Thought-terminating cliché"
MEMES = [Meme("1", 'a "{brace', []), Meme("2", "🐌 so be it", [Annotation(2, 10, CLICHE)])]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "memes.txt"


@pytest.mark.parametrize(
    "source",
    [
        SOURCE,
        "\ufeff" + SOURCE.replace("\n", " \r\n\r\n"),
        SOURCE.replace(CLICHE, " THOUGHT-TERMINATING CLICHE\u0301 "),
        SOURCE.replace('"2"', "2").replace("10", '"10"'),
    ],
    ids=["clean", "windows", "spelling", "types"],
)
def test_reads_files_however_they_were_saved(path, source):
    path.write_bytes(source.encode())
    assert semeval.read_memes(path) == MEMES


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("10", "11", "line 4: end 11 is beyond"),
        ("10", "2", "line 4: offsets 2 and 2"),
        ("10", "9.5", "line 4: start and end must be whole"),
        (CLICHE, "Smear", "line 4: unknown technique 'Smear'. Did you mean 'Smears'"),
        ('"start"', '"begin"', "line 4: a span needs"),
        ('"2"', '"1"', "line 3: id '1' occurs twice"),
        ('"id": "2",', "", "line 3: an entry needs"),
        ("[]", '"Doubt"', "line 2: .* a list"),
        ("[]},", "[]}", "line 3: not valid JSON"),
        (SOURCE, "{}", "line 1: expected a list"),
    ],
)
def test_mistakes_are_reported_with_file_and_line(path, old, new, message):
    path.write_bytes(SOURCE.replace(old, new).encode())
    with pytest.raises(InputError, match=f"memes.txt, {message}"):
        semeval.read_memes(path)


def test_missing_and_wrongly_encoded_files_are_named(path):
    with pytest.raises(InputError, match="memes.txt: No such file"):
        semeval.read_memes(path)
    path.write_text(SOURCE, encoding="utf-16")
    with pytest.raises(InputError, match="line 1: not UTF-8"):
        semeval.read_memes(path)


def test_task_input_is_unannotated(path):
    path.write_text('[{"id": "1", "text": "Hello"}]')
    assert semeval.read_memes(path) == [Meme("1", "Hello", None)]


def test_subtask_1_submission_round_trips(path):
    semeval.write_techniques(path, MEMES)
    assert json.loads(path.read_text())[1] == {"id": "2", "labels": [CLICHE]}
    meme = semeval.read_memes(path, {"1": "a", "2": "abc"})[1]
    assert meme == Meme("2", "abc", [Annotation(0, 3, CLICHE)], has_offsets=False)
    with pytest.raises(InputError, match="no text with id '2'"):
        semeval.read_memes(path, {"1": "a"})


def test_subtask_2_submission_is_merged(path):
    overlapping = [Annotation(2, 7, CLICHE), Annotation(5, 10, CLICHE)]
    semeval.write_spans(path, [MEMES[0], Meme("2", MEMES[1].text, overlapping)])
    assert semeval.read_memes(path) == MEMES
