import io
import os
from pathlib import Path

import pytest

from spacy_propaganda.analysis.inputs import Inputs
from spacy_propaganda.errors import InputError

MEMES = b'[\n {"id": "a", "text": "Vile\\nliars"}, {"id": 2, "text": ""}]'


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)


def read(*paths):
    return [(text.id, text.text) for text in Inputs([Path(path) for path in paths])]


def test_folder_is_recursive_sorted_and_skips_what_is_not_a_text():
    write({"in/b.txt": b"1", "in/a/b.TXT": b"2", "in/c.md": b"3", "in/._b.txt": b"\0"})
    write({"in/.git/d.txt": b"4", "in/folder.txt/e.txt": b""})
    assert read("in") == [("a/b.TXT", "2"), ("b.txt", "1"), ("folder.txt/e.txt", "")]


def test_equal_names_get_distinct_ids():
    write({"x/article1.txt": b"1", "y/article1.txt": b"2"})
    expected = [("x/article1.txt", "1"), ("y/article1.txt", "2")]
    assert read("x", "y") == read(".") == read("x", "y", "x/article1.txt") == expected


def test_newlines_stay_and_only_ptc_counts_a_byte_order_mark():
    data = "\ufeffa\r\nb".encode()
    write({"note.txt": data, "ptc/article7.txt": data})
    assert read("note.txt") == [("note.txt", "a\r\nb")]
    assert read("ptc") == [("7", "\ufeffa\r\nb")]


@pytest.mark.parametrize("name", ["memes.txt", "memes.JSON"])
def test_semeval_file(name):
    write({name: MEMES})
    assert read(name) == [("a", "Vile\nliars"), ("2", "")]


def test_prose_may_start_with_a_bracket():
    write({"speech.txt": b"[Applause] Thank you."})
    assert read("speech.txt") == [("speech.txt", "[Applause] Thank you.")]


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("é\r\n".encode())))
    assert read("-") == [("stdin", "é\r\n")]


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="needs pipes with names")
def test_a_named_pipe_survives_the_check():
    reader, writer = os.pipe()
    os.write(writer, b"once")
    os.close(writer)
    assert read(f"/dev/fd/{reader}") == [(f"/dev/fd/{reader}", "once")]
    os.close(reader)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("ok\ncafé".encode("latin-1"), "z.txt, line 2: not UTF-8"),
        ("text".encode("utf-16"), "z.txt: binary or UTF-16"),
        ("text".encode("utf-16-le"), "z.txt: binary or UTF-16"),
        (b"a" * 1_000_001, "z.txt: 1,000,001 characters"),
        (MEMES[:-3], "z.txt, line 2: not valid JSON"),
        (MEMES, "z.txt: id 'a' also occurs in a.txt"),
        (b'[{"id": "x", "labels": []}]', 'z.txt: no entry has a "text"'),
    ],
    ids=range(7),
)
def test_a_bad_last_file_is_refused_at_once(data, message):
    write({"a.txt": MEMES, "z.txt": data})
    with pytest.raises(InputError, match=message):
        Inputs([Path()])
