"""Files that hold one text: saved web pages, Word documents and PDFs."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...extras import require
from .encodings import decode
from .rows import Reading

Document = tuple[str, dict[str, Any]]  # the text and its meta

# Trafilatura logs each flaw that it works around, and its downloader warns when imported.
logging.getLogger("trafilatura").addHandler(logging.NullHandler())
warnings.filterwarnings("ignore", module="urllib3.contrib.socks")


def read_html(path: Path, reading: Reading) -> Document:
    page = require("trafilatura", "files").bare_extraction(
        decode(path.read_bytes(), path, reading.encoding).lstrip("\ufeff"),
        include_comments=False,
        with_metadata=True,
        # The extensive search would take any year on the page for its date.
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if page is None or not page.text:
        raise InputError(f"{path}: no main text was found.")
    meta = {"title": page.title, "author": page.author, "site": page.sitename, "url": page.url}
    return page.text, meta | {"published": page.date}


def read_docx(path: Path, reading: Reading) -> Document:
    with path.open("rb") as stream:
        body = require("docx", "files").Document(stream).element.body
    return "\n".join(_paragraphs(body)), {}


def read_pdf(path: Path, reading: Reading) -> Document:
    with closing(require("pypdfium2", "files").PdfDocument(path)) as pdf:
        text = "\n".join(page.get_textpage().get_text_bounded() for page in pdf)
    # PDFium puts a mark where it has joined a word that was hyphenated at the end of a line.
    text = text.replace("\r\n", "\n").replace("\x02", "")
    if not text.strip():
        raise InputError(f"{path}: holds no text. If it is a scan, run OCR on it first.")
    return text, {}


def _paragraphs(body: Any) -> Iterator[str]:
    # `Document.paragraphs` leaves out tables, content controls and tracked insertions.
    for paragraph in body.xpath(".//w:p[not(ancestor::w:txbxContent)]"):
        runs = paragraph.xpath(
            ".//w:r[not(ancestor::w:del | ancestor::w:moveFrom | ancestor::w:txbxContent)]"
        )
        yield "".join(run.text for run in runs)
