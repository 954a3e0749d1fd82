import re
from dataclasses import replace

import pytest

from spacy_propaganda.corpora.fetch import Asset, checksum, fetch
from spacy_propaganda.errors import InputError


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source/unpacked").mkdir(parents=True)
    (tmp_path / "source/unpacked/1.xml").write_text("one")
    (tmp_path / "source/data.zip").write_text("packed")
    return tmp_path / "source"


@pytest.fixture
def downloads(tmp_path):
    return tmp_path / "downloads"


@pytest.fixture
def asset(source):
    unpacked = Asset("unpacked", checksum(source / "unpacked", "sha256"))
    archive = source / "data.zip"
    return Asset("data.zip", checksum(archive, "md5"), archive.as_uri(), unpacked)


def test_downloads_once_and_skips_what_is_optional(asset, source, downloads):
    fetch(downloads, None, [asset, Asset("optional")])
    (source / "data.zip").unlink()
    fetch(downloads, None, [asset])
    assert {path.name: path.read_text() for path in downloads.iterdir()} == {"data.zip": "packed"}


def test_copies_an_unpacked_folder_in_place_of_its_archive(asset, source, downloads):
    (source / "data.zip").unlink()
    (source / "unpacked/.DS_Store").write_text("ignored")
    fetch(downloads, source, [asset])
    assert (downloads / "unpacked/1.xml").read_text() == "one"
    (downloads / "unpacked/1.xml").write_text("edited")
    with pytest.raises(InputError, match=re.escape(f"Delete {downloads / 'unpacked'}")):
        fetch(downloads, source, [asset])


def test_a_wrong_download_names_the_file_to_delete(asset, source, downloads):
    (source / "data.zip").write_text("an error page")
    with pytest.raises(InputError, match=re.escape(f"Delete {downloads / 'data.zip'}")):
        fetch(downloads, None, [asset])


def test_a_failed_download_leaves_nothing_behind(asset, source, downloads):
    (source / "data.zip").unlink()
    with pytest.raises(InputError, match="Could not download"):
        fetch(downloads, None, [asset])
    assert list(downloads.iterdir()) == []


def test_an_incomplete_source_does_not_fall_back_to_downloading(asset, source, downloads):
    with pytest.raises(InputError, match="other.zip is missing"):
        fetch(downloads, source, [replace(asset, path="other.zip", unpacked=None)])
