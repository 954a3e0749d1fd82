from pathlib import Path

import pytest

from spacy_propaganda.cli import main


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sample():
    return Path(__file__).parents[2] / "assets/sample"


@pytest.fixture
def loads(tiny, monkeypatch):
    """Stand in for loading, and list the arguments of each call."""
    calls = []

    def load(name, **settings):
        calls.append({"name": name, **settings})
        return tiny

    monkeypatch.setattr("spacy_propaganda.load", load)
    return calls


@pytest.fixture
def output_of(capsys):
    def run(*arguments):
        assert main(list(map(str, arguments))) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def error_of(capsys):
    def run(*arguments):
        assert main(list(map(str, arguments))) == 1
        [line] = capsys.readouterr().err.splitlines()
        return line

    return run
